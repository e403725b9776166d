import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Numbering, parseRef, Refs } from './refs.ts'

test.each([
  ['@8', { number: 8 }],
  ['@v3:e8', { number: 8, version: 3 }],
  ['[ref=e8]', { number: 8 }],
  ['@8 [button] "Save"', { number: 8 }],
  ['#e8', undefined],
  ['8,9', undefined],
  ['@v3', undefined],
])('parses %s', (text, expected) => expect(parseRef(text)).toEqual(expected))

test('across tabs and versions, a number names one element, and only while it is current', () => {
  const step = fc.record({ tab: fc.nat(1), document: fc.nat(1), id: fc.nat(4), expires: fc.boolean() })
  fc.assert(
    fc.property(fc.array(step, { maxLength: 30 }), (steps) => {
      const numbering = new Numbering()
      const tabs = [0, 1].map(() => ({
        refs: new Refs<object>(numbering),
        documents: [{}, {}],
        current: new Set<number>(),
      }))
      const owners = new Map<number, string>()
      for (const { tab, document, id, expires } of steps) {
        const { refs, documents, current } = tabs[tab]
        const before = refs.version
        if (expires) {
          refs.expire()
          current.clear()
        }
        const expected = refs.preview()(documents[document], id)
        const number = refs.show(documents[document], id)
        const owner = [tab, document, id].join()
        expect([number, owners.get(number) ?? owner]).toEqual([expected, owner])
        owners.set(number, owner)
        current.add(number)

        expect(refs.resolve({ number, version: refs.version }).document).toBe(documents[document])
        const resolves = (ref: { number: number; version?: number }): boolean => {
          try {
            return Boolean(refs.resolve(ref))
          } catch {
            return false
          }
        }
        expect(resolves({ number, version: before })).toBe(!expires)
        expect([...owners.keys()].filter((each) => resolves({ number: each })).toSorted((a, b) => a - b)).toEqual(
          [...current].toSorted((a, b) => a - b),
        )
      }
    }),
    { seed: 4 },
  )
})

test('a number after a hash is a ref, since no CSS id starts with a digit', () => {
  expect(parseRef('#14')).toEqual({ number: 14, version: undefined })
  expect(parseRef('#e14')).toBeUndefined()
})
