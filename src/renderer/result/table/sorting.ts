import { millisecondsInDay } from 'date-fns/constants'
import { isTotalRow } from '../../../shared/tasks/answer.ts'
import { conventionOf, scan } from '../../../shared/text/values/scan.ts'
import type { Convention } from '../../../shared/text/values/value.ts'

export interface Sort {
  column: number
  direction: 'ascending' | 'descending'
}

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: 'base' })

/** The size of a cell that starts with an amount, a date or a time. */
function sizeOf(text: string, convention: Convention): number | undefined {
  const values = scan(text, convention)
  const [first] = values
  const [, hours, minutes] = values.find(({ kind }) => kind === 'time')?.keys[0]!.split(':') ?? []
  const time = hours ? (+hours * 60 + +minutes!) / 1440 : 0
  if (first?.kind === 'date')
    return Date.parse(first.keys[0]!.replace(':--', ':2000-').slice(5)) / millisecondsInDay + time
  return first?.start === 0 ? (first.kind === 'time' ? time : first.number) : undefined
}

/** The indexes of the rows after the header. Empty cells and totals stay at the end. */
export function orderOf(rows: string[][], sort: Sort | undefined): number[] {
  const body = rows.slice(1)
  if (!sort) return body.map((_, index) => index + 1)
  const convention = conventionOf(body.map((row) => row[sort.column]).join('\n'))
  const entries = body.map((row, index) => {
    const text = row[sort.column]!.trim()
    const size = sizeOf(text, convention)
    const rank = isTotalRow(row, index, body.length) ? 3 : size !== undefined ? 0 : /[\p{L}\p{N}]/u.test(text) ? 1 : 2
    return { row: index + 1, text, size, rank }
  })
  const sign = sort.direction === 'ascending' ? 1 : -1
  return entries
    .toSorted(
      (a, b) =>
        a.rank - b.rank ||
        sign * (a.rank === 0 ? a.size! - b.size! : a.rank === 1 ? collator.compare(a.text, b.text) : 0),
    )
    .map(({ row }) => row)
}
