import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readCounts } from './list-counts.ts'

const read = (text: string, inPager = false) => readCounts([{ text, inPager }], 25, 'Select order to change')

test.each([
  ['1–25 of 137', { from: 1, total: 137 }],
  ['Showing 26 to 50 of 1,137 entries', { from: 26, total: 1137 }],
  ['51 bis 75 von 1.200', { from: 51, total: 1200 }],
  ['1-25 of about 900', { from: 1 }],
  ['Showing 25 of 137', { total: 137 }],
  ['Page 2 of 6', { page: 2, pages: 6 }],
  ['137 orders', { mentions: [137] }],
  ['Orders (137)', { mentions: [137] }],
  ['Total 137 items', { mentions: [137] }],
])('%s', (text, counts) => expect(read(text)).toEqual({ mentions: [], ...counts }))

test.each([
  '1–25 January 2027',
  '0 of 25 selected',
  '25 of 137 selected',
  '2026 orders',
  '50 items per page',
  'Last 100 orders',
  'Total: 59',
  '30 days',
  '1–5 of 9',
])('"%s" says nothing of the list', (text) => expect(read(text)).toEqual({ mentions: [] }))

test('in a pager, a count needs no known noun, and page numbers are no counts', () => {
  expect(read('1 | | 75 Bestellungen |', true)).toEqual({ mentions: [75] })
  expect(read('| 3 / 7 |', true)).toEqual({ page: 3, pages: 7, mentions: [] })
})

test('any range is read back, however its numbers are grouped', () => {
  const locale = fc.constantFrom('en', 'de', 'fr')
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 5e6 }), fc.nat(5e6), locale, (from, rest, tag) => {
      const [first, last, all] = [from, from + 24, from + 24 + rest].map((each) => each.toLocaleString(tag))
      expect(read(`${first}–${last} of ${all}`)).toEqual({ from, total: from + 24 + rest, mentions: [] })
    }),
    { seed: 1 },
  )
})
