import { isSameUnit } from '../../../../shared/text/values/units.ts'
import type { Value } from '../../../../shared/text/values/value.ts'

type Operation = 'sum' | 'mean' | 'difference' | 'product' | 'quotient' | 'percentage' | 'count'

/** One way to get a number from verified ones. */
export interface Formula {
  operation: Operation
  result: number
  unit?: string
  working: string
  /** Set when it runs over only a part of a page's table. It says which. */
  part?: string
}

/** The words that announce each operation. */
const CUES: Record<Operation, RegExp> = {
  sum: /total|\bsum|together|combined|\bin all\b|overall|(?:comes?|came|adds?|amounts?) (?:up )?to|\bplus\b|\bincl|with (?:tax|shipping|vat)|gesamt|\+/i,
  mean: /average|\bmean\b|\bavg\b|durchschnitt|moyen|promedio/i,
  difference:
    /differ|\b(?:more|less|fewer|cheaper|dearer|higher|lower|longer|shorter|left|over|under|up|down|off|by|minus|gap|net)\b|sav(?:e|ing)|remain|change|increase|decrease|drop|profit|balance|after|−/i,
  product: /total|\b(?:each|times|costs?|amount|value|worth|tax|tip|vat|discount|per)\b|(?:comes?|came) to|[×*]/i,
  quotient: /\b(?:each|per|apiece|unit|ratio|times)\b|average|÷/i,
  percentage: /%|percent/i,
  count: /./,
}

export function isAnnounced({ operation }: Formula, words: string): boolean {
  return CUES[operation].test(words)
}

export function announcesAny(words: string): boolean {
  return Object.entries(CUES).some(([operation, cue]) => operation !== 'count' && cue.test(words))
}

/** Whether `target` is the formula's result, rounded to the digits that it shows. */
export function gives({ result, unit, operation }: Formula, target: Value): boolean {
  if (target.unit ? !isSameUnit(unit, target.unit) : unit === '%') return false
  const rounds =
    operation !== 'sum' &&
    operation !== 'difference' &&
    operation !== 'count' &&
    (operation !== 'product' || target.decimals! >= 2)
  const tolerance = rounds ? 0.5 * 10 ** -target.decimals! : 0
  return Math.abs(result - target.number!) <= tolerance + 1e-9 * Math.max(1, Math.abs(result))
}

/** The sum and the mean. `name` says what the values are, where there are too many to write out. */
export function aggregates(values: Value[], name: string): Formula[] {
  const unit = values.find((value) => value.unit)?.unit
  if (values.length < 2 || values.some((value) => value.unit && !isSameUnit(value.unit, unit))) return []
  const sum = values.reduce((total, { number }) => total + number!, 0)
  const terms = values.length <= 8 ? values.map(({ text }) => text).join(' + ') : undefined
  const all = `the ${values.length} values ${name}`
  return [
    { operation: 'sum', result: sum, unit, working: terms ?? `The sum of ${all}` },
    {
      operation: 'mean',
      result: sum / values.length,
      unit,
      working: terms ? `(${terms}) ÷ ${values.length}` : `The mean of ${all}`,
    },
  ]
}

/** What two values can give, where their units allow it. The order of the formulas depends only on the units. */
export function combinations(a: Value, b: Value): Formula[] {
  const formulas: Formula[] = []
  const add = (operation: Operation, result: number, unit: string | undefined, working: string): void =>
    void formulas.push({ operation, result, unit, working })
  if (isSameUnit(a.unit, b.unit)) add('sum', a.number! + b.number!, a.unit, `${a.text} + ${b.text}`)
  if ((!a.unit || !b.unit) && a.unit !== '%' && b.unit !== '%')
    add('product', a.number! * b.number!, a.unit ?? b.unit, `${a.text} × ${b.text}`)
  for (const [x, y] of [
    [a, b],
    [b, a],
  ] as const) {
    const [first, second] = [x.number!, y.number!]
    if (isSameUnit(x.unit, y.unit)) {
      add('difference', first - second, x.unit, `${x.text} − ${y.text}`)
      if (x.unit === '%') continue
      add('percentage', (100 * first) / second, '%', `${x.text} ÷ ${y.text}`)
      add('percentage', (100 * (first - second)) / second, '%', `(${x.text} − ${y.text}) ÷ ${y.text}`)
      if (first < second)
        add('percentage', (100 * (second - first)) / second, '%', `(${y.text} − ${x.text}) ÷ ${y.text}`)
    } else if (y.unit === '%') {
      add('product', (first * second) / 100, x.unit, `${y.text} of ${x.text}`)
      add('sum', first * (1 + second / 100), x.unit, `${x.text} + ${y.text}`)
      add('difference', first * (1 - second / 100), x.unit, `${x.text} − ${y.text}`)
      for (const formula of formulas.slice(-2)) formula.result = Math.round(formula.result * 100) / 100
    } else if (x.unit && x.unit !== '%') {
      if (y.unit && /^(day|week|month|year|hour)$/.test(y.unit))
        add('product', first * second, x.unit, `${x.text} × ${y.text}`)
      add('quotient', first / second, x.unit, `${x.text} ÷ ${y.text}`)
    }
  }
  return formulas
}

/** A short number meets some formula by chance, so it may try only the likeliest few. */
export function triesFor({ number }: Value): number {
  const digits = String(Math.abs(number!)).replace('.', '').replace(/^0+/, '').length
  return [2, 2, 4, 12][digits] ?? 40
}
