// Works out an expression, and notes where each of its inputs came from.
import Big from 'big.js'
import { startOfDay } from 'date-fns/startOfDay'
import { quoted } from '../../../shared/results/inert.ts'
import type { Calculated, Quantity } from '../../../shared/tables/computed.ts'
import { isoDay } from '../../../shared/text/dates/formats.ts'
import { relativeDay } from '../../../shared/text/dates/relative.ts'
import { dayNear } from '../../../shared/text/dates/written.ts'
import { clip } from '../../../shared/text/strings.ts'
import { scan } from '../../../shared/text/values/scan.ts'
import { isCurrency } from '../../../shared/text/values/units.ts'
import type { Convention, Value } from '../../../shared/text/values/value.ts'
import { amountIn, quantityOf, type Amount } from './amounts.ts'
import { combine, negated, type Term } from './arithmetic.ts'
import { readExpression, type Expression, type Operand } from './expression.ts'

/** Where an input came from: a page, the user or an earlier result. */
export interface Source {
  /** It has the unit that the source gave the input. */
  shown?: Pick<Quantity, 'unit' | 'text'>
  /** Set for an earlier result, whose digits may be more than the input repeats. */
  result?: Calculated['uses'][number] & { exact: string }
}

/** Gives nothing for a value that was neither seen, given nor computed. */
export type SourceFinder = (value: Value) => Source | undefined

/** How many of each unit make the next. No page has to show that. */
const CALENDAR: Record<string, number[]> = {
  month: [12],
  week: [52],
  day: [7, 365],
  hour: [24],
  minute: [60],
  second: [60],
}

/** Numbers that are part of a formula: the 100 of a percentage, the 1 of a rate and the divisor of a mean. */
function isConstant({ size, unit }: Amount, { before, after }: Operand, operands: number): boolean {
  const isFactor = [before, after].some((sign) => sign === '×' || sign === '÷')
  if (size.eq(1)) return isFactor || (!unit && before === '(')
  if (unit) return isFactor && (CALENDAR[unit] ?? (unit === '%' ? [100] : [])).some((each) => size.eq(each))
  return (isFactor && size.eq(100)) || (before === '÷' && size.eq(operands - 1))
}

function dateOf(value: Value, today: Date): Date {
  const day = value.keys.length === 1 ? dayNear(value.keys[0], today) : undefined
  if (!day) throw new Error(`${quoted(value.text)} is not one clear day. Write it as year-month-day.`)
  return day
}

function valueOf({ text }: Operand, convention: Convention): Value {
  const [value, other] = scan(text, convention)
  const rest = value && text.slice(0, value.start) + text.slice(value.end)
  // A noun may follow a number, as in "3 mugs". Anything else may be a function or a power, which would be lost.
  if (value && !other && /^(?:number|date)$/.test(value.kind) && /^[\s()]*$|^ \p{L}+$/u.test(rest!)) return value
  throw new Error(`${quoted(clip(text, 40))} is not a number or a date. Join values with + - * / and brackets only.`)
}

/** It throws an error that says what is wrong, if the expression has no value. */
export function calculate(written: string, sourceOf: SourceFinder, now = new Date()): Calculated {
  const { tree, operands, convention, text } = readExpression(written)
  const today = startOfDay(now)
  const inputs: Pick<Calculated, 'unseen' | 'uses' | 'seen'> = { unseen: [], uses: [], seen: 0 }
  const note = (operand: Operand, source: Source | undefined): void => {
    if (!source) inputs.unseen.push(operand.text)
    else if (source.result) inputs.uses.push({ step: source.result.step, figure: source.result.figure })
    else inputs.seen++
  }
  const terms: string[] = []
  const termOf = (operand: Operand): Term => {
    const named = relativeDay(operand.text, today)
    if (named) {
      // "3 days ago" holds a number, which must have come from somewhere.
      const [span] = scan(operand.text)
      note(operand, span ? sourceOf(span) : {})
      return named
    }
    const value = valueOf(operand, convention)
    if (value.kind === 'date') {
      note(operand, sourceOf(value))
      return dateOf(value, today)
    }
    const amount = amountIn(operand.text, convention)!
    terms.push(`number:${amount.size.toFixed()}`)
    if (isConstant(amount, operand, operands.length)) return amount
    // After a minus, the amount may be one that a page showed as negative.
    const signs = operand.before === '−' ? [amount.size, amount.size.neg()] : [amount.size]
    const source = signs
      .map((size) => sourceOf({ ...value, keys: [`number:${size.toFixed()}`], number: size.toNumber() }))
      .find(Boolean)
    note(operand, source)
    // A result is told in a few digits, and is used with all of them. A share may be written as a percentage.
    const exact = source?.result && amount.unit !== '%' && new Big(source.result.exact)
    const size = exact ? exact.abs().times(amount.size.s) : amount.size
    // An amount that is written without its currency still has it. A small whole number may be any count.
    const { unit, text: shown = '' } = source?.shown ?? {}
    const isMoney = !amount.unit && isCurrency(unit) && (amount.decimals > 0 || amount.size.abs().gte(100))
    return { ...amount, size, ...(isMoney && { unit, sign: /\p{Sc}/u.exec(shown)?.[0] }) }
  }
  const evaluate = (node: Expression): Term => {
    if ('negated' in node) return negated(evaluate(node.negated))
    return 'operator' in node ? combine(evaluate(node.left), node.operator, evaluate(node.right)) : termOf(node)
  }
  const result = evaluate(tree)
  if (inputs.seen + inputs.uses.length + inputs.unseen.length === 0)
    inputs.unseen.push(...operands.map((each) => each.text))
  const quantity = result instanceof Date ? { text: isoDay(result), exact: isoDay(result) } : quantityOf(result)
  const working = operands.some((operand) => relativeDay(operand.text, today)) ? `${text}, on ${isoDay(today)}` : text
  return {
    kind: 'calculated',
    ...quantity,
    working,
    mayRound: /[×÷%]/.test(text) || inputs.uses.length > 0,
    ...inputs,
    terms: /[−×÷%]/.test(text) || inputs.uses.length > 0 ? undefined : terms,
  }
}
