import fc from 'fast-check'
import { expect, test } from 'vitest'
import { describeLimit } from '../../../../shared/tasks/limit.ts'
import { listLimits, withLimit, withoutLimit, type Limits } from '../limits.ts'
import { parseLimit, readLimits } from './rules.ts'

const chipsOf = (limits: Limits): string[] => listLimits(limits).map(describeLimit)
const withTyped = (limits: Limits, typed: string): Limits => parseLimit(typed).reduce(withLimit, limits)

test.each([
  [
    "List them: repo, title, URL. Don't archive, don't mark anything as read",
    ['Never: archive', 'Never: mark anything as read'],
  ],
  [
    'Download the CSV. Pause on an export confirmation, and tell me where the file landed',
    ['Pause at: an export confirmation', 'Result: file'],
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
  expect(chipsOf(readLimits(task))).toEqual(limits)
})

test.each(
  Object.entries({
    file: `Export my orders as CSV | Give me the prices as a CSV | Open the bank and download March's statement | Lade die Rechnung herunter`,
    table: 'Compare them in a table | Give me a comparison table | Summarise the plans as a table | 価格を表にまとめて',
    screenshot: 'Take a screenshot of the chart | Screenshot the pricing page',
    summary: "Summarize the attached CSV | Give me a short summary. Don't download anything | Résume cet article",
    none: `Book a table for two | I need a table for 4 at eight | How many downloads has it? | Find the download link |
      Upload the file | Read the numbers in the table | Find a screenshot tool | What does the order summary say?`,
  }).flatMap(([shape, tasks]) => tasks.split(/\s*\|\s*/).map((task) => [task, shape])),
)('the result of "%s" is: %s', (task, shape) => expect(readLimits(task).shape ?? 'none').toBe(shape))

test('changing one limit keeps the rest', () => {
  const before = { ...readLimits("Don't pay"), sites: [], attached: ['/home/me/cv.pdf'] }
  const table = withTyped(before, 'Result: table')
  expect(chipsOf(withTyped(table, 'read only'))).toEqual(['Read only', 'Never: pay', 'Result: table'])
  expect(withTyped(table, 'CSV').shape).toBe('file')
  expect(withoutLimit(table, { kind: 'result', shape: 'table' })).toEqual(before)
})

test.each(['example.com', 'intranet.corp', 'localhost', '::1'])('the chip of the site %s reads back', (site) => {
  expect(withTyped(readLimits(''), `Site: ${site}`).sites).toEqual([site])
})

test('a prohibition is found whatever sentence comes before it', () => {
  const prose = fc.array(
    fc.constantFrom('open', 'the', 'inbox', "don't", 'forget', 'and', 'pause', 'on', ',', 'x.com', 'without'),
    { maxLength: 12 },
  )
  fc.assert(
    fc.property(prose, (words) => {
      const { forbidden } = readLimits(`${words.join(' ')} now. Never archive.`)
      expect(forbidden.map(({ phrase }) => phrase)).toContain('archive')
    }),
    { seed: 1 },
  )
})
