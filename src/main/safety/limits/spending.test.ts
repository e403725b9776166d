import fc from 'fast-check'
import { expect, test } from 'vitest'
import { moneyIn } from '../policy/amount.ts'
import type { Effect } from '../policy/effect.ts'
import { judgeSpending, type Payment } from './spending.ts'

const dollars = (amount: number) => ({ amount, currency: '$' })
const paid = (amount: number, isCertain = true): Payment => ({ money: dollars(amount), isCertain })
const FORM = { posts: true, isSearch: false, hasCard: false, passwordFields: 0, hasUnsolvedCaptcha: false }
const entering = (label: string, value: string) => ({ form: { ...FORM, values: [{ label, value }] } })

test.each<[Partial<Effect>, object | undefined]>([
  [{ labels: ['Pay $1,250.50'] }, dollars(1250.5)],
  [{ labels: ['Jetzt 1.250,50 € zahlen'] }, { amount: 1250.5, currency: 'EUR' }],
  [{ context: 'Mug $12.00 Shipping $5.00 Total: $17.00' }, dollars(17)],
  [{ labels: ['Pay, and save $5'], context: 'Total: $95.00' }, dollars(95)],
  [{ context: 'Mug $12.00 Lamp $80.00' }, undefined],
  [{ context: 'Order 4417, 2 kg' }, undefined],
  [
    { context: 'Fee $1.00', ...entering('Amount (USD)', '900') },
    { amount: 900, currency: 'USD' },
  ],
  [{ context: 'Fee $1.00', ...entering('Amount', '900') }, { amount: 900 }],
])('the amount of %j', (effect, money) => {
  expect(moneyIn({ gesture: 'activate', url: 'https://shop.example/', labels: ['Pay'], ...effect })).toEqual(money)
})

test.each<[string, Parameters<typeof judgeSpending>[1], Payment[]]>([
  ['within', { amount: 50, currency: 'USD' }, []],
  ['within', dollars(49.7), [paid(0.1), paid(0.2)]],
  ['over', dollars(50.01), []],
  ['over', dollars(60), [{ isCertain: true }]],
  ['unknown', dollars(30), [paid(30, false)]],
  ['unknown', dollars(1), [{ isCertain: true }]],
  ['unknown', { amount: 900, currency: 'JPY' }, []],
  ['unknown', { amount: 5 }, []],
  ['unknown', undefined, []],
])('a cap of $50 says %s to %j after %j', (kind, money, earlier) => {
  expect(judgeSpending([dollars(50)], money, earlier).kind).toBe(kind)
})

test('the payments that are not refused never come to more than the lowest cap', () => {
  const cents = fc.integer({ min: 1, max: 20_000 })
  fc.assert(
    fc.property(fc.array(cents, { minLength: 1, maxLength: 2 }), fc.array(cents), (caps, prices) => {
      const made: number[] = []
      for (const price of prices) {
        const earlier = made.map((each) => paid(each / 100))
        const { kind } = judgeSpending(
          caps.map((cap) => dollars(cap / 100)),
          dollars(price / 100),
          earlier,
        )
        const sum = made.reduce((a, b) => a + b, price)
        expect(kind).toBe(sum > Math.min(...caps) ? 'over' : 'within')
        if (kind === 'within') made.push(price)
      }
    }),
    { seed: 5 },
  )
})
