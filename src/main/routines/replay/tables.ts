import type { Table } from '../../../shared/results/content.ts'
import { caseless, essence } from '../../../shared/text/words.ts'
import { conventionOf, scan } from '../../../shared/text/values/scan.ts'
import type { Value } from '../../../shared/text/values/value.ts'
import { quote } from '../../page/locate/phrases/quoting.ts'
import type { TableReading } from '../language/instruction.ts'

/** The columns that a step cannot do without. */
export function columnsNeeded({ columns, where, extreme }: TableReading): string[] {
  return [...columns, ...[where, extreme].flatMap((each) => each?.column ?? [])]
}

export function indexOfColumn({ columns }: Table, name: string): number {
  const exact = columns.indexOf(name)
  return exact >= 0 ? exact : columns.findIndex((column) => essence(column) === essence(name))
}

/** The number in each cell that holds just one. The whole column tells what a comma means. */
export function amountsIn(cells: string[]): (Value | undefined)[] {
  const convention = conventionOf(cells.join('\n'))
  return cells.map((cell) => {
    const [value, other] = scan(cell, convention)
    return value?.number === undefined || other ? undefined : value
  })
}

function numbersOf(table: Table, column: string): (Value | undefined)[] {
  const cells = table.rows.map((row) => row[indexOfColumn(table, column)] ?? '')
  const amounts = amountsIn(cells)
  const odd = cells.find((cell, index) => !amounts[index] && /[\p{L}\p{N}]/u.test(cell))
  if (odd !== undefined) throw new Error(`${quote(odd)} in the column ${quote(column)} is not a plain number.`)
  if (new Set(amounts.flatMap((amount) => amount?.unit ?? [])).size > 1)
    throw new Error(`The column ${quote(column)} mixes currencies or units.`)
  return amounts
}

/** The sum is written with the column's currency sign or unit, if it has one. */
export function sumOf(table: Table, column: string): string {
  const amounts = numbersOf(table, column).filter((amount) => amount !== undefined)
  const sum = amounts.reduce((total, { number }) => total + number!, 0)
  const decimals = amounts.reduce((most, amount) => Math.max(most, amount.decimals ?? 0), 0)
  const { text = '', unit = '' } = amounts.find((amount) => amount.unit) ?? {}
  const sign = /\p{Sc}/u.exec(text)?.[0]
  return `${sum < 0 ? '-' : ''}${sign ?? ''}${Math.abs(sum).toFixed(Math.min(decimals, 20))} ${sign ? '' : unit}`.trim()
}

/** The rows that the step's clauses keep, with all their columns. */
export function rowsKept(table: Table, { where, extreme, first }: Partial<TableReading>): Table {
  const fold = (text = ''): string => caseless(text.trim())
  let { rows } = table
  if (where) {
    const [at, value] = [indexOfColumn(table, where.column), fold(where.value)]
    rows = rows.filter((row) =>
      where.test === 'contains' ? fold(row[at]).includes(value) : (fold(row[at]) === value) === (where.test === 'is'),
    )
  }
  if (extreme) {
    const amounts = numbersOf({ ...table, rows }, extreme.column).map((amount) => amount?.number)
    const sorted = amounts.filter((amount) => amount !== undefined).toSorted((a, b) => a - b)
    const end = sorted.at(extreme.end === 'lowest' ? 0 : -1)
    rows = rows.filter((_, index) => end !== undefined && amounts[index] === end)
  }
  return { ...table, rows: rows.slice(0, first) }
}

export function withColumns(table: Table, names: string[]): Table {
  if (names.length === 0) return table
  const places = names.map((name) => indexOfColumn(table, name))
  const pick = (row: string[]): string[] => places.map((at) => row[at] ?? '')
  return { columns: pick(table.columns), rows: table.rows.map(pick) }
}
