import { isDeepStrictEqual } from 'node:util'
import type { PickedValue } from '../../../shared/page/picks.ts'
import type { Table } from '../../../shared/results/content.ts'
import { essence } from '../../../shared/text/words.ts'
import { ListReader } from '../../page/lists/list-reader.ts'
import { tableOf } from '../../page/lists/list-table.ts'
import { describe } from '../../page/locate/describe/describe.ts'
import type { Target } from '../../page/locate/target.ts'
import type { Page } from '../../page/page.ts'
import type { TableReading } from '../language/instruction.ts'

const LONGEST_KEY = 100

/** Whether the column holds the addresses of another's links. */
export function isAddressColumn(name: string, columns: string[]): boolean {
  return name === 'URL' || columns.some((other) => name === `${other} URL`)
}

/** A reading of the table or list at `target`: by its name, as the page's main one, or else by its position. */
export async function readingOfList(
  page: Page,
  target: Target,
  signal: AbortSignal,
): Promise<{ reading: TableReading; table: Table } | undefined> {
  const read = async (list?: Target): Promise<Table> => tableOf([await new ListReader(page, list, signal).glance()])
  const table = await read(target)
  const phrase = (await describe(page, target))?.phrase
  const query = phrase?.kind === 'table' || phrase?.kind === 'list' ? phrase : undefined
  const main: TableReading = { kind: 'table', does: 'read', columns: [], everyPage: false }
  // A name with a number in it, such as "3 results", will not last.
  const lasts = query && !/\d/.test(query.name ?? '')
  if (lasts && query.name && !query.ordinal) return { reading: { ...main, target: query }, table }
  if (isDeepStrictEqual(table, await read().catch(() => undefined)))
    return { reading: query?.kind === 'table' ? main : { ...main, isList: true }, table }
  return query && (query.name ?? query.ordinal) ? { reading: { ...main, target: query }, table } : undefined
}

/** The clauses that lead to the picked cell by its record's name, wherever that record is on another day. */
export function clausesOfCell(
  { columns, rows }: Table,
  text: string,
  record: Omit<NonNullable<PickedValue['record']>, 'listId'>,
): (Pick<TableReading, 'columns' | 'where'> & { shows: string }) | undefined {
  const shown = columns.flatMap((name, at) => (isAddressColumn(name, columns) ? [] : at))
  const [value, words] = [essence(text), essence(record.text)]
  const fit = (row: string[]): number =>
    shown.reduce((sum, at) => sum + (words.includes(essence(row[at]!)) ? essence(row[at]!).length : 0), 0)
  const [row, rival] = rows.toSorted((a, b) => fit(b) - fit(a))
  if (!row || (rival && fit(rival) === fit(row))) return undefined

  const holding = shown.filter((at) => essence(row[at]!).includes(value))
  const [column] =
    [
      holding.filter((at) => essence(columns[at]!) === essence(record.header ?? '')),
      holding.filter((at) => essence(row[at]!) === value),
      holding,
    ].find(({ length }) => length === 1) ?? []
  const isKey = (at: number): boolean =>
    at !== column &&
    row[at]!.length <= LONGEST_KEY &&
    // A later column of figures holds amounts, and not the records' numbers.
    (at === shown[0] ? /[\p{L}\p{N}]/u : /\p{L}{2}/u).test(row[at]!) &&
    rows.filter((other) => essence(other[at]!) === essence(row[at]!)).length === 1
  const keys = shown.filter(isKey)
  const isRank = (at: number): boolean => rows.every((each, index) => parseInt(each[at]!) === index + 1)
  const key = keys.find((at) => !isRank(at)) ?? keys[0]
  if (column === undefined || key === undefined) return undefined
  return {
    columns: [columns[column]!],
    where: [{ column: columns[key]!, test: 'is', values: [row[key]!] }],
    shows: row[column]!,
  }
}
