import { describeLimit } from '../../../shared/tasks/limit.ts'
import type { Receipt } from '../../../shared/tasks/receipt.ts'
import { describeMoney, type Money } from '../../../shared/text/values/money.ts'
import { isSameUnit } from '../../../shared/text/values/units.ts'

/** A payment that the task has made, or may have made. */
export interface Payment {
  /** Missing when the page did not show it. */
  money?: Money
  /** The server accepted it. */
  isCertain: boolean
}

/** What a cap says to a payment. `doubt` tells the user why Errand could not check it. */
export type Spending = { kind: 'within' } | { kind: 'over'; reason: string } | { kind: 'unknown'; doubt: string }

/** The payments among receipts, apart from those that did not go through. */
export function paymentsIn(receipts: Receipt[]): Payment[] {
  return receipts
    .filter(({ kind, state }) => kind === 'pay' && (state === 'confirmed' || state === 'unknown'))
    .map(({ amount, state }) => ({ money: amount, isCertain: state === 'confirmed' }))
}

const cents = (amount: number): number => Math.round(amount * 100)

function againstCap(cap: Money, money: Money | undefined, earlier: Payment[]): Spending {
  const unknown = (why: string): Spending => ({
    kind: 'unknown',
    doubt: `${describeLimit({ kind: 'cap', ...cap })}. ${why}`,
  })
  if (!money) return unknown('Errand could not tell the amount, so check it yourself.')
  const currency = cap.currency ?? money.currency
  const isComparable = (other?: Money): other is Money => !!other?.currency && isSameUnit(other.currency, currency)
  const paying = describeMoney(money)
  if (!isComparable(money)) return unknown(`Errand cannot compare ${paying} with that, so check it yourself.`)

  const sumOf = (payments: Payment[]): number =>
    payments.reduce((sum, each) => sum + (isComparable(each.money) ? cents(each.money.amount) : 0), 0)
  const left = cents(cap.amount) - cents(money.amount)
  const spent = sumOf(earlier.filter(({ isCertain }) => isCertain))
  if (spent > left) {
    const before = spent > 0 ? `, after ${describeMoney({ amount: spent / 100, currency })} already paid` : ''
    return {
      kind: 'over',
      reason: `the task says to spend at most ${describeMoney(cap)}, and this is ${paying}${before}`,
    }
  }
  if (sumOf(earlier) > left) return unknown('This goes over it if an earlier payment went through.')
  const isAllKnown = earlier.every((each) => isComparable(each.money))
  return isAllKnown ? { kind: 'within' } : unknown('Errand could not tell the amount of an earlier payment.')
}

export function judgeSpending(caps: Money[], money: Money | undefined, earlier: Payment[] = []): Spending {
  const all = caps.map((cap) => againstCap(cap, money, earlier))
  return all.find(({ kind }) => kind === 'over') ?? all.find(({ kind }) => kind === 'unknown') ?? { kind: 'within' }
}
