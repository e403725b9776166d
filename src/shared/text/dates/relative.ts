// Reads days that are given in words, such as "yesterday" or "end of last month", by the local calendar.
import { add } from 'date-fns/add'
import { addDays } from 'date-fns/addDays'
import { startOfDay } from 'date-fns/startOfDay'
import { startOfISOWeek } from 'date-fns/startOfISOWeek'
import { startOfMonth } from 'date-fns/startOfMonth'
import { startOfYear } from 'date-fns/startOfYear'
import { squash } from '../strings.ts'
import { soleDayIn } from '../values/scan.ts'
import { WEEKDAYS } from './names.ts'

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
const START_OF: Record<string, (day: Date) => Date> = { week: startOfISOWeek, month: startOfMonth, year: startOfYear }

const shifted = (from: Date, amount: number, unit: string): Date => add(from, { [`${unit}s`]: amount })

/** The number from one to ten that a word spells. */
export function numberNamed(word: string): number | undefined {
  return NUMBERS.indexOf(word) + 1 || undefined
}

function amountOf(word: string): number {
  return /^\d/.test(word) ? Number(word) : (numberNamed(word) ?? 1)
}

function weekdayFrom(now: Date, direction: string, name: string): Date {
  const ahead = (WEEKDAY.split('|').indexOf(name) - now.getDay() + 7) % 7
  return addDays(now, direction === 'last' ? ahead - 7 : direction === 'next' ? ahead || 7 : ahead)
}

function edgeOf(now: Date, edge: string, direction: string, unit: string): Date {
  const start = shifted(START_OF[unit]!(now), DIRECTIONS[direction]!, unit)
  return edge === 'start' ? start : addDays(shifted(start, 1, unit), -1)
}

const PHRASES: [source: string, resolve: (now: Date, ...words: [string, string, string]) => Date][] = [
  [`(${Object.keys(NEAR).join('|')})`, (now, name) => addDays(now, NEAR[name]!)],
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
    if (match) return startOfDay(resolve(startOfDay(now), match[1]!, match[2]!, match[3]!))
  }
  return undefined
}

/** The day that a text gives, in words or as a date that can be read in only one way. */
export function readDay(text: string, now: Date): Date | undefined {
  const written = soleDayIn(text)
  return relativeDay(text, now) ?? (written ? new Date(`${written}T00:00`) : undefined)
}

/** The relative days that a task speaks of. `isSaid` is false for one that is only implied, such as a period's end. */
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
