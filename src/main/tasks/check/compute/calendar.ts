// Reads a page's "yesterday", "3 days ago" and "Mar 19" as the whole dates that an answer gives for them.
import { addDays } from 'date-fns/addDays'
import { startOfDay } from 'date-fns/startOfDay'
import { isoDay } from '../../../../shared/text/dates/formats.ts'
import { dayNear } from '../../../../shared/text/dates/written.ts'
import type { Value } from '../../../../shared/text/values/value.ts'
import type { Claim } from '../claims.ts'
import type { SeenLine } from '../views.ts'

const NAMED_DAYS = { yesterday: -1, today: 0, tomorrow: 1 }
const DAYS_IN: Record<string, number> = { day: 1, week: 7 }

export function isDay({ keys }: Value, iso: string): boolean {
  return keys.includes(`date:${iso}`) || keys.includes(`date:--${iso.slice(5)}`)
}

/** The length of a span such as "2 weeks", if it is a whole and plausible number of days. */
function daysIn({ number, unit }: Value): number | undefined {
  const days = number! * DAYS_IN[unit!]!
  return Number.isInteger(days) && Math.abs(number!) < 10_000 ? days : undefined
}

/** The working, if the text has a word such as "yesterday" that means the target. */
export function namedDay(target: Value, text: string, today: Date): string | undefined {
  const named = Object.entries(NAMED_DAYS).find(
    ([name, days]) => text.toLowerCase().includes(name) && isDay(target, isoDay(addDays(today, days))),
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
      if (days !== undefined && isDay(target, isoDay(addDays(today, -days))))
        return `“${value.text} ago”, on ${isoDay(today)}`
      const isSameButForYear = value.kind === 'date' && target.implies?.includes(value.keys[0]!)
      const day = isSameButForYear && dayNear(value.keys[0], today)
      if (day && isDay(target, isoDay(day))) return `“${value.text}”, in the year nearest to ${isoDay(today)}`
    }
  }
  return undefined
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
