// Writes a day in a format of the routine language, such as "DD/MM/YYYY" or "D. MMMM YYYY in German".
import { formatISO } from 'date-fns/formatISO'
import { nth } from '../strings.ts'
import { nameIn } from './names.ts'

const LANGUAGES: Record<string, { locale: string; formats: string }> = {
  English: {
    locale: 'en-US',
    formats:
      'dddd, MMMM D, YYYY|dddd, MMMM Do, YYYY|dddd, D MMMM YYYY|dddd D MMMM YYYY|MMMM D, YYYY|MMMM Do, YYYY|' +
      'MMMM D YYYY|D MMMM YYYY|DD MMMM YYYY|Do MMMM YYYY|ddd, MMM D, YYYY|ddd MMM DD YYYY|MMM D, YYYY|MMM DD, YYYY|' +
      'D MMM YYYY|DD MMM YYYY|DD-MMM-YYYY|DD-MMM-YY|MMMM D|D MMMM|MMM D|D MMM',
  },
  German: { locale: 'de', formats: 'dddd, D. MMMM YYYY|D. MMMM YYYY' },
  French: { locale: 'fr', formats: 'dddd D MMMM YYYY|D MMMM YYYY' },
  Spanish: { locale: 'es', formats: 'D de MMMM de YYYY' },
  Portuguese: { locale: 'pt', formats: 'D de MMMM de YYYY' },
  Italian: { locale: 'it', formats: 'D MMMM YYYY' },
  Dutch: { locale: 'nl', formats: 'D MMMM YYYY' },
  Polish: { locale: 'pl', formats: 'D MMMM YYYY' },
}
const PARTS = /YYYY|YY|MMMM|MMM|MM|M|Do|DD|D|dddd|ddd/g

// These are the formats in which pages commonly write a day.
export const IN_DIGITS = [
  'YYYY-MM-DD',
  'YYYY/MM/DD',
  'YYYY.MM.DD',
  'YYYYMMDD',
  'YYYY/M/D',
  'YYYY-M-D',
  'YYYY年M月D日',
].concat(
  ['DD/MM/', 'MM/DD/', 'D/M/', 'M/D/', 'DD-MM-', 'MM-DD-', 'D-M-', 'M-D-', 'DD.MM.', 'D.M.'].flatMap((start) => [
    `${start}YYYY`,
    `${start}YY`,
  ]),
)
export const IN_WORDS = Object.entries(LANGUAGES).flatMap(([name, { formats }]) =>
  formats.split('|').map((format) => (name === 'English' ? format : `${format} in ${name}`)),
)
export const OF_MONTHS = ['MMMM YYYY', 'MMM YYYY', 'YYYY-MM', 'MM/YYYY', 'MMMM']

function split(format: string): { layout: string; language: string } {
  const [, written, language = 'English'] = /^(.*?)(?: in (\p{L}+))?$/u.exec(format)!
  // Pages write their hint as dd/mm/yyyy.
  const layout = /^(?!.*ddd)[dmy\W]+$/i.test(written!) ? written!.toUpperCase() : written!
  return { layout, language }
}

export function formatProblem(format: string): string | undefined {
  if (format.includes(' or ')) return `The page's order of day and month is not known. Keep one of ${format}.`
  const { layout, language } = split(format)
  if (!Object.hasOwn(LANGUAGES, language)) return `Dates can be written in ${Object.keys(LANGUAGES).join(', ')}.`
  const isSound =
    layout.match(PARTS) && !/[A-Za-z]/.test(layout.replace(PARTS, '').replace(/\bde\b|T(?=\d)|(?<=\d)Z/g, ''))
  return isSound ? undefined : `"${format}" is not a date format. Write one such as DD/MM/YYYY or MMMM D, YYYY.`
}

export function formatDay(day: Date, format: string): string {
  const { layout, language } = split(format)
  const [date, month, year] = [day.getDate(), day.getMonth() + 1, String(day.getFullYear())]
  const padded = (number: number): string => String(number).padStart(2, '0')
  const digits = { YYYY: year, YY: year.slice(2), MM: padded(month), M: month, DD: padded(date), D: date }
  return layout.replace(PARTS, (part) => {
    if (part === 'Do') return nth(date)
    if (part in digits) return String(digits[part as keyof typeof digits])
    return nameIn(
      LANGUAGES[language]!.locale,
      part[0] === 'd' ? 'weekday' : 'month',
      part.length === 4 ? 'long' : 'short',
      day,
    )
  })
}

/** The day as YYYY-MM-DD, by the local calendar. */
export function isoDay(day: Date): string {
  return formatISO(day, { representation: 'date' })
}
