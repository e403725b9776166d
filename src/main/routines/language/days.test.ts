import fc from 'fast-check'
import { expect, test } from 'vitest'
import { formatDay, formatProblem, spellingIn } from './day-formats.ts'
import { relativeDay, writtenDay } from './days.ts'

const iso = (day: Date | undefined): string | undefined => day && formatDay(day, 'YYYY-MM-DD')
const WEDNESDAY = new Date(2027, 2, 31, 23, 30)

test.each([
  ['Yesterday', '2027-03-30'],
  ['in two weeks', '2027-04-14'],
  ['a month ago', '2027-02-28'],
  ['last Wednesday', '2027-03-24'],
  ['next monday', '2027-04-05'],
  ['start of this week', '2027-03-29'],
  ['end of last month', '2027-02-28'],
  ['end of next year', '2028-12-31'],
  ['city', undefined],
])('%s', (phrase, day) => expect(iso(relativeDay(phrase, WEDNESDAY))).toBe(day))

test.each([
  ['2027-03-04', '2027-03-04'],
  ['2027-03-04 00:00:00', '2027-03-04'],
  ['25/12/2027', '2027-12-25'],
  ['12/25/2027', '2027-12-25'],
  ['4.3.2027', '2027-03-04'],
  ['March 4, 2027', '2027-03-04'],
  ['03/04/2027', undefined],
  ['2027-02-30', undefined],
  ['soon', undefined],
])('the written date %s', (text, day) => expect(iso(writtenDay(text))).toBe(day))

test('formats', () => {
  const formats = [
    'dd/mm/yyyy',
    'dddd, MMMM Do, YYYY',
    'D. MMMM YYYY in German',
    'D MMMM YYYY in Polish',
    'YYYY-MM-DDT00:00',
  ]
  expect(formats.map((format) => formatDay(WEDNESDAY, format))).toEqual([
    '31/03/2027',
    'Wednesday, March 31st, 2027',
    '31. März 2027',
    '31 marca 2027',
    '2027-03-31T00:00',
  ])
  expect(formats.map(formatProblem).filter(Boolean)).toEqual([])
})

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
