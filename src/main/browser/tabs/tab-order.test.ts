import fc from 'fast-check'
import { expect, test } from 'vitest'
import { neighbour, place } from './tab-order.ts'

test('any pinning and moving loses no tab and keeps the pinned ones first', () => {
  const step = fc.record({ id: fc.nat(7), pinned: fc.boolean(), index: fc.option(fc.nat(10), { nil: undefined }) })
  const property = fc.property(fc.array(step, { maxLength: 40 }), (steps) => {
    const tabs: { id: number; pinned: boolean }[] = []
    for (const { id, pinned, index } of steps) {
      const others = tabs.filter((tab) => tab.id !== id)
      const tab = Object.assign(tabs.find((each) => each.id === id) ?? { id }, { pinned })
      place(tabs, tab, index)
      expect(tabs.filter((each) => each !== tab)).toEqual(others)
      expect(tabs).toHaveLength(others.length + 1)
      expect(tabs).toEqual(tabs.toSorted((a, b) => Number(b.pinned) - Number(a.pinned)))
    }
  })
  fc.assert(property, { seed: 1 })
})

test('the neighbour of an end is the other end', () => {
  expect([neighbour(['a', 'b', 'c'], 'c', 1), neighbour(['a', 'b', 'c'], 'a', -1)]).toEqual(['a', 'c'])
  expect(neighbour([], undefined, 1)).toBeUndefined()
})
