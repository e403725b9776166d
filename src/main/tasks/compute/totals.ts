// Tells a table's records from the rows that sum them up.
import { namesTotal } from '../../../shared/tasks/answer.ts'
import { sumOf } from './amounts.ts'
import { isBlank, type Columns, type Row } from './columns.ts'

const SURELY_TOTAL = /^(?:grand |sub[- ]?|zwischen)?(?:totals?|summe|gesamt(?:summe|betrag)?)(?: ?\(.*\))? ?:?$/i

function filled(row: Row): number {
  return row.filter((cell) => !isBlank(cell)).length
}

/**
 * A row of totals says so, or holds the sum of the rows above it. "Total Recall" may be a film and "Average" a grade,
 * so such a name counts only in a row that has fewer cells than a record, or that holds the sum.
 */
export function totalsIn(columns: Columns): Set<Row> {
  const { rows } = columns.table
  const usual = columns.sample.map(filled).toSorted((a, b) => a - b)[Math.floor(columns.sample.length / 2)] ?? 0
  const totals = new Set<Row>()
  const holdsSum = (row: Row): boolean => {
    const others = rows.filter((other) => other !== row && !totals.has(other))
    return columns.all.some((column) => {
      const own = column.kind === 'amount' && others.length > 1 ? column.amount(row)?.size : undefined
      return own && !own.eq(0) && own.eq(sumOf(others.flatMap((other) => column.amount(other) ?? [])).size)
    })
  }
  for (const [index, row] of rows.entries()) {
    const label = row.find((cell) => !isBlank(cell))?.trim() ?? ''
    const isNamed = namesTotal(label) || /^(?:grand |sub)?totals?\b/i.test(label)
    const isLast = index === rows.length - 1
    if (!isNamed && !isLast && !SURELY_TOTAL.test(label)) continue
    const isShort = filled(row) < usual
    const mayHoldSum = isLast && (isNamed || (isShort && isBlank(row[0])))
    if (SURELY_TOTAL.test(label) || (isNamed && isShort) || (mayHoldSum && holdsSum(row))) totals.add(row)
  }
  return totals
}
