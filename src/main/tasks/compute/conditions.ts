import { quoted } from '../../../shared/results/inert.ts'
import { comparesOrder, type Condition } from '../../../shared/tables/query.ts'
import { caseless } from '../../../shared/text/words.ts'
import { amountIn } from './amounts.ts'
import { compareRanks, dayIn, type Column, type Columns, type Row } from './columns.ts'

const SIDES: Partial<Record<Condition['test'], number[]>> = {
  'is above': [1],
  'is below': [-1],
  'is at least': [0, 1],
  'is at most': [-1, 0],
}

/** A day, a month or a year, as the start of the days that it holds. */
function dayNamed({ convention }: Column, value: string, now: Date): string | undefined {
  return /^\d{4}(-\d\d)?$/.test(value) ? value : dayIn(value, convention, now)
}

/** For each row that has an amount or a day, whether that is below, at or above the value. */
function sidesOf(column: Column, rows: Row[], value: string, now: Date): Map<Row, number> | undefined {
  if (column.kind === 'day') {
    const day = dayNamed(column, value, now)
    if (!day) return undefined
    // Every moment of a day, and every day of a month, is at that day or month.
    const ranks = [...column.ranksOf(rows)]
    return new Map(ranks.map(([row, own]) => [row, compareRanks(String(own).slice(0, day.length), day)]))
  }
  const amount = amountIn(value, column.convention)
  return amount && new Map([...column.amountsOf(rows, [amount])].map(([row, { size }]) => [row, size.cmp(amount.size)]))
}

function inOrder(column: Column, rows: Row[], { test }: Condition, value: string, now: Date): Row[] {
  const sides = sidesOf(column, rows, value, now)
  const wanted = column.kind === 'day' ? 'a clear date, such as 2027-03-04' : 'a number'
  if (!sides) throw new Error(`To compare the column ${quoted(column.name)}, give ${wanted}, not ${quoted(value)}.`)
  return rows.filter((row) => SIDES[test]!.includes(sides.get(row)!))
}

/** Cells are the same as a value by their text. Only if none is are 84.5 and $84.50, or a month and its days. */
function sameAs(columns: Columns, column: Column, rows: Row[], value: string): Row[] {
  const isWritten = (row: Row): boolean => caseless(column.text(row)) === caseless(value)
  if (columns.table.rows.some(isWritten) || column.kind === 'text') return rows.filter(isWritten)
  if (column.kind === 'day') {
    const day = dayNamed(column, value, columns.now)
    return rows.filter((row) => day && column.day(row)?.startsWith(day))
  }
  const amount = amountIn(value, column.convention)
  return rows.filter((row) => {
    const own = column.amount(row)
    return amount && own?.size.eq(amount.size) && (!amount.unit || amount.unit === own.unit) && !amount.word
  })
}

export function rowsMeeting(columns: Columns, rows: Row[], condition: Condition): Row[] {
  const { test, values } = condition
  const column = columns.named(condition.column)
  const meeting = (value: string): Row[] => {
    if (comparesOrder(condition)) return inOrder(column, rows, condition, value, columns.now)
    if (test === 'is' || test === 'is not') return sameAs(columns, column, rows, value)
    return rows.filter((row) => caseless(column.text(row)).includes(caseless(value)))
  }
  const met = new Set(values.flatMap((value) => meeting(value.trim())))
  const isNegated = test === 'is not' || test === 'does not contain'
  return rows.filter((row) => met.has(row) !== isNegated)
}
