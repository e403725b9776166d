import fc from 'fast-check'
import { afterEach, expect, test, vi } from 'vitest'
import { formatDay, formatProblem, IN_WORDS, isoDay } from './formats.ts'
import { readDay, relativeDay } from './relative.ts'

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
])('the written date %s', (text, day) => expect(iso(readDay(text, WEDNESDAY))).toBe(day))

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

afterEach(() => vi.unstubAllEnvs())

const moment = fc.date({ min: new Date('2020-01-01'), max: new Date('2040-01-01'), noInvalidDate: true })

test('a day that is written in words with its year is read back, in every language', () => {
  const format = fc.constantFrom(...IN_WORDS.filter((each) => each.includes('YYYY')))
  const property = fc.property(moment, format, (day, used) => {
    expect(iso(readDay(formatDay(day, used), WEDNESDAY))).toBe(isoDay(day))
  })
  fc.assert(property, { seed: 8, numRuns: 300 })
})

test('day and month in digits are read only if their order is certain', () => {
  const property = fc.property(moment, fc.constantFrom('D/M/YYYY', 'MM/DD/YYYY'), (day, format) => {
    const isCertain = day.getDate() > 12 || day.getDate() === day.getMonth() + 1
    expect(iso(readDay(formatDay(day, format), WEDNESDAY))).toBe(isCertain ? isoDay(day) : undefined)
  })
  fc.assert(property, { seed: 8, numRuns: 300 })
})

// Santiago's clocks skip midnight, Nuuk's the hour before it, and Lord Howe's move by half an hour.
test.each(['Europe/Berlin', 'America/Santiago', 'America/Nuuk', 'Australia/Lord_Howe'])(
  'in %s, relative days follow the calendar across clock changes',
  (zone) => {
    vi.stubEnv('TZ', zone)
    const property = fc.property(moment, fc.nat(400), (now, days) => {
      const utc = (month: number, day: number): string =>
        new Date(Date.UTC(now.getFullYear(), now.getMonth() + month, day)).toISOString().slice(0, 10)
      expect(iso(relativeDay(`${days} days ago`, now))).toBe(utc(0, now.getDate() - days))
      expect(iso(relativeDay('end of next month', now))).toBe(utc(2, 0))
      expect(iso(relativeDay('start of this week', now))).toBe(utc(0, now.getDate() - ((now.getDay() + 6) % 7)))
    })
    fc.assert(property, { seed: 8, numRuns: 300 })
  },
)
