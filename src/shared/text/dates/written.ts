// Recognises the dates and times written in a text. A date that can be read in two ways keeps both meanings.
import { differenceInCalendarDays } from 'date-fns/differenceInCalendarDays'
import type { Convention, RecognisedValue, Recogniser } from '../values/value.ts'
import { MONTH, monthNamed } from './names.ts'

const ORDINAL = '(?:st|nd|rd|th|er|º)?'
const YEAR = '(?:19|20|21)\\d\\d'

const two = (number: number | string): string => String(number).padStart(2, '0')

/** `orders` are the pairs of month and day that the text may mean. Those that are in no calendar are dropped. */
function date(written: string | undefined, ...orders: [month: number, day: number][]): RecognisedValue | undefined {
  const year = written?.length === 2 ? `20${written}` : written
  const days = orders
    .filter(
      ([month, day]) => day < 32 && new Date(Date.UTC(+(year ?? 2000), month - 1, day)).getUTCMonth() === month - 1,
    )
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
  // Without am or pm, 3:00 may also stand for 3:00 pm, so the hour on a 12-hour dial is a key too.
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
      `(?<!\\p{L})(${MONTH})\\.? (\\d\\d?)${ORDINAL}(?![:.,]?\\d|\\p{L})(?:,? (${YEAR})(?!\\d))?`,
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
    pattern: new RegExp(`(?<!\\p{L})(${MONTH})\\.?,? (${YEAR})(?!\\d)`, 'giu'),
    read: ([, name, year]) => ({
      kind: 'date',
      keys: [`date:${year}-${two(monthNamed(name!, true)!)}`],
      implies: [`number:${year}`],
    }),
  },
  {
    pattern:
      /(?<![\w:.])(\d\d?)(?::([0-5]\d)(?::([0-5]\d)(?:\.\d+)?)?Z?|(?= ?[ap]\.?m\b))(?: ?([ap])(?:m\b|\.m\.))?(?![\d:]?\d)/gi,
    read: time,
  },
]

/** The day that a date's key names, at local midnight. `year` is used if the key has none. */
export function dayOfKey(key = '', year?: number): Date | undefined {
  const [, written = year, rest] = /^date:(?:(\d{4})|-)(-\d\d-\d\d)$/.exec(key) ?? []
  return written && rest ? new Date(`${written}${rest}T00:00`) : undefined
}

/** The day that a date's key names. A date without a year is taken in the year that puts it nearest to today. */
export function dayNear(key: string | undefined, today: Date): Date | undefined {
  const distance = (day: Date): number => Math.abs(differenceInCalendarDays(day, today))
  const days = [0, -1, 1].flatMap((years) => dayOfKey(key, today.getFullYear() + years) ?? [])
  return days.toSorted((a, b) => distance(a) - distance(b))[0]
}
