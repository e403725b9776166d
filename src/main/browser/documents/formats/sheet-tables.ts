// Finds the tables on a sheet, which people give titles, margins and empty rows.
import type { Block } from '../../../../shared/results/document.ts'
import type { Allowance } from './limits.ts'

export interface Cell {
  text: string
  /** The sheet holds it as a number or a date. */
  isNumber?: boolean
  /** Set for a date whose text could be read with its day and month swapped. */
  iso?: string
}

/** A row that holds something, with its cells by column. */
export interface SheetRow {
  number: number
  cells: Map<number, Cell>
}

const MOST_TITLE_ROWS = 20
/** A header may leave a few of its columns unnamed. */
const LEAST_SHARE_NAMED = 0.6

function isWords({ cells }: SheetRow): boolean {
  return [...cells.values()].every(({ isNumber }) => !isNumber)
}

/** After an empty row, a row of words starts another table if it puts words where the numbers were. */
function startsTable(rows: SheetRow[], at: number): boolean {
  const [last, first, second] = [rows[at - 1]!, rows[at]!, rows[at + 1]]
  if (first.number === last.number + 1) return false
  const header = first.cells.size === 1 ? second : first
  return !!header && isWords(header) && [...header.cells.keys()].some((column) => last.cells.get(column)?.isNumber)
}

function blocksOfTable(rows: SheetRow[], allowance: Allowance): Block[] {
  const top = rows.slice(0, MOST_TITLE_ROWS)
  const widest = Math.max(...top.map(({ cells }) => cells.size))
  const start = top.findIndex(({ cells }) => cells.size >= widest * LEAST_SHARE_NAMED)
  const titles = rows.slice(0, start).map(({ cells }) => ({ parts: [...cells.values()].map(({ text }) => text) }))
  const body = rows.slice(start)
  const used = [...new Set(body.flatMap(({ cells }) => [...cells.keys()]))].toSorted((a, b) => a - b)
  // Empty cells take room too, and a few scattered values can span billions of them.
  allowance.spend(
    0,
    body.reduce((empty, { cells }) => empty + used.length - cells.size, 0),
  )
  const [columns, ...records] = body.map(({ cells }) => used.map((column) => cells.get(column)?.text ?? ''))
  // Names and their values, or bare figures, have no header, and their first row is a record like the others.
  const hasHeader = isWords(body[0]!) || (used.length > 2 && !isLike(body[0]!, body[1]))
  if (hasHeader) return [...titles, { columns: columns!, rows: records }]
  return [...titles, { columns: used.map((_, index) => `Column ${index + 1}`), rows: [columns!, ...records] }]
}

/** Whether two rows write their numbers alike. A header of years or months does not look like the amounts below it. */
function isLike(first: SheetRow, second: SheetRow | undefined): boolean {
  const shapeOf = (cell?: Cell): string => cell?.text.replace(/^(?:19|20)\d\d$/, 'year').replace(/[\d,]+/g, '0') ?? ''
  return [...first.cells].every(([at, cell]) => !cell.isNumber || shapeOf(cell) === shapeOf(second?.cells.get(at)))
}

export function blocksOfSheet(rows: SheetRow[], allowance: Allowance): Block[] {
  const starts = [...rows.keys()].filter((at) => at === 0 || startsTable(rows, at))
  return starts.flatMap((start, index) => blocksOfTable(rows.slice(start, starts[index + 1]), allowance))
}
