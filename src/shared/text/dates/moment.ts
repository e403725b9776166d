// Reads a text that is nothing but a date, a time or both, and writes one in the way that a field wants it.
import { squash } from '../strings.ts'
import { scan } from '../values/scan.ts'
import { formatDay, IN_DIGITS, IN_WORDS, isoDay } from './formats.ts'
import { monthNamed, WEEKDAYS } from './names.ts'
import { relativeDay } from './relative.ts'

export interface Moment {
  /** YYYY-MM-DD, or YYYY-MM for a whole month. */
  date?: string
  /** HH:MM on the 24-hour clock, with :SS unless that is zero. */
  time?: string
}

const LONGEST = 60
const FILLERS = new RegExp(
  `\\b(?:at|on|the|um|${WEEKDAYS.map((name) => `${name}|${name.slice(0, 3)}`).join('|')})\\b|[\\s,.]|à`,
  'gi',
)
const DATE_HINT = /(?<!\p{L})([dmytjag]{1,4})([-/.] ?)([dmtjg]{1,3})\2([dmytjag]{1,4})(?!\p{L})/iu

function withPlainTimes(text: string): string {
  return squash(text.replace(/\p{Cf}/gu, ''))
    .replace(/\b(?:12 )?(?:noon|midday)\b/i, '12:00')
    .replace(/\b(?:12 )?midnight\b/i, '0:00')
    .replace(/(?<=^| )(\d\d?)[h.](\d\d)(?= ?[ap]\.?m|$| Uhr$)(?: Uhr)?/i, '$1:$2')
}

/** Every moment that the text can mean: none if it is something else, and two if it is like 03/04/2027. */
export function readMoments(text: string, now: Date = new Date()): Moment[] {
  if (text.length > LONGEST) return []
  const plain = withPlainTimes(text)
  const values = scan(plain)
  const [clock, ...otherClocks] = values.filter(({ kind }) => kind === 'time')
  const [day, ...otherDays] = values.filter(({ kind }) => kind === 'date')
  if (otherClocks.length + otherDays.length > 0) return []
  const time = clock?.keys[0]!.replace(/^time:(\d+)/, (_, hour: string) => String(Number(hour) % 24).padStart(2, '0'))
  const rest = [clock, day].reduce((left, value) => (value ? left.replace(value.text, '') : left), plain)

  const relative = day ? undefined : relativeDay(rest.replace(/\bat\b|,/gi, ''), now)
  if (relative) return [{ date: isoDay(relative), time }]
  if (rest.replace(FILLERS, '')) return []
  if (!day) return time ? [{ time }] : []
  return day.keys.flatMap((key) => (key.startsWith('date:-') ? [] : { date: key.slice('date:'.length), time }))
}

/** Whether the text is written as one day, although no calendar may have it, as with 30 February 2027. */
export function looksLikeDay(text: string): boolean {
  if (/^\s*\d{1,4}([-/.])\d\d?\1\d{1,4}\s*$/.test(text)) return true
  const words = text.match(/\p{L}{3,}/gu) ?? []
  return /^\D*\d\d?\D+\d{4}\s*$/.test(text) && words.some((word) => monthNamed(word, true) !== undefined)
}

/** Whether a field that shows `shown` holds `wanted`. It may add a part that was not given, such as a time. */
export function holdsMoment(shown: Moment, wanted: Moment): boolean {
  return (!wanted.date || shown.date === wanted.date) && (!wanted.time || shown.time === wanted.time)
}

export function dayOf(date: string): Date {
  return new Date(`${date.length === 'YYYY-MM'.length ? `${date}-01` : date}T00:00`)
}

/** The format that a hint such as "dd/mm/yyyy", "TT.MM.JJJJ" or "jj/mm/aaaa" states. */
export function formatInHint(hint: string): string | undefined {
  const [, first, mark, second, third] = DATE_HINT.exec(hint.toUpperCase()) ?? []
  if (!first) return undefined
  const parts = [first, second!, third!]
  const yearAt = /^Y|^.{4}$/.test(first) ? 0 : 2
  const letters = parts.map((part, at) => (at === yearAt ? 'Y' : part[0] === 'M' ? 'M' : 'D'))
  if (new Set(letters).size < 3) return undefined
  return parts.map((part, at) => letters[at]!.repeat(at === yearAt && part.length !== 2 ? 4 : part.length)).join(mark)
}

/** The format in which a text writes the date. */
export function formatOfDate(text: string, date: string): string | undefined {
  const formats = [...IN_DIGITS, ...IN_WORDS].filter((format) => format.includes('Y'))
  const written = formats.map((format) => ({ format, day: formatDay(dayOf(date), format) }))
  const fitting = written.filter(({ day }) => text === day || text.startsWith(`${day} `) || text.startsWith(`${day},`))
  // In 05/05/2027 nothing tells the day from the month.
  const isTied = fitting.some(({ format }) => format[0] !== fitting[0]!.format[0])
  return isTied ? undefined : fitting[0]?.format
}

/** The ways in which fields commonly write a time, the likeliest first. `sample` is the field's hint or its value. */
export function spellingsOfTime(time: string, sample: string): string[] {
  const [hour, minute, second = '00'] = time.split(':') as [string, string, string?]
  const onDial = String(Number(hour) % 12 || 12)
  const half = Number(hour) < 12 ? 'AM' : 'PM'
  const ends = time.length > 5 ? [`:${second}`] : /\w:\w\w:\w/.test(sample) ? [':00', ''] : ['', ':00']
  const full = ends.map((end) => `${hour}:${minute}${end}`)
  const halved = ends.flatMap((end) => [
    `${onDial.padStart(2, '0')}:${minute}${end} ${half}`,
    `${onDial}:${minute}${end} ${half.toLowerCase()}`,
  ])
  return /:\w\w ?([ap]m|aa?)\b/i.test(sample) ? [...halved, ...full] : [...full, ...halved]
}
