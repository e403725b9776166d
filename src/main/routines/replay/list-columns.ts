// A list has no header, so its columns are named after the page's classes, which often say only how a text looks.
import type { Table } from '../../../shared/results/content.ts'
import { withWords } from '../../../shared/tables/query.ts'
import { indexOfColumn } from '../../tasks/compute/columns.ts'
import type { TableReading } from '../language/instruction.ts'

const MADE_UP = /^([a-z][a-z_-]*( \d+)?( URL)?|URL|Row state)$/
const LOOK = /^(text|font|muted|small|bold|light|dim|subtle|secondary|primary|gr[ae]y|col|flex)([_-][a-z_-]+)?( \d+)?$/
const AMOUNT = /^[^\p{L}]*\p{Sc}[^\p{L}]*$/u

/** The names that a person is shown, and that steps use, for each of the columns. */
export function headingsOf({ columns, rows }: Table): string[] {
  // A table's own header may well be "text", beside others such as "author".
  const isTelling = (name: string): boolean => /title|^link$/.test(name) || (LOOK.test(name) && name !== 'text')
  if (!columns.every((name) => MADE_UP.test(name)) || !(columns.some(isTelling) || columns.length === 1)) return columns
  const counts = new Map<string, number>()
  const headings = columns.map((name, at) => {
    if (!LOOK.test(name)) return name
    const cells = rows.map((row) => row[at] ?? '').filter(Boolean)
    const heading = cells.filter((cell) => AMOUNT.test(cell)).length * 2 > cells.length ? 'amount' : 'details'
    const count = (counts.get(heading) ?? Number(columns.includes(heading))) + 1
    counts.set(heading, count)
    return count > 1 ? `${heading} ${count}` : heading
  })
  return headings.map((name, at) => (name === `${columns[at - 1]} URL` ? `${headings[at - 1]} URL` : name))
}

/** The position of the column that has this heading, or this name on the page. It is -1 if there is none. */
export function placeOfColumn(table: Table, name: string): number {
  const own = indexOfColumn(table, name)
  return own >= 0 ? own : indexOfColumn({ columns: headingsOf(table) }, name)
}

/** The reading with the table's headings in place of the page's names. */
export function inHeadings(reading: TableReading, table: Table): TableReading {
  const headings = headingsOf(table)
  return withWords(reading, (name) => {
    const at = indexOfColumn(table, name)
    return headings[at] === table.columns[at] ? name : headings[at]!
  })
}
