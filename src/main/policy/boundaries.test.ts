import fc from 'fast-check'
import { expect, test } from 'vitest'
import { describeBoundaries, readBoundaries } from './boundaries.ts'

test.each([
  [
    "List them: repo, title, URL. Don't archive, don't mark anything as read",
    ['Never: archive', 'Never: mark anything as read'],
  ],
  [
    'Download the CSV. Pause on an export confirmation, and tell me where the file landed',
    ['Pause at: an export confirmation'],
  ],
  ['Don’t delete or send anything', ['Never: delete', 'Never: send anything']],
  ['Compare prices but do not buy, subscribe, or sign up.', ['Never: buy', 'Never: subscribe', 'Never: sign up']],
  ['Read my mail without archiving anything', ['Never: archiving anything']],
  ['NEVER pay', ['Never: pay']],
  ['Fill in the form, and ask me before submitting', ['Pause at: submitting']],
  ["Draft a reply. Don't send it without asking me", ['Pause at: send it']],
  ['Stop before checkout', ['Pause at: checkout']],
  ["Look around, but don't change anything", ['Read only']],
  ['Read-only: count my invoices', ['Read only']],
  ["Buy milk, and don't forget the eggs", []],
  ["I don't know the address of example.com", []],
  ['Find the bus stop on Main Street', []],
  ['Find flights without stops', []],
])('%s', (task, limits) => {
  expect(describeBoundaries(readBoundaries(task))).toEqual(limits)
})

test('a prohibition is found whatever sentence comes before it', () => {
  const prose = fc.array(
    fc.constantFrom('open', 'the', 'inbox', "don't", 'forget', 'and', 'pause', 'on', ',', 'x.com', 'without'),
    { maxLength: 12 },
  )
  fc.assert(
    fc.property(prose, (words) => {
      const { forbidden } = readBoundaries(`${words.join(' ')} now. Never archive.`)
      expect(forbidden.map(({ phrase }) => phrase)).toContain('archive')
    }),
    { seed: 1 },
  )
})
