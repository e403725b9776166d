// A file's content, as the process that parses it hands it over.
import type { Table } from './content.ts'
import { rowLine, type ShownLine } from './lines.ts'

export interface DocumentTable extends Table {
  /** Set when the file has several, such as a workbook's sheets. */
  name?: string
}

/** A line of text, or a whole table. */
export type Block = ShownLine | DocumentTable

export function isTable(block: Block): block is DocumentTable {
  return 'columns' in block
}

export function linesOfDocument(blocks: Block[]): ShownLine[] {
  return blocks.flatMap((block, index) => {
    if (!isTable(block)) return block
    // An empty line keeps two tables from reading as one.
    const gap = index > 0 && isTable(blocks[index - 1]!) ? [{ parts: [] }] : []
    return [...gap, ...[block.columns, ...block.rows].map(rowLine)]
  })
}

export function pdfLines(pages: string[]): ShownLine[] {
  return pages.flatMap((text, index): ShownLine[] => [
    { parts: [], marker: { kind: 'pdf_page', number: index + 1 } },
    ...text.split('\n').map((line) => ({ parts: [line] })),
  ])
}
