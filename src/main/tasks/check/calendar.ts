import { dayOf, isoDay } from '../../../shared/text/values/dates.ts'
import type { Value } from '../../../shared/text/values/value.ts'
import type { Claim } from './claims.ts'
import type { Formula } from './formulas.ts'
import type { SeenLine } from './shown.ts'

const NAMED_DAYS = { yesterday: -1, today: 0, tomorrow: 1 }
const DAYS_IN: Record<string, number> = { day: 1, week: 7 }

/** The day on the user's own calendar. */
export function localDay(time: number): number {
  return dayOf(`date:${new Date(time).toLocaleDateString('sv')}`)!
}

function isDay({ keys }: Value, day: number): boolean {
  return keys.includes(`date:${isoDay(day)}`) || keys.includes(`date:--${isoDay(day).slice(5)}`)
}

/** A date without a year is the nearest one. */
function dayNear({ keys: [key] }: Value, today: number): number | undefined {
  if (!key?.startsWith('date:--')) return dayOf(key)
  const year = Number(isoDay(today).slice(0, 4))
  const days = [year, year - 1, year + 1].map((each) => dayOf(`date:${each}${key.slice(6)}`)!)
  return days.toSorted((a, b) => Math.abs(a - today) - Math.abs(b - today))[0]
}

function namedDay(target: Value, text: string, today: number): string | undefined {
  const [word] =
    Object.entries(NAMED_DAYS).find(([name, by]) => isDay(target, today + by) && text.toLowerCase().includes(name)) ??
    []
  return word && `“${word}”, on ${isoDay(today)}`
}

/** The working, if a line gives this date as "yesterday", as "3 days ago" or without its year. */
function dateOnLine(target: Value, { cells, view }: SeenLine): string | undefined {
  const today = localDay(view.step.startedAt)
  for (const { text, values } of cells) {
    const named = /day|morrow/i.test(text) && namedDay(target, text, today)
    if (named) return named
    for (const value of values) {
      const days = text.startsWith(' ago', value.end) ? value.number! * DAYS_IN[value.unit!]! : NaN
      if (Number.isInteger(days) && days < 10_000 && isDay(target, today - days))
        return `“${value.text} ago”, on ${isoDay(today)}`
      if (value.keys[0]?.startsWith('date:--') && target.keys.includes(`date:${isoDay(dayNear(value, today) || 0)}`))
        return `“${value.text}”, in the year nearest to ${isoDay(today)}`
    }
  }
  return undefined
}

/** The working of a date that follows from today, or from another date and a number of days. */
export function dateFrom(target: Value, operands: Value[], words: string, today: number): string | undefined {
  const starts = startsIn(operands, today)
  for (const span of operands.filter(
    ({ unit, number }) => unit && unit in DAYS_IN && Number.isInteger(number) && Math.abs(number!) < 10_000,
  )) {
    for (const { day, text } of starts)
      for (const sign of [1, -1])
        if (isDay(target, day + sign * span.number! * DAYS_IN[span.unit!]!))
          return `${text} ${sign > 0 ? '+' : '−'} ${span.text}`
  }
  return namedDay(target, words, today)
}

function startsIn(operands: Value[], today: number): { day: number; text: string }[] {
  const dates = operands.flatMap((value) => {
    const day = value.kind === 'date' ? dayNear(value, today) : undefined
    return day ? { day, text: value.text } : []
  })
  return [...dates.slice(0, 2), { day: today, text: `today (${isoDay(today)})` }]
}

/** The days between the nearest dates, and between them and today. */
export function daysBetween(operands: Value[], today: number): Formula[] {
  const starts = startsIn(operands, today)
  return starts.flatMap((a, index) =>
    starts.slice(index + 1).map((b): Formula => {
      const [from, to] = a.day < b.day ? [a, b] : [b, a]
      return {
        operation: 'count',
        result: to.day - from.day,
        unit: 'day',
        working: `The days from ${from.text} to ${to.text}`,
      }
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
