import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { Effect, Entry } from './effect.ts'
import { gestureOf } from './gesture.ts'
import { kindOfChange } from './kind.ts'
import { riskOf } from './risk.ts'

const URL = 'https://app.example/page'
const WORDS = ['Go', 'Next', 'Show', 'OK', 'Continue', 'Save', 'Send', 'Delete', 'Pay', 'Run', 'Share', '🗑', '4']
const words = fc.oneof(fc.string(), fc.constantFrom(...WORDS))
const maybe = <Value>(...values: Value[]) => fc.constantFrom(undefined, ...values)

const effects = fc.record({
  gesture: fc.constant('activate'),
  url: fc.constant(URL),
  role: fc.constantFrom('button', 'clickable', 'menuitem'),
  labels: fc.array(words, { maxLength: 2 }),
  dialog: maybe('Delete it?', 'Share Budget'),
  priceNote: maybe('You will be charged $5', '$5'),
  inRow: fc.boolean(),
  followsList: fc.boolean(),
})
const entries = fc.array(
  fc.record({
    kind: fc.constantFrom('text', 'choice', 'tick'),
    label: fc.constantFrom('Role', 'Message', 'Action', 'Title'),
    value: fc.constantFrom('yes', 'Administrator', 'Delete', 'Hello'),
  }),
  { maxLength: 3 },
)
const check = (property: (effect: Effect, entered: Entry[]) => void) =>
  fc.assert(fc.property(effects, entries, property), { seed: 7, numRuns: 400 })

const LOOKS = /^(looks|searches)$/

test('a name that is only guessed is never evidence of a look', () =>
  check((effect, entered) => {
    const gesture = gestureOf({ ...effect, isNameless: true, href: `${URL}#`, isDeadLink: true }, entered)
    expect(gesture).not.toMatch(LOOKS)
  }))

test('a drag never only looks', () =>
  check((effect, entered) => {
    expect(gestureOf({ ...effect, isDrag: true }, entered)).toBe('changes')
  }))

test('"Go" and "Next" after something was entered never only look', () =>
  check((effect, entered) => {
    fc.pre(entered.length > 0)
    for (const label of ['Go', 'Next']) expect(gestureOf({ ...effect, labels: [label] }, entered)).not.toMatch(LOOKS)
  }))

test('a question before the input names the kind that its message will have', () =>
  check((effect, entered) => {
    expect([undefined, kindOfChange(effect, entered)]).toContain(riskOf(effect, entered))
  }))
