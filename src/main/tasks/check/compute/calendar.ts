// Explains the dates and numbers of days in an answer that no page shows, but that follow from the calendar.
import { addDays } from 'date-fns/addDays'
import { differenceInCalendarDays } from 'date-fns/differenceInCalendarDays'
import { startOfDay } from 'date-fns/startOfDay'
import { isoDay } from '../../../../shared/text/dates/formats.ts'
import { dayOfKey } from '../../../../shared/text/dates/written.ts'
import type { Value } from '../../../../shared/text/values/value.ts'
import type { Claim } from '../claims.ts'
import type { Formula } from './formulas.ts'
import type { SeenLine } from '../views.ts'

const NAMED_DAYS = { yesterday: -1, today: 0, tomorrow: 1 }
const DAYS_IN: Record<string, number> = { day: 1, week: 7 }

function isDay({ keys }: Value, day: Date): boolean {
  const iso = isoDay(day)
  return keys.includes(`date:${iso}`) || keys.includes(`date:--${iso.slice(5)}`)
}

/** The day that a value names. A date without a year is taken in the year that puts it nearest to today. */
function dayNear({ keys: [key] }: Value, today: Date): Date | undefined {
  const distance = (day: Date): number => Math.abs(differenceInCalendarDays(day, today))
  const days = [0, -1, 1].flatMap((years) => dayOfKey(key, today.getFullYear() + years) ?? [])
  return days.toSorted((a, b) => distance(a) - distance(b))[0]
}

/** The length of a span such as "2 weeks", if it is a whole and plausible number of days. */
function daysIn({ number, unit }: Value): number | undefined {
  const days = number! * DAYS_IN[unit!]!
  return Number.isInteger(days) && Math.abs(number!) < 10_000 ? days : undefined
}

/** The working, if the text has a word such as "yesterday" that means the target. */
function namedDay(target: Value, text: string, today: Date): string | undefined {
  const named = Object.entries(NAMED_DAYS).find(
    ([name, days]) => text.toLowerCase().includes(name) && isDay(target, addDays(today, days)),
  )
  return named && `“${named[0]}”, on ${isoDay(today)}`
}

/** The working, if a line gives this date as "yesterday", as "3 days ago" or without its year. */
function dateOnLine(target: Value, { cells, view }: SeenLine): string | undefined {
  const today = startOfDay(view.step.startedAt)
  for (const { text, values } of cells) {
    const named = /day|morrow/i.test(text) && namedDay(target, text, today)
    if (named) return named
    for (const value of values) {
      const days = text.startsWith(' ago', value.end) ? daysIn(value) : undefined
      if (days !== undefined && isDay(target, addDays(today, -days))) return `“${value.text} ago”, on ${isoDay(today)}`
      const isSameButForYear = value.kind === 'date' && target.implies?.includes(value.keys[0]!)
      const day = isSameButForYear && dayNear(value, today)
      if (day && isDay(target, day)) return `“${value.text}”, in the year nearest to ${isoDay(today)}`
    }
  }
  return undefined
}

/** The working of a date that follows from today, or from another date and a number of days. */
export function dateFrom(target: Value, operands: Value[], words: string, today: Date): string | undefined {
  const starts = startsIn(operands, today)
  for (const span of operands.filter((value) => Number.isInteger(value.number) && daysIn(value) !== undefined))
    for (const { day, text } of starts)
      for (const sign of [1, -1])
        if (isDay(target, addDays(day, sign * daysIn(span)!))) return `${text} ${sign > 0 ? '+' : '−'} ${span.text}`
  return namedDay(target, words, today)
}

/** The days that a calculation may start from, which are the first two dates among the operands and today. */
function startsIn(operands: Value[], today: Date): { day: Date; text: string }[] {
  const dates = operands.flatMap((value) => {
    const day = value.kind === 'date' && dayNear(value, today)
    return day ? { day, text: value.text } : []
  })
  return [...dates.slice(0, 2), { day: today, text: `today (${isoDay(today)})` }]
}

/** The days between the nearest dates, and between them and today. */
export function daysBetween(operands: Value[], today: Date): Formula[] {
  const starts = startsIn(operands, today)
  return starts.flatMap((a, index) =>
    starts.slice(index + 1).map((b): Formula => {
      const [from, to] = a.day < b.day ? [a, b] : [b, a]
      const result = differenceInCalendarDays(to.day, from.day)
      return { operation: 'count', result, unit: 'day', working: `The days from ${from.text} to ${to.text}` }
    }),
  )
}

/** Marks a date as computed if one of `lines` implies it. */
export function inferDate(claim: Claim, lines: SeenLine[]): boolean {
  for (const line of lines) {
    const note = dateOnLine(claim.values[0]!, line)
    if (!note) continue
    Object.assign(claim, { verdict: 'computed', note, sighting: { line, column: 0 } })
    return true
  }
  return false
}
