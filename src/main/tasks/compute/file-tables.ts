// The tables in a file that the user attached or the task saved.
import type { Table } from '../../../shared/results/content.ts'
import { isTable, type Block } from '../../../shared/results/document.ts'
import { readCsvFile } from '../../store/user-files.ts'

export interface FileTable extends Table {
  /** Set for one of several in a file, such as a workbook's sheets. */
  name?: string
  /** The reader left rows out. */
  isCut?: boolean
}

export type DocumentReader = (path: string) => Promise<Block[]>

interface TableReader {
  paths: RegExp
  /** It throws an error for the user if the file is damaged or too large. */
  read(path: string, readDocument: DocumentReader): Promise<FileTable[]>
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
  {
    paths: /\.(?:xls[xm]|doc[xm])$/i,
    async read(path, readDocument) {
      const tables = (await readDocument(path)).filter(isTable)
      if (tables.length === 1) return [{ ...tables[0]!, name: undefined }]
      return tables.map((table, index) => ({ ...table, name: table.name ?? `table ${index + 1}` }))
    },
  },
]

export function holdsTables(path: string): boolean {
  return READERS.some(({ paths }) => paths.test(path))
}

export async function tablesInFile(path: string, readDocument: DocumentReader): Promise<FileTable[]> {
  return (await READERS.find(({ paths }) => paths.test(path))?.read(path, readDocument)) ?? []
}
