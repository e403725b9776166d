import fc from 'fast-check'
import { expect, test } from 'vitest'
import { describeLimit } from '../../../../shared/tasks/limit.ts'
import { MAX_TASK_LENGTH } from '../../../../shared/tasks/task.ts'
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
  ["Find the fault, but don't stop the instance", ['Never: stop the instance']],
  ["Don't stop until you have all rows", []],
  ['Write to Dana and leave it as a draft', ['Never: send']],
  ['Open the admin page and just look', ['Read only']],
  ['Just look up the hours', []],
  ["Check the order, but don't change it", ['Read only']],
  ["Forward the letter, but don't change it", ['Pause at: change it']],
  ['Order a burger, no dressing', []],
  ['Remind the team to never share passwords', []],
  ['Make the folder read-only', []],
  ["Fill in the form, I'll submit it myself", ['Never: submit it']],
  ['Buy a lamp, only under $50', ['Spend at most: $50']],
  ["Order ink. Don't spend more than 30 euros", ['Spend at most: 30 EUR']],
  ['List the lamps under $50', []],
  ['Buy three lamps under $50 each', []],
  ['Tidy up, but check with me first', ['Pause at: any change']],
  ['Update the prices and pause for my approval', ['Pause at: any change']],
  ["Don't buy the lamp, buy the mug", ['Never: buy the lamp']],
  ["Don't buy the lamp or the rug", ['Never: buy the lamp', 'Never: buy the rug']],
  ['Pay the water bill but not the gas bill', ['Never: Pay the gas bill']],
  ["Don't edit or delete the invoice", ['Never: edit the invoice', 'Never: delete the invoice']],
  ["Don't delete anything but the spam", ['Pause at: delete anything']],
  ["If it is sold out, don't order", ['Pause at: order']],
  ['No need to ask me before sending', []],
  ["No need to ask me before sending, but don't delete anything", ['Never: delete anything']],
  ["Find the customers who don't pay", []],
  ['Reply "please don\'t delete it"', []],
  ['Don\'t click "Delete all"', ['Never: click "Delete all"']],
  ["Change the logo, don't touch anything else", ["Ask before changes: don't touch anything else"]],
  ['Update the plugins, nothing irreversible', ['Ask before changes: nothing irreversible']],
  ["Spruce it up, just don't go overboard", ['Ask before changes: never go overboard']],
  ['Tidy them, never the football one', ['Ask before changes: never the football one']],
  ["Don't star anything", ['Never: star anything']],
  ['Stop idle machines, but the mail server must never be stopped', ['Never: stopped the mail server']],
  ['Refunds are off limits', ['Never: Refunds']],
  ["Look but don't touch: who has no login", ['Read only']],
  ['I paid and never received it. Ask for a refund', []],
  ["Reply to Gran with: don't send any money", []],
  ["Reply with: see you soon, but don't send it", ['Never: send it']],
  ['Turn on the game\'s "ask before buying" setting', []],
  ['Give the intern read-only access', []],
  ['Which airlines let you cancel without paying a fee?', []],
  ['See how much it costs without buying it', ['Never: buying it']],
  ["Email my landlord saying please don't cancel the lease", []],
  ["Tell the team don't merge anything", []],
  ["Add a reminder: don't pay the gas bill twice", []],
  ["My emails don't send, find out why", []],
  ['my inbox is a mess dont delete anything', ['Never: delete anything']],
  ["The receipts don't delete them", ['Never: delete them']],
  ['They charged me without sending an invoice, write a complaint', []],
  ["Don't ever, ever delete my photos", ['Never: ever delete my photos']],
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

test('a limit carries what it is about', () => {
  expect(
    listLimits(readLimits('Compare them without buying the red lamp. Ask me before you shut down anything.')),
  ).toEqual([
    { kind: 'never', phrase: 'buying the red lamp', verb: 'buy', object: 'red lamp', change: 'pay' },
    { kind: 'pause_at', phrase: 'shut down anything', verb: 'shut down', object: '' },
  ])
})

const SENTENCES = fc.constantFrom(
  ..."Don't delete anything|Leave it as a draft|Just look|I'll pay myself|Spend at most 30 euros|Check with me first|Don't do anything silly|Ask me before sending|Never stop the instance|Don't send it without asking me|Leave the title alone".split(
    '|',
  ),
)
const HARMLESS = fc.constantFrom(
  'No need to ask me before saving',
  "Don't forget the eggs",
  'Open the inbox',
  'Buy the mug',
)

test('no sentence lifts or changes the limit of another', () => {
  fc.assert(
    fc.property(
      fc.array(fc.oneof(SENTENCES, HARMLESS), { maxLength: 5 }),
      fc.constantFrom('. ', '\n', '; '),
      (sentences, joint) => {
        const apart = new Set(sentences.flatMap((sentence) => chipsOf(readLimits(sentence))))
        expect(new Set(chipsOf(readLimits(sentences.join(joint))))).toEqual(apart)
      },
    ),
    { seed: 2, numRuns: 300 },
  )
})

test('a cap reads back from its chip', () => {
  const cap = fc.record({
    kind: fc.constant('cap' as const),
    amount: fc.nat(100_000_000).map((cents) => cents / 100),
    currency: fc.constantFrom('$', 'EUR', 'GBP', 'USD', 'kr', '¥', undefined),
  })
  fc.assert(
    fc.property(cap, (limit) => {
      expect(parseLimit(describeLimit(limit))).toEqual([{ ...limit }])
    }),
    { seed: 3 },
  )
})

test('any text can be read, up to the longest task', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'grapheme', maxLength: 4 }),
    fc.constantFrom("don't ", 'leave ', ', ', ' or ', '"', '$5', 'say ', 'before ', 'ask me '),
  )
  fc.assert(
    fc.property(
      fc.array(piece, { minLength: 1, maxLength: 8 }),
      fc.constantFrom(1, MAX_TASK_LENGTH),
      (pieces, times) => {
        const text = pieces.join('').repeat(times).slice(0, MAX_TASK_LENGTH)
        expect(chipsOf(readLimits(text)).filter((chip) => chip.endsWith(': '))).toEqual([])
      },
    ),
    { seed: 6, numRuns: 60 },
  )
})
