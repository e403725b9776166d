import fc from 'fast-check'
import { expect, test } from 'vitest'
import { calculate } from './calculate.ts'

const withAllSeen = (expression: string) => calculate(expression, () => ({}), new Date(2026, 2, 10, 12))

test.each([
  ['0.1 + 0.2', '0.3'],
  ['2+3*4-10/5', '12'],
  ['($4.50 + $12.25) * 2', '$33.50'],
  ['$100.00 + ($450.00)', '-$350.00'],
  ['$5 - -$2', '$7'],
  ['1.234,56 € - 0,56 €', '€1234.00'],
  ['$30.00 + 8%', '$32.40'],
  ['$30.00 - 10%', '$27.00'],
  ['15% of $30.00', '$4.50'],
  ['$10.00 / 3', '$3.33'],
  ['$4.50 / $30.00', '0.15'],
  ['3 nights x $120', '$360'],
  ['$100 / $1 * €0.92', '€92.00'],
  ['Mar 3, 2026 - Feb 20, 2026', '11 days'],
  ['2026-03-03 - 2026-02-20', '11 days'],
  ['Jan 31, 2026 + 1 month', '2026-02-28'],
  ['Mar 19 - today', '9 days'],
])('%s is %s', (expression, text) => expect(withAllSeen(expression).text).toBe(text))

test.each([
  ['$5 + €5', 'different units'],
  ['5 kg - 2 lb', 'different units'],
  ['1 Gbps + 200 Mbps', 'different units'],
  ['5 / (2 - 2)', 'divided by 0'],
  ['(1 + 2', 'ends early'],
  ['2 ^ 3', 'not a number'],
  ['process.exit(1)', 'out of place'],
  ['03/04/2026 + 1 day', 'not one clear day'],
  ['2026-03-03 * 2', 'Take one date'],
  ['2026-03-03 + 99999999 years', 'out of range'],
])('%s is refused', (expression, problem) => expect(() => withAllSeen(expression)).toThrow(problem))

test.each([
  ['$48.00 * 3', ['3']],
  ['$48.00 + 100', ['100']],
  ['$48.00 / $48.00 * 100', []],
  ['($48.00 + $48.00) / 2', []],
  ['$48.00 * 12 months', []],
  ['100 * 100', ['100', '100']],
])('in %s, with only $48.00 seen, %j came from nowhere', (expression, unseen) =>
  expect(calculate(expression, ({ number }) => (number === 48 ? {} : undefined)).unseen).toEqual(unseen),
)

test('any text gives a value or a message of its own', () => {
  const piece = fc.constantFrom(...'+ - * / ( ) % $ 0 7 1.5 , today days 2026-03-04 x ($1) 1e9 007'.split(' '), ' ')
  const property = fc.property(fc.array(piece, { maxLength: 9 }), (pieces) => {
    try {
      withAllSeen(pieces.join(''))
    } catch (error) {
      expect(error, pieces.join('')).toMatchObject({ name: 'Error', message: expect.not.stringContaining('big.js') })
    }
  })
  fc.assert(property, { seed: 18, numRuns: 1000 })
})
