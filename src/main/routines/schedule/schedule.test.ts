import fc from 'fast-check'
import { afterEach, expect, test, vi } from 'vitest'
import type { Routine, Schedule } from '../../../shared/routines/routine.ts'
import { nextRun } from './schedule.ts'
import { Scheduler } from './scheduler.ts'

const [HOUR, DAY] = [3_600_000, 86_400_000]
const every = (period: Schedule['every'], time: string, more = {}): Schedule => ({
  every: period,
  time,
  weekday: 1,
  day: 1,
  ...more,
})

function runsOf(schedule: Schedule, from: string, amount: number): string[] {
  let time = new Date(from).getTime()
  return Array.from({ length: amount }, () =>
    new Date((time = nextRun(schedule, time))).toLocaleString('sv').slice(0, 16),
  )
}

afterEach(() => {
  vi.unstubAllEnvs()
  vi.useRealTimers()
})

test('a month that is too short uses its last day', () => {
  const days = (day: number): string[] =>
    runsOf(every('month', '09:00', { day }), '2028-01-01T00:00', 4).map((run) => run.slice(5, 10))
  expect(days(31)).toEqual(['01-31', '02-29', '03-31', '04-30'])
  expect(days(30)).toEqual(['01-30', '02-29', '03-30', '04-30'])
})

test('a time that the clocks skip or repeat runs once that day', () => {
  vi.stubEnv('TZ', 'Europe/Berlin')
  const days = (from: string): string[] => runsOf(every('day', '02:30'), from, 3).map((run) => run.slice(5, 10))
  expect(days('2027-03-27T00:00')).toEqual(['03-27', '03-28', '03-29'])
  expect(days('2027-10-30T00:00')).toEqual(['10-30', '10-31', '11-01'])
  expect(runsOf(every('hour', '00:15'), '2027-10-31T01:30', 3).map((run) => run.slice(11))).toEqual([
    '02:15',
    '02:15',
    '03:15',
  ])
})

test.each(['America/New_York', 'Asia/Kolkata', 'Australia/Lord_Howe'])(
  'in %s, the next run is ahead and within one period',
  (zone) => {
    vi.stubEnv('TZ', zone)
    const LONGEST = { hour: HOUR, day: DAY, week: 7 * DAY, month: 31 * DAY }
    const schedule = fc.record({
      every: fc.constantFrom('hour', 'day', 'week', 'month'),
      time: fc.constantFrom('00:00', '01:30', '02:15', '23:59'),
      weekday: fc.integer({ min: 0, max: 6 }),
      day: fc.integer({ min: 1, max: 31 }),
    })
    const changes = [
      '2027-03-14T07:00Z',
      '2027-11-07T06:00Z',
      '2027-04-03T15:00Z',
      '2027-10-02T15:30Z',
      '2027-02-28T12:00Z',
    ]
    const property = fc.property(
      schedule,
      fc.constantFrom(...changes),
      fc.integer({ min: -200, max: 200 }),
      (each, change, minutes) => {
        const now = Date.parse(change) + minutes * 60_000
        expect(nextRun(each, now) - now).toBeGreaterThan(0)
        expect(nextRun(each, now) - now).toBeLessThanOrEqual(LONGEST[each.every] + HOUR)
      },
    )
    fc.assert(property, { seed: 8, numRuns: 300 })
  },
)

function startDaily(servedAt: string, now: string): string[] {
  vi.useFakeTimers({ now: new Date(now) })
  const entry = {
    routine: { id: 'a', schedule: every('day', '09:00') } as Routine,
    servedAt: new Date(servedAt).getTime(),
  }
  const starts: string[] = []
  const store = { scheduled: () => [entry], markServed: (_: string, at: number) => void (entry.servedAt = at) }
  new Scheduler(store, () => starts.push(new Date().toLocaleString('sv').slice(5, 16))).check()
  return starts
}

test('missed runs are made up once, at the start and after sleep', () => {
  const starts = startDaily('2027-01-01T10:00', '2027-01-10T08:00')
  vi.advanceTimersByTime(2 * HOUR)
  vi.setSystemTime(new Date('2027-01-15T12:00'))
  vi.advanceTimersByTime(HOUR)
  expect(starts).toEqual(['01-10 08:00', '01-10 09:00', '01-15 12:00'])
})

test('a clock that is put back repeats no run, and one that was years ahead holds none up', () => {
  const starts = startDaily('2027-01-10T08:00', '2027-01-10T08:59')
  vi.advanceTimersByTime(5 * 60_000)
  vi.setSystemTime(new Date('2027-01-10T08:30'))
  vi.advanceTimersByTime(HOUR)
  expect(starts).toEqual(['01-10 09:00'])
  vi.clearAllTimers()

  const later = startDaily('2035-01-01T00:00', '2027-01-10T08:00')
  vi.advanceTimersByTime(2 * HOUR)
  vi.setSystemTime(new Date('2027-01-11T08:55'))
  vi.advanceTimersByTime(HOUR)
  expect(later).toEqual(['01-10 09:00', '01-11 09:00'])
})
