import { expect, test } from 'vitest'
import { states } from './judging.js'

test.each([
  ['It costs **$4,430.00**.', 4430, true],
  ['It costs $14430', 4430, false],
  ['It costs $4430.50', 4430, false],
  ['It asks for `^1.9.8`.', '1.9.8', true],
  ['v1.9.8', '1.9.8', true],
  ['1.9.81', '1.9.8', false],
  ['11.9.8', '1.9.8', false],
  ['See /manual/runtime-config.html#x', 'runtime-config.html', true],
  ['old-billing-service', 'billing-service', false],
  ['It is At The Depot', 'at the depot', true],
])('%s states %s: %s', (answer, value, expected) => {
  expect(states(answer, value)).toBe(expected)
})
