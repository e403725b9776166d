import { nth } from '../../../shared/text/strings.ts'
import { conventionOf } from '../../../shared/text/values/scan.ts'
import { indexOfWords } from '../../../shared/text/words.ts'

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
const IN_DIGITS = ['YYYY-MM-DD', 'YYYY/MM/DD', 'YYYY.MM.DD', 'YYYYMMDD', 'YYYY/M/D', 'YYYY-M-D', 'YYYY年M月D日'].concat(
  ['DD/MM/', 'MM/DD/', 'D/M/', 'M/D/', 'DD-MM-', 'MM-DD-', 'D-M-', 'M-D-', 'DD.MM.', 'D.M.'].flatMap((start) => [
    `${start}YYYY`,
    `${start}YY`,
  ]),
)
const IN_WORDS = Object.entries(LANGUAGES).flatMap(([name, { formats }]) =>
  formats.split('|').map((format) => (name === 'English' ? format : `${format} in ${name}`)),
)
const OF_MONTHS = ['MMMM YYYY', 'MMM YYYY', 'YYYY-MM', 'MM/YYYY', 'MMMM']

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

// Making one takes a millisecond.
const formatters = new Map<string, Intl.DateTimeFormat>()

function nameIn(language: string, part: string, day: Date): string {
  const type = part.startsWith('d') ? 'weekday' : 'month'
  // With a day beside it, a month's name takes the case that it has in a date.
  const options = { day: 'numeric', timeZone: 'UTC', [type]: part.length === 4 ? 'long' : 'short' } as const
  const formatter = formatters.get(language + part) ?? new Intl.DateTimeFormat(LANGUAGES[language]!.locale, options)
  formatters.set(language + part, formatter)
  const parts = formatter.formatToParts(Date.UTC(day.getFullYear(), day.getMonth(), day.getDate()))
  return parts.find((each) => each.type === type)!.value
}

export function formatDay(day: Date, format: string): string {
  const { layout, language } = split(format)
  const [date, month, year] = [day.getDate(), day.getMonth() + 1, String(day.getFullYear())]
  const padded = (number: number): string => String(number).padStart(2, '0')
  const digits = { YYYY: year, YY: year.slice(2), MM: padded(month), M: month, DD: padded(date), D: date }
  return layout.replace(PARTS, (part) => {
    if (part === 'Do') return nth(date)
    if (part in digits) return String(digits[part as keyof typeof digits])
    return nameIn(language, part, day)
  })
}

/** Whether the page writes the day first, going by a hint such as dd/mm/yyyy or by the dates that it shows. */
function leadingPart(page: string): 'D' | 'M' | undefined {
  const hint = /(?<![/-])\b(?:(dd)[/-]mm|mm[/-]dd)\b/i.exec(page)
  const dayFirst = hint ? hint[1] !== undefined : conventionOf(page).dayFirst
  return dayFirst === undefined ? undefined : dayFirst ? 'D' : 'M'
}

export interface Spelling {
  text: string
  /** Two formats joined by "or" when day and month are equal and nothing tells which comes first. */
  format: string
}

/** How `text` spells the day, if it does. `reach` says how much of the date must be there. */
export function spellingIn(
  text: string,
  day: Date,
  reach: 'year' | 'day' | 'month',
  page: string,
): Spelling | undefined {
  const formats = [...IN_DIGITS, ...(/\p{L}{3}/u.test(text) && /\d/.test(text) ? IN_WORDS : [])]
  const found = [...formats, ...(reach === 'month' ? OF_MONTHS : [])]
    .filter((format) => reach !== 'year' || format.includes('Y'))
    .map((format) => ({ format, text: formatDay(day, format) }))
    .filter((each) => indexOfWords(text.replace(/(?<=\d)T(?=\d)/g, ' '), each.text) >= 0)
    .toSorted((a, b) => b.text.length - a.text.length)
  const [first] = found
  if (!first) return undefined
  const rival = found.find((each) => each.text === first.text && each.format[0] !== first.format[0])
  if (!rival) return first
  const leading = leadingPart(page)
  return (
    [first, rival].find(({ format }) => format[0] === leading) ?? {
      ...first,
      format: `${first.format} or ${rival.format}`,
    }
  )
}
