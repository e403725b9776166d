import { expect, test } from 'vitest'
import { parseSchedule } from './routine.ts'

test.each([
  ['hourly :15', { every: 'hour', time: '09:15' }],
  ['daily at 7:05', { every: 'day', time: '07:05' }],
  ['Weekly Sun', { every: 'week', weekday: 0, time: '09:00' }],
  ['monthly 15 23:59', { every: 'month', day: 15, time: '23:59' }],
])('%s', (text, schedule) => expect(parseSchedule(text)).toMatchObject(schedule))

test.each(['', 'daily 9', 'daily 24:00', 'weekly 3', 'monthly 32', 'yearly'])('"%s" is no schedule', (text) =>
  expect(() => parseSchedule(text)).toThrow('is not a schedule'),
)
