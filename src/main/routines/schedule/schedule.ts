import { Cron } from 'croner'
import type { Schedule } from '../../../shared/routines/routine.ts'

const HOUR_MS = 3_600_000

function patternOf({ every, time, weekday }: Schedule, day: number): string {
  const [hour, minute] = time.split(':').map(Number)
  return `${minute} ${hour} ${every === 'month' ? day : '*'} * ${every === 'week' ? weekday : '*'}`
}

/** The first time after `after` that the schedule names, by this computer's clock as it is set now. */
export function nextRun(schedule: Schedule, after: number): number {
  const { every, day, time } = schedule
  if (every === 'hour' || every === 'quarter hour') {
    const period = every === 'hour' ? HOUR_MS : HOUR_MS / 4
    // Real hours are counted, so that none is lost or doubled when the clocks change.
    const offset = (Number(time.slice(3)) + new Date(after).getTimezoneOffset()) * 60_000
    return (Math.floor((after - offset) / period) + 1) * period + offset
  }
  const next = (pattern: string, from: number): number => new Cron(pattern).nextRun(new Date(from))!.getTime()
  const following = (pattern: string): number => {
    // In the hour that the clocks repeat, the time that comes next on the dial may have passed already.
    const first = next(pattern, after)
    return first > after ? first : next(pattern, after + 2 * HOUR_MS)
  }
  const named = following(patternOf(schedule, day))
  return every === 'month' && day > 28 ? Math.min(named, lastOfShortMonth(schedule, after)) : named
}

/** The next run that falls on a month's last day, because that month is too short for the schedule's day. */
function lastOfShortMonth({ time, day }: Schedule, after: number): number {
  const [hour, minute] = time.split(':').map(Number)
  const ends = new Cron(`${minute} ${hour} L * *`).nextRuns(2, new Date(after))
  return ends.find((end) => end.getDate() < day && end.getTime() > after)?.getTime() ?? Infinity
}

/**
 * When the schedule is next due, given when it was last served. However many times were missed, that is one run. A
 * clock that was far ahead when it was served does not hold it up.
 */
export function dueAt(schedule: Schedule, servedAt: number, now: number): number {
  const soonest = nextRun(schedule, now)
  return servedAt >= nextRun(schedule, soonest) ? soonest : nextRun(schedule, servedAt)
}
