// Arithmetic on amounts and days that keeps their units, and refuses what has no meaning.
import Big from 'big.js'
import { add } from 'date-fns/add'
import { differenceInCalendarDays } from 'date-fns/differenceInCalendarDays'
import { isCurrency, isSameUnit } from '../../../shared/text/values/units.ts'
import { mixedUnits, quantityOf, sumOf, type Amount } from './amounts.ts'
import type { Operator } from './expression.ts'

export type Term = Amount | Date

const SPANS = new Set(['day', 'week', 'month', 'year'])

export function negated(term: Term): Amount {
  if (term instanceof Date) throw new Error('A date can only be taken from another date.')
  return { ...term, size: term.size.neg() }
}

function withDate(left: Term, operator: Operator, right: Term): Term {
  if (left instanceof Date && right instanceof Date && operator === '−')
    return { size: new Big(differenceInCalendarDays(left, right)), decimals: 0, unit: 'day' }
  const [day, span] = left instanceof Date ? [left, right] : [right as Date, left]
  const mayShift = operator === '+' || (operator === '−' && day === left)
  if (!mayShift || span instanceof Date || !SPANS.has(span.unit ?? '') || !span.size.eq(span.size.round()))
    throw new Error('Take one date from another, or add whole days, weeks, months or years to one, as in + 30 days.')
  const shifted = add(day, { [`${span.unit}s`]: span.size.toNumber() * (operator === '+' ? 1 : -1) })
  if (!/^\d{4}$/.test(String(shifted.getFullYear()))) throw new Error('That date is out of range.')
  return shifted
}

function asShare(amount: Amount): Amount {
  return amount.unit === '%' ? { size: amount.size.times('0.01'), decimals: 0 } : amount
}

function plus(left: Amount, right: Amount): Amount {
  // "$30.00 + 8%" adds a share of the amount, as on a receipt.
  if (right.unit === '%' && left.unit !== '%') return { ...left, size: left.size.times(asShare(right).size.plus(1)) }
  if (mixedUnits([left, right])) throw mixed(left, right)
  return sumOf([left, right])
}

function mixed(...amounts: Amount[]): Error {
  const [left, right] = amounts.map((amount) => quantityOf(amount).text)
  return new Error(
    `${left} and ${right} are in different units. Convert one by a rate that you saw, as in $100 / $1 * €0.92.`,
  )
}

function times(left: Amount, right: Amount): Amount {
  if (isCurrency(left.unit) && isCurrency(right.unit)) throw mixed(left, right)
  const factors = [left, right].map(asShare)
  // A price for each night, times the nights, is a price. Two measures give neither of their units.
  const measures = factors.filter(({ unit }) => unit)
  const kept = measures.find(({ unit }) => isCurrency(unit)) ?? (measures.length === 1 ? measures[0] : undefined)
  const decimals = kept?.decimals ?? Math.max(left.decimals, right.decimals)
  return { unit: kept?.unit, sign: kept?.sign, decimals, size: factors[0]!.size.times(factors[1]!.size) }
}

function dividedBy(left: Amount, divisor: Amount): Amount {
  const right = left.unit === '%' ? divisor : asShare(divisor)
  if (right.size.eq(0)) throw new Error('Nothing can be divided by 0.')
  const size = left.size.div(right.size)
  if (!right.unit) return { ...left, size }
  if (isSameUnit(left.unit, right.unit)) return { size, decimals: 0 }
  if (isCurrency(left.unit) && isCurrency(right.unit)) throw mixed(left, right)
  return isCurrency(left.unit) ? { ...left, size } : { size, decimals: 0 }
}

export function combine(left: Term, operator: Operator, right: Term): Term {
  if (left instanceof Date || right instanceof Date) return withDate(left, operator, right)
  if (operator === '×') return times(left, right)
  return operator === '÷' ? dividedBy(left, right) : plus(left, operator === '+' ? right : negated(right))
}
