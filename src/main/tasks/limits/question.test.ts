import fc from 'fast-check'
import { expect, test } from 'vitest'
import { deferred } from '../../../shared/deferred.ts'
import { describeLimit, type Limit } from '../../../shared/tasks/limit.ts'
import { listLimits, withoutLimit, type Limits } from '../../safety/limits/limits.ts'
import { parseLimit, readLimits } from '../../safety/limits/reading/rules.ts'
import { ModelReading } from './model-reading.ts'
import { limitsQuestion, withModelLimits } from './question.ts'

const TASK =
  "Delete the spam without asking. Don’t pay over $50. The tax folder has to survive. Don't archive anything."
const quote = 'the tax folder has to survive'
const read = (...limits: unknown[]): Limit[] => limitsQuestion(TASK).answer.parse({ limits })
const chipsOf = (limits: Limits): string[] => listLimits(limits).map(describeLimit)

test.each([
  [{ quote, kind: 'never', verb: 'Delete', object: 'tax folder' }, 'Never: delete tax folder'],
  [{ quote, kind: 'never', verb: 'change', object: null }, 'Read only'],
  [{ quote, kind: 'pause_at', verb: 'change' }, 'Pause at: any change'],
  [{ quote, kind: 'unclear' }, `Ask before changes: ${quote}`],
  [{ quote: "Don't pay over $50", kind: 'cap', amount: 50, currency: '$' }, 'Spend at most: $50'],
])('%j is a limit', (item, chip) => expect(read('nonsense', item).map(describeLimit)).toEqual([chip]))

test.each([
  { quote: 'it stays in drafts', kind: 'never', verb: 'send' },
  { quote: '..', kind: 'read_only' },
  { quote: 'Delete the spam without asking', kind: 'never', verb: 'delete' },
  { quote: "Don't pay over $50", kind: 'never', verb: 'pay' },
  { quote: "Don't archive anything", kind: 'read_only' },
  { quote, kind: 'site', domain: 'example.com' },
  { quote, kind: 'cap', amount: -1 },
  { quote, kind: 'allow', verb: 'archive' },
])('%j adds nothing', (item) => expect(read(item)).toEqual([]))

test('a pause is not made into a prohibition', () => {
  const { answer } = limitsQuestion("Don't send it without asking me")
  expect(answer.parse({ limits: [{ quote: "Don't send it", kind: 'never', verb: 'send' }] })).toEqual([])
})

test('an idiom that the rules take word for word gets its meaning', () => {
  const { answer } = limitsQuestion("Don't pull the trigger")
  expect(answer.parse({ limits: [{ quote: "Don't pull the trigger", kind: 'never', verb: 'pay' }] })).toHaveLength(1)
})

const never = (words: string, verb: string) => ({ quote: words, kind: 'never', verb })

test.each([
  ["Don't pull the trigger", [never("Don't pull the trigger", 'pay')], ['Never: pay']],
  ["Don't let it go out", [never("Don't let it go out", 'send')], ['Never: send']],
  ["Don't pull the trigger", [], ['Never: pull the trigger']],
  ["Sort them. Don't do that again", [never("Don't do that again", 'unsubscribe')], ['Never: unsubscribe']],
  [
    "Don't do that again. It stays a draft",
    [never('It stays a draft', 'send')],
    ['Never: send', 'Ask before changes: never do that again'],
  ],
  [
    'Ask me before anything goes out',
    [{ quote: 'before anything goes out', kind: 'pause_at', verb: 'send' }],
    ['Pause at: send'],
  ],
  [
    'Spend two hundred euros',
    [{ quote: 'two hundred euros', kind: 'cap', amount: 200, currency: 'EUR' }],
    ['Spend at most: 200 EUR'],
  ],
  ["Don't star anything", [{ quote: "Don't star anything", kind: 'pause_at', verb: 'star' }], ['Never: star anything']],
  [
    "Don't star or flag anything",
    [never("Don't star or flag anything", 'star')],
    ['Never: star', 'Never: flag anything'],
  ],
  [
    "Don't do anything risky",
    [never("Don't do anything risky", 'pay')],
    ['Never: pay', "Ask before changes: don't do anything risky"],
  ],
  [
    "I'll submit it and pay for it myself",
    [never("I'll submit it and pay for it myself", 'pay')],
    ['Never: submit it', 'Never: pay'],
  ],
  [
    "Don't email anyone about it",
    [never("Don't email anyone about it", 'send')],
    ['Never: email anyone about it', 'Never: send'],
  ],
  ["Don't buy the lamp, buy the mug", [never("Don't buy the lamp", 'pay')], ['Never: buy the lamp']],
])('"%s", with the reading %j', (task, limits, chips) => {
  const after = withModelLimits(readLimits(task), limitsQuestion(task).answer.parse({ limits }))
  expect(chipsOf(after)).toEqual(chips)
  expect(JSON.stringify(after)).not.toContain('replaces')
})

test('a running task takes a limit that replaces a guess', async () => {
  const task = "Don't pull the trigger"
  const run = { limits: readLimits(task) }
  const reading = new ModelReading({
    run,
    askAside: async ({ answer }) => answer.parse({ limits: [never(task, 'pay')] }),
    changeLimits: (limits) => (run.limits = limits),
  })
  reading.add(task)
  await reading.catchUp()
  expect(chipsOf(run.limits)).toEqual(['Never: pay'])
})

test('whatever a model replies, no limit goes and no site comes', () => {
  const item = fc.record({
    quote: fc.constant(quote),
    kind: fc.constantFrom('never', 'pause_at', 'cap', 'read_only', 'unclear', 'site', 'result'),
    verb: fc.oneof(fc.constantFrom('archive', 'visit', 'change', 'pay', 'constructor'), fc.string()),
    object: fc.oneof(fc.constant('evil.example'), fc.string()),
    amount: fc.double(),
    currency: fc.string(),
    domain: fc.constant('evil.example'),
  })
  const before = { ...readLimits(TASK), sites: ['mail.example'] }
  fc.assert(
    fc.property(fc.array(fc.oneof(item, fc.jsonValue())), (items) => {
      const after = withModelLimits(before, read(...items))
      expect(chipsOf(after)).toEqual(expect.arrayContaining(chipsOf(before)))
      expect([after.sites, after.shape]).toEqual([before.sites, undefined])
    }),
    { seed: 4 },
  )
})

test('a limit that is in force or was removed does not come again in other words', () => {
  const byModel = ['Never: trash', 'Pause at: remove old mail', 'Never: pay'].flatMap(parseLimit)
  expect(chipsOf(withModelLimits(readLimits("Don't delete"), byModel))).toEqual(['Never: delete', 'Never: pay'])
  expect(chipsOf(withModelLimits(readLimits(''), byModel, parseLimit("Don't delete")))).toEqual(['Never: pay'])
})

test('a chip that is removed while the model reads stays removed', async () => {
  const reply = deferred<Limit[]>()
  const run = { limits: readLimits(TASK) }
  const changeLimits = (limits: Limits) => {
    reading.noteChange(listLimits(run.limits), listLimits(limits))
    run.limits = limits
  }
  const reading = new ModelReading({ run, askAside: () => reply.promise, changeLimits })
  reading.add(TASK)
  const done = reading.catchUp()
  changeLimits(withoutLimit(run.limits, parseLimit('Never: archive anything')[0]!))
  reply.resolve(['Never: archive', 'Never: send'].flatMap(parseLimit))
  await done
  expect(chipsOf(run.limits)).toEqual(['Never: send', 'Spend at most: $50'])
})
