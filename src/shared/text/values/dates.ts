import type { Convention, RecognisedValue, Recogniser } from './value.ts'

const LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl', 'sv', 'da', 'nb', 'pl', 'cs', 'ru', 'uk', 'tr']
const ENGLISH =
  'jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?'
const ORDINAL = '(?:st|nd|rd|th|er|º)?'
const YEAR = '(?:19|20|21)\\d\\d'
const DAY_MS = 86_400_000

const englishMonth = (name: string): number =>
  'janfebmaraprmayjunjulaugsepoctnovdec'.indexOf(name.slice(0, 3).toLowerCase()) / 3 + 1

let foreignMonths: Map<string, number> | undefined

function namesOfMonths(language: string, month: 'long' | 'short'): [string, number][] {
  const format = new Intl.DateTimeFormat(language, { month, day: 'numeric', timeZone: 'UTC' })
  return Array.from({ length: 12 }, (_, index) => {
    const { value } = format.formatToParts(Date.UTC(2000, index, 1)).find(({ type }) => type === 'month')!
    return [value.toLowerCase().replace('.', ''), index + 1]
  })
}

function monthNamed(name: string, hasYear: boolean): number | undefined {
  if (new RegExp(`^(?:${ENGLISH})$`, 'i').test(name)) return name === 'may' && !hasYear ? undefined : englishMonth(name)
  // Without a year, "3 set" and "2 ago" are more likely English.
  if (name.length < (hasYear ? 3 : 4) && !/^mai$/i.test(name)) return undefined
  foreignMonths ??= new Map(
    LANGUAGES.flatMap((language) => [...namesOfMonths(language, 'short'), ...namesOfMonths(language, 'long')]),
  )
  return foreignMonths.get(name.toLowerCase())
}

const two = (number: number | string): string => String(number).padStart(2, '0')

/** `orders` are the pairs of month and day that the text may mean. */
function date(written: string | undefined, ...orders: [month: number, day: number][]): RecognisedValue | undefined {
  const year = written?.length === 2 ? `20${written}` : written
  const days = orders
    .filter(([month, day]) => month <= 12 && new Date(Date.UTC(+(year ?? 2000), month - 1, day)).getUTCDate() === day)
    .filter(([month]) => month > 0)
    .map(([month, day]) => `${two(month)}-${two(day)}`)
  if (days.length === 0) return undefined
  const keys = [...new Set(days)].map((day) => `date:${year ?? '-'}-${day}`)
  const coarser = (day: string): string[] => [`date:--${day}`, `date:${year}-${day.slice(0, 2)}`, `number:${year}`]
  return { kind: 'date', keys, implies: year ? days.flatMap(coarser) : undefined }
}

function numericDate([, a, mark, b, year]: RegExpExecArray, { dayFirst }: Convention): RecognisedValue | undefined {
  // 1.2.24 is a version.
  if (mark === '.' && year!.length === 2 && (a!.length < 2 || b!.length < 2)) return undefined
  const monthFirst: [number, number] = [+a!, +b!]
  const swapped: [number, number] = [+b!, +a!]
  const isDayFirst = mark === '.' || dayFirst
  if (isDayFirst === undefined) return date(year, monthFirst, swapped)
  return date(year, isDayFirst ? swapped : monthFirst) ?? date(year, monthFirst, swapped)
}

function time([, hours, minutes = '00', seconds, half]: RegExpExecArray): RecognisedValue | undefined {
  if (+hours! > (half ? 12 : 24)) return undefined
  const hour = half ? (+hours! % 12) + (/p/i.test(half) ? 12 : 0) : +hours!
  const toMinute = `time:${hour}:${minutes}`
  const onDial = `dial:${+hours!}:${minutes}`
  const key = seconds && seconds !== '00' ? `${toMinute}:${seconds}` : toMinute
  return {
    kind: 'time',
    keys: half || seconds ? [key] : [key, onDial],
    implies: half ? [toMinute, onDial] : [toMinute],
  }
}

export const DATES: Recogniser[] = [
  {
    pattern: new RegExp(
      `(?<![\\w./-])(${YEAR})(?:([-/.])|年|년 ?)(\\d\\d?)(?:\\2|月|월 ?)(\\d\\d?)(?:日|일|T|(?![-_]?\\w))`,
      'g',
    ),
    read: ([, year, , month, day]) => date(year, [+month!, +day!]),
  },
  {
    pattern: new RegExp(`(?<![\\w./-])(\\d\\d?)([-/.])(\\d\\d?)\\2(${YEAR}|\\d\\d)(?![-/.]?\\w)`, 'g'),
    read: numericDate,
  },
  {
    pattern: new RegExp(
      `(?<!\\p{L})(${ENGLISH})\\.? (\\d\\d?)${ORDINAL}(?![:.,]?\\d|\\p{L})(?:,? (${YEAR})(?!\\d))?`,
      'giu',
    ),
    read({ 1: name, 2: day, 3: year, index, input }) {
      // In "3 May 26" the day has already been given.
      if (!year && /(?<![\d:.])\d\d? $/.test(input.slice(Math.max(0, index - 4), index))) return undefined
      const month = monthNamed(name!, !!year)
      return month ? date(year, [month, +day!]) : undefined
    },
  },
  {
    pattern: new RegExp(
      `(?<![\\w.,:])(\\d\\d?)${ORDINAL}\\.?[ -](?:of |de )?(\\p{L}{3,12})(?!\\p{L})(?:\\.?,?[ -](?:de )?(${YEAR})(?!\\d)|-(\\d\\d)(?!\\d))?`,
      'gu',
    ),
    read([, day, name, longYear, shortYear]) {
      const year = longYear ?? shortYear
      const month = monthNamed(name!, !!year)
      return month ? date(year, [month, +day!]) : undefined
    },
  },
  {
    pattern: new RegExp(`(?<!\\p{L})(${ENGLISH})\\.?,? (${YEAR})(?!\\d)`, 'giu'),
    read: ([, name, year]) => ({
      kind: 'date',
      keys: [`date:${year}-${two(englishMonth(name!))}`],
      implies: [`number:${year}`],
    }),
  },
  {
    pattern:
      /(?<![\w:.])(\d\d?)(?::([0-5]\d)(?::([0-5]\d)(?:\.\d+)?)?Z?|(?= ?[ap]\.?m\b))(?: ?([ap])(?:m\b|\.m\.))?(?![\d:]?\d)/gi,
    read: time,
  },
]

/** Days since 1970, for the key of a whole date. */
export function dayOf(key: string | undefined): number | undefined {
  return key && /^date:\d{4}-\d\d-\d\d$/.test(key) ? Date.parse(key.slice(5)) / DAY_MS : undefined
}

export function isoDay(day: number): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10)
}
