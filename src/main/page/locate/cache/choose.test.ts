import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { ElementQuery } from '../../../../shared/page/element-query.ts'
import type { Candidate } from '../../../../shared/page/candidates.ts'
import { mark } from '../../../../shared/text/hash.ts'
import { choose, type Memory } from './choose.ts'
import { compareLabels } from '../rank/meaning.ts'
import { parseTarget } from '../phrases/phrase.ts'
import { rankByPhrase, rowFit } from '../rank/rank-phrase.ts'
import { fingerprint, traitsOf, twinsOf } from './signature.ts'

type Button = Partial<Candidate> & { name: string }

/** Buttons side by side. */
function pageOf(buttons: Button[]): Candidate[] {
  const marks = ['end', ...buttons.map(({ name }) => mark(name)), 'end']
  return buttons.map((button, index) => ({
    id: index,
    role: 'button',
    type: 'button',
    isTextField: false,
    aliases: [],
    keys: [],
    ownKeys: button.keys ?? [],
    classes: [],
    row: [],
    inTable: false,
    headings: ['Orders'],
    path: ['main'],
    block: '',
    mark: marks[index + 1]!,
    before: marks
      .slice(0, index + 1)
      .toReversed()
      .slice(0, 3),
    after: marks.slice(index + 2, index + 5),
    ...button,
  }))
}

/** Uses the words on one page, and then on another. Gives what they chose the second time. */
function replay(words: string, before: Button[], after: Button[]): Candidate | undefined {
  const phrase = parseTarget(words) as ElementQuery
  const [own, ...rivals] = rankByPhrase(phrase, 'click', pageOf(before)).ranked.map(({ candidate }) => candidate)
  const traits = traitsOf(own!)
  const [twins, inLikeBlocks] = twinsOf(traits, [own!, ...rivals])
  const memory: Memory = {
    isBorrowed: false,
    signature: {
      ...traits,
      selector: '',
      pinned: false,
      rivals: rivals.map((each) => fingerprint(traitsOf(each))),
      twins: [twins.length, inLikeBlocks.length],
      rowFit: phrase.row ? rowFit(phrase.row, own!) : 0,
    },
  }
  const { verdict, ranked } = choose({ phrase, purpose: 'click', candidates: pageOf(after) }, memory)
  return verdict === 'clear' ? ranked[0]!.candidate : undefined
}

const between = (button: Button): Button[] => [{ name: 'Home' }, button, { name: 'About' }]

test.each([
  ['Save', 'Save changes'],
  ['Export', 'Download orders'],
  ['Sign in', 'Log in'],
  ['Sign in', 'Anmelden'],
  ['Pay $6.50', 'Pay $12.00'],
  ['Cart (1)', 'Cart (3)'],
])('%s is found again as %s by its place alone', (name, now) => {
  expect(replay(`"${name}"`, between({ name }), between({ name: now }))?.name).toBe(now)
})

test.each([
  ['Follow', 'Unfollow'],
  ['Subscribe', 'Subscribed'],
  ['Enable alerts', 'Disable alerts'],
  ['Delete', 'Delete all'],
  ['Mark all read', 'Mark all read in all folders'],
  ['Save', 'Don’t save'],
  ['Next', 'Place order'],
  ['Sign in', 'Sign out'],
  ['Export CSV', 'Export PDF'],
  ['Open order 1042', 'Open order 1043'],
])('%s is not taken for %s, even with the same id', (name, now) => {
  const keys = ['id=main-action']
  expect(replay(`"${name}"`, between({ name, keys }), between({ name: now, keys }))).toBeUndefined()
})

test('a newcomer with the old label does not win over the reworded original', () => {
  const keys = ['id=export']
  const after = [...between({ name: 'Get the file', keys }), { name: 'Export' }]
  expect(replay('"Export"', between({ name: 'Export', keys }), after)).toBeUndefined()
})

const LABELS = [
  'Export',
  'Export all',
  'Export history',
  'Download',
  'Save',
  'Save changes',
  'Delete',
  'Remove',
  'Edit',
]
const ROWS = ['Ada', 'Ada King', 'Ada King Jr', '104', '1042', 'Order 1042']
const SEEDED = { seed: 8, numRuns: 300 }

test('once a button has gone, no other that was there is used in its place', () => {
  fc.assert(
    fc.property(fc.shuffledSubarray(LABELS, { minLength: 2 }), fc.nat(), fc.boolean(), (names, pick, isQuoted) => {
      const buttons = names.map((name) => ({ name }))
      const { name } = buttons[pick % buttons.length]!
      const rest = buttons.filter((each) => each.name !== name)
      expect(replay(isQuoted ? `"${name}"` : name, buttons, rest)).toBeUndefined()
    }),
    SEEDED,
  )
})

test('a row is followed wherever it moves, and no other stands in for it', () => {
  const rows = fc.shuffledSubarray(ROWS, { minLength: 1 })
  const table = (cells: string[]): Button[] => cells.map((cell) => ({ name: 'Refund', row: [cell], inTable: true }))
  fc.assert(
    fc.property(rows, rows, (before, after) => {
      const chosen = replay(`"Refund" in the row for "${before[0]}"`, table(before), table(after))
      expect(chosen?.row[0]).toBe(after.includes(before[0]!) ? before[0] : undefined)
    }),
    SEEDED,
  )
})

test('any two labels can be compared', () => {
  const label = fc.string({ unit: 'grapheme' })
  fc.assert(
    fc.property(label, label, (a, b) => void compareLabels(a, b)),
    SEEDED,
  )
})
