// The values that a task's queries and calculations gave, as the check uses them.
import Big from 'big.js'
import type { ResultItem } from '../../../../shared/results/items.ts'
import { rowLine } from '../../../../shared/results/lines.ts'
import { itemOf, itemsOf } from '../../../../shared/results/result.ts'
import { isCount, type Figure, type Quantity, type Queried } from '../../../../shared/tables/computed.ts'
import { caveatsOf, describeFigure, describeUnseen } from '../../../../shared/tables/describe.ts'
import type { Step } from '../../../../shared/tasks/task.ts'
import { clip } from '../../../../shared/text/strings.ts'
import { isCurrency, isSameUnit } from '../../../../shared/text/values/units.ts'
import type { Value } from '../../../../shared/text/values/value.ts'
import { sizeOf } from '../../compute/amounts.ts'
import { isDay } from './calendar.ts'

/** A figure with the query that it answers. */
export interface Scope {
  item: Queried
  figure: Figure
}

export interface Result extends Quantity {
  step: number
  /** Its index among its query's figures. A calculation has none. */
  figure?: number
  /** What was computed, in words. */
  working: string
  mayRound: boolean
  /** It came with the figure that was asked for, as the number of a sum's rows does. */
  isIncidental?: boolean
  /** The figures that it is made of, if it is made of nothing else. */
  scopes: Scope[]
  /** Every query that went into it. */
  queries: Queried[]
  /** The keys of the values that it adds up, if the model chose them. */
  terms?: string[]
  /** Why it is no evidence. */
  flaw?: string
}

const LONGEST_WORKING = 2000

function withCaveats(working: string, caveats: string[]): string {
  return caveats.length > 0 ? `${working}. ${caveats.join(' ')}` : working
}

/** The likeliest to be meant come first: those that were asked for, and of those the latest. */
export function resultsOf(steps: Step[]): Result[] {
  const results: Result[] = []
  for (const { number: step, items } of steps) {
    for (const item of itemsOf(items, 'queried'))
      for (const [index, figure] of item.figures.entries()) {
        const { text, exact, unit, does } = figure
        const working = withCaveats(describeFigure(item, figure), caveatsOf(item))
        const facts = {
          isIncidental: does !== item.query.does,
          mayRound: does === 'average',
          scopes: [{ item, figure }],
          queries: [item],
        }
        results.push({ text, exact, unit, step, figure: index, working, ...facts })
      }
    for (const item of itemsOf(items, 'calculated')) {
      const { text, exact, unit, mayRound, unseen, uses, seen } = item
      const inputs = uses.flatMap(
        (use) => results.find((each) => each.step === use.step && each.figure === use.figure) ?? [],
      )
      const isOfFigures = seen === 0 && inputs.every(({ scopes }) => scopes.length > 0)
      results.push({
        text,
        exact,
        unit,
        step,
        mayRound,
        working: clip(
          [item.working, ...new Set(inputs.map((input) => `${input.text} = ${input.working}`))].join('. '),
          LONGEST_WORKING,
        ),
        scopes: isOfFigures ? [...new Set(inputs.flatMap(({ scopes }) => scopes))] : [],
        queries: [...new Set(inputs.flatMap(({ queries }) => queries))],
        terms: item.terms,
        flaw: unseen.length > 0 ? describeUnseen(item) : undefined,
      })
    }
  }
  return results.toReversed().toSorted((a, b) => Number(a.isIncidental ?? false) - Number(b.isIncidental ?? false))
}

/** Whether the value is the result, or the result rounded to the digits that the value shows. */
export function gives({ exact, unit, mayRound, figure, scopes }: Result, value: Value): boolean {
  const size = sizeOf(value)
  if (/^\d+-/.test(exact)) return isDay(value, exact)
  // The log hides a result that happens to spell a secret.
  if (!size || Number.isNaN(Number(exact))) return false
  const isOfRows = figure !== undefined && isCount(scopes[0]!.figure)
  if (value.unit && (unit ? !isSameUnit(unit, value.unit) : isOfRows)) return false
  const places = Math.max(0, value.decimals ?? 0)
  const rounds = mayRound && (places >= 2 || !isCurrency(unit ?? value.unit)) && (places > 0 || !size.eq(0))
  // A share may be told as a percentage.
  const isShare = value.unit === '%' && !unit && figure === undefined
  const readings = [new Big(exact), ...(isShare ? [new Big(exact).times(100)] : [])]
  return readings.some((own) => size.eq(rounds ? own.round(places) : own))
}

/** The rows that a query picked, as steps that showed them, each with the page that its cells came from. */
function stepsShowing(step: Step, item: Queried): Step[] {
  const { origin, join, query, columns, rows } = item
  // Only the first column of groups is a page's. The others are figures.
  const places = query.does === 'read' ? [...columns.keys()] : columns.length > 0 ? [0] : []
  const isFirsts = (at: number): boolean => origin.columns.includes(columns[at]!)
  // Both parts of a joined row keep a cell of the other, by which they are known to be one record.
  const second = places.filter((at) => !isFirsts(at))
  const key = places.find((at) => columns[at] === join?.on[0]) ?? places.find(isFirsts)
  const parts = [
    { page: origin.page, own: places.filter(isFirsts) },
    { page: join?.origin.page, own: key === undefined || second.length === 0 ? second : [key, ...second] },
  ]
  return parts.flatMap(({ page, own }) => {
    const lines = [columns, ...rows].map((row) => rowLine(own.map((at) => row[at] ?? '')))
    const items: ResultItem[] = [{ kind: 'lines', lines }]
    return page && own.length > 0 ? { ...step, page, items } : []
  })
}

/** A query may pick rows that no earlier step had room to show. They are what their page showed all the same. */
export function withPickedRows(steps: Step[]): Step[] {
  return steps.flatMap((step) => {
    const item = itemOf(step.items, 'queried')
    return item ? stepsShowing(step, item) : step
  })
}
