import fc from 'fast-check'
import { expect, test } from 'vitest'
import { formatDay, IN_DIGITS, IN_WORDS, isoDay } from './formats.ts'
import { formatInHint, formatOfDate, looksLikeDay, readMoments, spellingsOfTime } from './moment.ts'

const NOW = new Date(2027, 0, 4)
const read = (text: string) => readMoments(text, NOW).map(({ date, time }) => [date, time].join(' ').trim())

test.each([
  ['Thursday, March 4th, 2027 at 5pm', ['2027-03-04 17:00']],
  ['2027-03-04T17:05', ['2027-03-04 17:05']],
  ['4. März 2027', ['2027-03-04']],
  ['04.03.2027', ['2027-03-04']],
  ['25/12/2027 12:30 am', ['2027-12-25 00:30']],
  ['03/04/2027', ['2027-03-04', '2027-04-03']],
  ['tomorrow at noon', ['2027-01-05 12:00']],
  ['March 2027', ['2027-03']],
  ['14h30', ['14:30']],
  ['9:05:07', ['09:05:07']],
  ['30 February 2027', []],
  ['4 March', []],
  ['Due 4 March 2027', []],
  ['2027-03-04 - 2027-03-09', []],
])('%j means %j', (text, meanings) => expect(read(text)).toEqual(meanings))

test.each([
  ['Date (dd/mm/yyyy)', 'DD/MM/YYYY'],
  ['TT.MM.JJJJ', 'DD.MM.YYYY'],
  ['jj/mm/aaaa', 'DD/MM/YYYY'],
  ['yyyy-mm-dd', 'YYYY-MM-DD'],
  ['m/d/yy', 'M/D/YY'],
  ['MM/YY', undefined],
])('the hint %j states %j', (hint, format) => expect(formatInHint(hint)).toBe(format))

test('a shown date gives its format, unless its day and month are equal', () => {
  expect(formatOfDate('25/12/2027 10:00', '2027-12-25')).toBe('DD/MM/YYYY')
  expect(formatOfDate('05/05/2027', '2027-05-05')).toBeUndefined()
  expect(['30 February 2027', '31/02/2027', 'Room 30 in 2027'].map(looksLikeDay)).toEqual([true, true, false])
})

test('whatever is written for a field reads back as the same moment', () => {
  const formats = [...IN_DIGITS, ...IN_WORDS].filter(
    (format) => /YYYY/.test(format) && !/YYYYMM|ddd.* in /.test(format),
  )
  const day = fc.date({ min: new Date(1950, 0), max: new Date(2090, 0), noInvalidDate: true })
  const property = fc.property(day, fc.constantFrom(...formats), (date, format) => {
    const time = date.toTimeString().slice(0, 5)
    for (const spelling of spellingsOfTime(time, ''))
      expect(read(`${formatDay(date, format)} ${spelling}`)).toContain(`${isoDay(date)} ${time}`)
  })
  fc.assert(property, { seed: 7, numRuns: 300 })
})
