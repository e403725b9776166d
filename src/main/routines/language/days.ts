import { WEEKDAYS } from '../../../shared/routines/routine.ts'
import { squash } from '../../../shared/text/strings.ts'
import { soleDayIn } from '../../../shared/text/values/scan.ts'

const NUMBERS = 'one two three four five six seven eight nine ten'.split(' ')
const AMOUNT = `(\\d{1,4}|an?|${NUMBERS.join('|')}) (day|week|month|year)s?`
const WEEKDAY = WEEKDAYS.join('|').toLowerCase()
const PERIOD = '(this|last|next) (week|month|year)'
const NEAR: Record<string, number> = {
  'the day before yesterday': -2,
  'the day after tomorrow': 2,
  yesterday: -1,
  today: 0,
  tomorrow: 1,
}
const DIRECTIONS: Record<string, number> = { last: -1, this: 0, next: 1 }

/** Calendar arithmetic, because a day is not 24 hours when the clocks change. A short month gives its last day. */
function shifted(from: Date, amount: number, unit: string): Date {
  const [year, month, day] = [from.getFullYear(), from.getMonth(), from.getDate()]
  if (unit === 'day' || unit === 'week') return new Date(year, month, day + amount * (unit === 'week' ? 7 : 1))
  const target = month + amount * (unit === 'year' ? 12 : 1)
  return new Date(year, target, Math.min(day, new Date(year, target + 1, 0).getDate()))
}

/** A week starts on Monday. */
function startOf(unit: string, day: Date): Date {
  if (unit === 'week') return shifted(day, -((day.getDay() + 6) % 7), 'day')
  return new Date(day.getFullYear(), unit === 'year' ? 0 : day.getMonth(), 1)
}

function amountOf(word: string): number {
  return /^\d/.test(word) ? Number(word) : NUMBERS.indexOf(word) + 1 || 1
}

function weekdayFrom(now: Date, direction: string, name: string): Date {
  const ahead = (WEEKDAY.split('|').indexOf(name) - now.getDay() + 7) % 7
  return shifted(now, direction === 'last' ? ahead - 7 : direction === 'next' ? ahead || 7 : ahead, 'day')
}

function edgeOf(now: Date, edge: string, direction: string, unit: string): Date {
  const start = shifted(startOf(unit, now), DIRECTIONS[direction]!, unit)
  return edge === 'start' ? start : shifted(shifted(start, 1, unit), -1, 'day')
}

const PHRASES: [source: string, resolve: (now: Date, ...words: [string, string, string]) => Date][] = [
  [`(${Object.keys(NEAR).join('|')})`, (now, name) => shifted(now, NEAR[name]!, 'day')],
  [`${AMOUNT} ago`, (now, amount, unit) => shifted(now, -amountOf(amount), unit)],
  [`in ${AMOUNT}`, (now, amount, unit) => shifted(now, amountOf(amount), unit)],
  [`(?:(last|next|this) )?(${WEEKDAY})`, weekdayFrom],
  [`(?:the )?(start|end) of ${PERIOD}`, edgeOf],
  [PERIOD, (now, direction, unit) => edgeOf(now, 'start', direction, unit)],
]
const WHOLE_PHRASES = PHRASES.map(([source, resolve]) => ({ pattern: new RegExp(`^${source}$`), resolve }))
const ANY_PHRASE = new RegExp(`\\b(?:${PHRASES.map(([source]) => source).join('|')})\\b`, 'gi')

/** The day that words such as "yesterday", "3 days ago" or "end of last month" mean. */
export function relativeDay(text: string, now: Date): Date | undefined {
  for (const { pattern, resolve } of WHOLE_PHRASES) {
    const match = pattern.exec(squash(text).toLowerCase())
    if (match) return resolve(now, match[1]!, match[2]!, match[3]!)
  }
  return undefined
}

export function writtenDay(text: string): Date | undefined {
  const day = soleDayIn(text)
  return day ? new Date(`${day}T00:00`) : undefined
}

/** The relative days that a task speaks of. Those that it only implies, such as a period's ends, are not `isSaid`. */
export function daysMentioned(task: string): { phrase: string; isSaid: boolean }[] {
  const said = (task.match(ANY_PHRASE) ?? []).map((phrase) => phrase.toLowerCase())
  const isPeriod = (phrase: string): boolean => new RegExp(`^${PERIOD}$`).test(phrase)
  const spans = [...task.toLowerCase().matchAll(new RegExp(`\\b(last|past|next) ${AMOUNT}`, 'g'))].flatMap(
    ([, direction, word, unit]) => {
      // A span of days may count today, or not.
      const amounts = unit === 'day' ? [amountOf(word!), amountOf(word!) - 1] : [amountOf(word!)]
      return amounts.map((amount) => (direction === 'next' ? `in ${amount} ${unit}s` : `${amount} ${unit}s ago`))
    },
  )
  const ends = said.filter(isPeriod).flatMap((phrase) => [`start of ${phrase}`, `end of ${phrase}`])
  const implied = [...ends, 'today', ...spans, ...(spans.length > 0 ? ['yesterday'] : [])]
  return [
    ...said.filter((phrase) => !isPeriod(phrase)).map((phrase) => ({ phrase, isSaid: true })),
    ...implied.map((phrase) => ({ phrase, isSaid: false })),
  ]
}
