import { readFile, stat } from 'node:fs/promises'
import type { FilePreview } from '../../../shared/tasks/files.ts'
import { readCsvFile } from '../../store/user-files.ts'

const LARGEST_PICTURE_BYTES = 20_000_000
const LARGEST_TABLE_BYTES = 5_000_000

/** Nothing, for a file that is large or neither a picture nor a table. */
export async function previewOf(path: string): Promise<FilePreview | undefined> {
  const { size } = await stat(path)
  const format = /\.(png|jpe?g|gif|webp)$/i.exec(path)?.[1]!.toLowerCase().replace('jpg', 'jpeg')
  if (format && size <= LARGEST_PICTURE_BYTES)
    return { kind: 'picture', url: `data:image/${format};base64,${await readFile(path, 'base64')}` }
  if (!/\.[ct]sv$/i.test(path) || size > LARGEST_TABLE_BYTES) return undefined
  const { columns, rows } = await readCsvFile(path)
  return { kind: 'table', rows: [columns, ...rows.map(({ cells }) => cells)] }
}
