import type { Table } from '../../../shared/results/content.ts'
import { quoted } from '../../../shared/results/inert.ts'
import type { Join } from '../../../shared/tables/computed.ts'
import { squash } from '../../../shared/text/strings.ts'
import { caseless } from '../../../shared/text/words.ts'
import { Columns, indexOfColumn, type Row } from './columns.ts'
import { totalsIn } from './totals.ts'

const MOST_JOINED_ROWS = 200_000

function sharedColumn(first: Table, second: Table): [string, string] {
  const shared = first.columns.filter((name) => name && indexOfColumn(second, name) >= 0)
  if (shared.length === 1) return [shared[0]!, shared[0]!]
  const [left, right] = [first, second].map(({ columns }) => columns.map(quoted).join(', '))
  throw new Error(`Say which columns to join on, as in A = B. The first table has ${left}. The second has ${right}.`)
}

/** Each record of the first table, followed by the cells of each record of the second that has its key, or by blanks. */
export function joinTables(
  first: Table,
  second: Table & { name: string },
  on = sharedColumn(first, second),
): { table: Table } & Omit<Join, 'origin'> {
  const isSwapped = indexOfColumn(first, on[0]) < 0 && indexOfColumn(first, on[1]) >= 0
  const [left, right] = [first, second].map((table, side) => {
    const columns = new Columns(table, new Date())
    const [totals, key] = [totalsIn(columns), columns.named(on[isSwapped ? 1 - side : side]!)]
    const keyOf = (row: Row): string => caseless(squash(key.text(row))).replace(/^#/, '')
    return { name: key.name, keyOf, records: table.rows.filter((row) => !totals.has(row)) }
  })
  const partners = new Map<string, Row[]>()
  for (const row of right!.records) {
    const key = right!.keyOf(row)
    if (key && !partners.get(key)?.push(row)) partners.set(key, [row])
  }
  const met = left!.records.map((row) => ({ row, others: partners.get(left!.keyOf(row)) ?? [] }))
  if (met.reduce((sum, { others }) => sum + others.length, 0) > MOST_JOINED_ROWS)
    throw new Error(`The join would have over ${MOST_JOINED_ROWS} rows. Join on a column that tells rows apart.`)
  const cellsOf = ({ columns }: Table, row: Row = []): Row => columns.map((_, at) => row[at] ?? '')
  const names = second.columns.map((name) => (indexOfColumn(first, name) < 0 ? name : `${name} in ${second.name}`))
  const rows = met.flatMap(({ row, others }) =>
    (others.length > 0 ? others : [[]]).map((other) => [...cellsOf(first, row), ...cellsOf(second, other)]),
  )
  return {
    table: { columns: [...first.columns, ...names], rows },
    on: [left!.name, right!.name],
    unmatched: met.filter(({ others }) => others.length === 0).length,
    repeated: met.filter(({ others }) => others.length > 1).length,
  }
}
