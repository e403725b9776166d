import { expect, test } from 'vitest'
import { isSameButForTicks } from './unchanged.ts'

test.each([
  ['Ends in 09:59', 'Ends in 9:29', 30, true],
  ['It is 14:59:58', 'It is 15:00:08', 10, true],
  ['It is 14:59', 'It is 15:01', 100, true],
  ['5m 2s left', '4m 42s left', 20, true],
  ['59 seconds ago', '1 minute ago', 5, true],
  ['残り30秒', '残り20秒', 10, true],
  ['Table at 10:30', 'Table at 11:00', 5, false],
  ['Parking for 30 min', 'Parking for 90 min', 20, false],
  ['Parking for 1 hour', 'Parking for 2 hours', 20, false],
  ['2 seats', '3 seats', 1, false],
  ['$20, 30 s left', '$21, 29 s left', 1, false],
])('"%s" and "%s" after %i s', (before, after, seconds, isSame) => {
  expect(isSameButForTicks({ context: before }, { context: after }, seconds)).toBe(isSame)
})
