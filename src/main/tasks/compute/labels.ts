// The words by which an answer could speak of some of a table's rows. The check holds its words against them.
import { MOST_LABELS, type Label } from '../../../shared/tables/computed.ts'
import { nameIn } from '../../../shared/text/dates/names.ts'
import type { Column, Columns, Row } from './columns.ts'

const LONGEST_LABEL = 40
const YES = /^(?:yes|y|true|✓|✔|\[x\])$/i
const NO = /^(?:no|n|false|✗|✘|\[ \])$/i

function labelOf(column: Column, row: Row): string | undefined {
  const text = column.text(row)
  if (column.kind === 'day') {
    const day = column.day(row)
    return day && `in ${nameIn('en-US', 'month', 'long', new Date(`${day.slice(0, 7)}-01T00:00`))}`
  }
  // "Yes" under "Paid" is spoken of as "paid".
  if (YES.test(text)) return column.name
  if (NO.test(text)) return `not ${column.name}`
  return column.kind === 'text' && text.length <= LONGEST_LABEL && text.length > 1 && /\p{L}/u.test(text)
    ? text
    : undefined
}

export class Labels {
  readonly all: Label[] = []
  private readonly indexes = new Map<Column, Map<string, number | undefined>>()

  /** The columns with the fewest different cells come first, since those are the kinds that rows are of. */
  constructor(columns: Columns, records: Row[]) {
    const distinct = columns.all
      .filter(({ kind }) => kind !== 'amount')
      .map((column) => ({ column, cells: new Map(records.map((row) => [column.text(row), row])) }))
    for (const { column, cells } of distinct.toSorted((a, b) => a.cells.size - b.cells.size)) {
      const own = new Map<string, number>()
      const indexOf = (row: Row): number | undefined => {
        const text = this.all.length < MOST_LABELS ? labelOf(column, row) : undefined
        if (text && !own.has(text)) own.set(text, this.all.push({ column: column.name, text }) - 1)
        return text ? own.get(text) : undefined
      }
      this.indexes.set(column, new Map([...cells].map(([text, row]) => [text, indexOf(row)])))
    }
  }

  of(rows: Row[]): number[] {
    const found = [...this.indexes].flatMap(([column, known]) =>
      rows.flatMap((row) => known.get(column.text(row)) ?? []),
    )
    return [...new Set(found)]
  }
}
