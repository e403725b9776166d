import fc from 'fast-check'
import { expect, test } from 'vitest'
import { formatDay, formatProblem } from './formats.ts'
import { spellingIn } from './spelling.ts'

test('the format that is found spells other days as the page would', () => {
  const day = fc.date({ min: new Date(2020, 0), max: new Date(2040, 0), noInvalidDate: true })
  const format = fc.constantFrom(
    'YYYY-MM-DD',
    'DD/MM/YYYY',
    'MM/DD/YYYY',
    'DD.MM.YYYY',
    'MMMM D, YYYY',
    'YYYYMMDD',
    'YYYY年M月D日',
  )
  const property = fc.property(day, day, format, (first, later, used) => {
    const found = spellingIn(`from ${formatDay(first, used)} on`, first, 'day', '')!
    if (found.format.includes(' or '))
      expect([first.getDate(), formatProblem(found.format)]).toEqual([first.getMonth() + 1, expect.any(String)])
    else expect(formatDay(later, found.format)).toBe(formatDay(later, used))
  })
  fc.assert(property, { seed: 8, numRuns: 60 })
})

test('a hint on the page settles the order of day and month', () => {
  const day = new Date(2027, 2, 3)
  expect(
    ['mm/dd/yyyy', 'Last order: 25/02/2027'].map((page) => spellingIn('03/03/2027', day, 'day', page)!.format),
  ).toEqual(['MM/DD/YYYY', 'DD/MM/YYYY'])
})
