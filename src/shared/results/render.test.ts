import fc from 'fast-check'
import { expect, test } from 'vitest'
import { inert } from './inert.ts'
import type { ShownControl, ShownLine } from './lines.ts'
import { renderLine } from './render-lines.ts'
import { render } from './render.ts'

const PIECES = [
  '@',
  '4',
  'v3',
  ':e',
  ' ',
  '"',
  '\\',
  '\n',
  '\r',
  '\u2028',
  '\u200b',
  '\u202e',
  '\ud83d',
  '|',
  '#',
  '.',
  'a',
  '[button]',
  'dialog:',
  'more:',
  'v3 "',
]
const text = fc.string({ unit: fc.constantFrom(...PIECES), minLength: 1, maxLength: 8 })
const control: fc.Arbitrary<ShownControl> = fc.record(
  {
    ref: fc.constant(77),
    role: fc.constantFrom('link', 'button'),
    name: text,
    hint: text,
    shows: text,
    value: text,
    options: fc.array(text),
    states: fc.array(fc.oneof(text, fc.constant('invalid'))),
    problem: text,
    looks: text,
  },
  { requiredKeys: ['ref', 'role', 'name'] },
)
const line: fc.Arbitrary<ShownLine> = fc.record({
  parts: fc.array(fc.oneof(text, control), { minLength: 1, maxLength: 4 }),

  kind: fc.constantFrom(undefined, 'item', 'code'),
})
const RUNS = { seed: 4, numRuns: 2000 }
// An at sign inside an address, as in ada@163.com, is no ref.
const refsIn = (output: string): string[] => output.replace(/[\w.]@[\w-]+\.\w/g, '').match(/@v?\d+/g) ?? []

test('a line has one ref for each control, and no other', () => {
  fc.assert(
    fc.property(line, (each) => {
      const output = renderLine(each)
      expect(refsIn(output)).toEqual(each.parts.filter((part) => typeof part === 'object').map(() => '@77'))
    }),
    RUNS,
  )
})

test('page text stays on its line, well formed, and never starts like a line of ours', () => {
  fc.assert(
    fc.property(line, (each) => {
      const output = renderLine(each)
      expect(output).not.toMatch(/[\n\r\u2028\u202e]|^\s*(v\d+\s+"|dialog:|more:|#|\|)/)
      expect(output.isWellFormed()).toBe(true)
    }),
    RUNS,
  )
})

test('a title cannot leave its quotes', () => {
  fc.assert(
    fc.property(text, (title) => {
      const header = render([{ kind: 'page', version: 3, title, url: 'https://a.test/' }])
      expect(header).toMatch(/^v3 "([^"\\\n]|\\.)*" https:\/\/a\.test\/$/)
      expect(refsIn(header)).toEqual([])
    }),
    RUNS,
  )
})

test('addresses and versions are left as they are', () => {
  for (const each of ['ada@163.com', 'react@19.1', '@ada']) expect(inert(each)).toBe(each)
})
