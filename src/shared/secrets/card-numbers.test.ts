import fc from 'fast-check'
import { expect, test } from 'vitest'
import { cardNumbersIn, isCardNumber } from './card-numbers.ts'
import { withSpansHidden } from './spans.ts'

const hidden = (text, before?) => withSpansHidden(text, cardNumbersIn(text, before))
const digits = (length) => fc.stringMatching(new RegExp(`^\\d{${length}}$`))
const DOUBLED = [0, 2, 4, 6, 8, 1, 3, 5, 7, 9]

function withCheckDigit(body) {
  const sum = [...body].toReversed().reduce((all, digit, index) => all + (index % 2 ? +digit : DOUBLED[digit]), 0)
  return body + ((10 - (sum % 10)) % 10)
}

const cards = fc
  .tuple(fc.constantFrom('4111', '5500', '2223', '6011', '3530', '6200'), digits(11))
  .map(([prefix, rest]) => withCheckDigit(prefix + rest))

test.each([
  ['Visa 4242 4242 4242 4242 12/28', 'Visa •••• 4242 12/28'],
  ['3782 822463 10005.', '•••• 0005.'],
  ['2027 5555-5555-5555-4444', '2027 •••• 4444'],
  ['2027 4111 1111 1111 1111', '2027 •••• 1111'],
  ['カード4111111111111111です', 'カード•••• 1111です'],
])('%s is hidden', (text, shown) => expect(hidden(text)).toBe(shown))

test.each([
  'IMEI 356938035643809',
  '490154203237518',
  '1799080601000',
  '20270104163641',
  'Order 4242424242424242',
  'Tracking number: 4242424242424242',
  'https://a.test/orders/4242424242424242',
  'INV-4242424242424242',
  '0.4242424242424242',
  'DE89 4242 4242 4242 4242 00',
  '4006381333931',
])('%s stays', (text) => expect(hidden(text)).toBe(text))

test('a label in the cell before it counts', () =>
  expect(hidden('4242424242424242', 'Order no.')).toBe('4242424242424242'))

test('any card number is hidden however it is grouped, and none with a wrong digit', () =>
  fc.assert(
    fc.property(cards, fc.constantFrom('', ' ', '-', '\u00a0'), fc.integer({ min: 1, max: 9 }), (card, gap, error) => {
      expect(hidden(`Pay with ${card.match(/.{4}/g)!.join(gap)}.`)).toBe(`Pay with •••• ${card.slice(-4)}.`)
      expect(isCardNumber(card.slice(0, -1) + ((+card.at(-1)! + error) % 10))).toBe(false)
    }),
    { seed: 4 },
  ))

test("IMEIs and timestamps stay, even those that pass Luhn's test", () =>
  fc.assert(
    fc.property(fc.constantFrom('35', '86', '01', '99'), digits(12), (prefix, rest) => {
      for (const body of [prefix + rest, `1${rest.slice(1)}`, `179${rest}`])
        expect(cardNumbersIn(withCheckDigit(body))).toEqual([])
    }),
    { seed: 5 },
  ))
