// The tables in a file that the user attached or the task saved.
import type { Table } from '../../../shared/results/content.ts'
import { readCsvFile } from '../../store/user-files.ts'

export interface FileTable extends Table {
  /** Set for one of several in a file, such as a workbook's sheets. */
  name?: string
  /** The reader left rows out. */
  isCut?: boolean
}

interface TableReader {
  paths: RegExp
  /** It throws an error for the user if the file is damaged or too large. */
  read(path: string): Promise<FileTable[]>
}

/** A reader that is listed here makes its kind of file a table for the agent's tool. */
const READERS: TableReader[] = [
  {
    paths: /\.[ct]sv$/i,
    async read(path) {
      const { columns, rows } = await readCsvFile(path)
      return [{ columns, rows: rows.map(({ cells }) => cells) }]
    },
  },
]

export function holdsTables(path: string): boolean {
  return READERS.some(({ paths }) => paths.test(path))
}

export async function tablesInFile(path: string): Promise<FileTable[]> {
  return (await READERS.find(({ paths }) => paths.test(path))?.read(path)) ?? []
}
