import fc from 'fast-check'
import { expect, test } from 'vitest'
import { shareUnchanged } from './share.ts'

test('the result equals the new state, and is the old one where nothing changed', () => {
  const check = (previous: unknown, next: unknown) => {
    expect(shareUnchanged(previous, next)).toEqual(next)
    expect(shareUnchanged(previous, structuredClone(previous))).toBe(previous)
  }
  const state = fc.json().map((text) => JSON.parse(text))
  fc.assert(fc.property(state, state, check), { seed: 4 })
  const before = { tabs: [{ title: 'a' }, { title: 'b' }] }
  expect(shareUnchanged(before, { tabs: [{ title: 'a' }, { title: 'c' }] }).tabs[0]).toBe(before.tabs[0])
})
