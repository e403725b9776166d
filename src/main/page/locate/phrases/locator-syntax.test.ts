import fc from 'fast-check'
import { expect, test } from 'vitest'
import { formatLocator, parseLocator } from './locator-syntax.ts'

const text = fc.string({
  unit: fc.constantFrom(...'@4v"\'[]=\\ a\n\u2028\u202eé'.split(''), '🎉', '\ud83d'),
  maxLength: 10,
})
const locator = fc.record(
  {
    role: fc.constantFrom('button', 'datetime-local'),
    name: text,
    row: text,
    under: text,
    key: text,
    ordinal: fc.integer({ min: 1 }),
  },
  { requiredKeys: ['role'], noNullPrototype: true },
)

test('a locator reads back as it was, on one line and with nothing like a ref', () => {
  fc.assert(
    fc.property(locator, (each) => {
      const written = formatLocator(each)
      expect(parseLocator(written)).toEqual(each)
      expect(written).not.toMatch(/@v?\d|[\n\u2028\u202e]/)
    }),
    { seed: 4, numRuns: 1000 },
  )
})

test('looser spellings are accepted', () => {
  expect(parseLocator("loc=button[name='Save'] [nth=2]")).toEqual({ role: 'button', name: 'Save', ordinal: 2 })
})

test.each([
  'loc=',
  'loc=role:button[',
  'loc=role:button[colour="red"]',
  'loc=role:button[name="\\x"]',
  'loc=role:button[nth=0]',
  'loc=role:button[nth=-1]',
  'loc=role:button x',
])('%s is refused', (written) => expect(parseLocator(written)).toBeUndefined())
