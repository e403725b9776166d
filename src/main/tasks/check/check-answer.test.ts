import { describe, expect, test } from 'vitest'
import type { ClaimedKind } from '../../../shared/lang/language.ts'
import { rowLine, type ShownLine } from '../../../shared/results/lines.ts'
import type { Receipt } from '../../../shared/tasks/receipt.ts'
import { reduceTask, type Step, type Task } from '../../../shared/tasks/task.ts'
import { checkAnswer } from './check-answer.ts'

const PAGE = { url: 'https://shop.test/', title: 'Shop' }
const rows = (...texts: string[]) => texts.map((text) => rowLine(text.split('|')))
const answerTable = (...texts: string[]) =>
  [texts[0]!, texts[0]!.replace(/[^|]+/g, '-'), ...texts.slice(1)].map((row) => `|${row}|`).join('\n')

function stepOf(lines: ShownLine[], more: Partial<Step> = {}): Step {
  const items = [{ kind: 'lines' as const, lines }]
  return { number: 1, action: 'navigate', summary: '', state: 'ok', startedAt: 0, page: PAGE, items, ...more }
}

function taskOf(text: string, lines: ShownLine[] = [], more: Partial<Task> = {}): Task {
  const origin = { text, spaceId: 's', model: 'test', limits: [], keepsReceipts: true as const }
  return { ...reduceTask('a', undefined, { type: 'created', at: 0, ...origin }), steps: [stepOf(lines)], ...more }
}

describe('words about a record', () => {
  const text = (...texts: string[]): ShownLine[] => texts.map((each) => ({ parts: [each] }))
  const card = (title: string, ...texts: string[]): ShownLine[] => [{ heading: 2, parts: [title] }, ...text(...texts)]
  const lines = [
    ...card('Elm House', '£900 pcm', 'Deposit £1,100', 'Let agreed'),
    ...card('Oak Lodge', 'Was £800, now £750 pcm', 'Deposit £950', 'Available now'),
    ...card('Viewings', 'Ask for our agent, Mira Castell.', 'The tour takes 1h 05m.'),
    ...rows('Job|Owner|Reporter', 'FIX-12|Ada Moreno|Ben Okafor', 'FIX-13|Ben Okafor|Cy Lund'),
  ]
  test.each([
    ['Oak Lodge is available now, at £750 a month.', []],
    ['Elm House is taken. One flat is available now.', []],
    ['Ben Okafor reported FIX-12.', []],
    ['Mira Castell gives a tour of 1 hour 5 minutes.', []],
    ['Elm House is available now.', ['available now']],
    ['Elm House is £1,100 a month.', ['£1,100']],
    ['Oak Lodge costs £800.', ['£800']],
    ['Ask for Mira Dunmore.', ['Mira Dunmore']],
    ['For FIX-12, the owner is Ben Okafor.', ['Ben Okafor']],
  ])('%s', (answer, unverified) => {
    expect(checkAnswer(answer, taskOf('Look', lines)).unverified).toEqual(unverified)
  })
})

describe('a value', () => {
  const lines: ShownLine[] = [
    ...rows(
      'Plan|Download|Upload|Price|Status',
      'Home|100 Mbps|20 Mbps|£24/month|Available',
      'Home Plus|500 Mbps|75 Mbps|£32/month|Paused',
      'Total|||£56|',
    ),
    { parts: ['Net change: ($450.00)'] },
    { parts: ['Router', { mark: 'struck', text: '€80' }, '€70'] },
  ]
  test.each([
    ['Home Plus has 500 Mbps down and 75 Mbit/s up, for £32 a month.', []],
    ['Home Plus has 0.5 Gbps.', []],
    ['Home and Home Plus cost £24 and £32.', []],
    ['A net loss of $450.', []],
    ['The router is €70, down from €80.', []],
    [answerTable('Plan|Cost', 'Home|£24', 'Home Plus|£32', 'Total|£56'), []],
    ['Home Plus has 500 Gbps.', ['500 Gbps']],
    ['Home Plus is £32 a year.', ['£32']],
    ['Home Plus is $32.', ['$32']],
    ['Home costs £32.', ['£32']],
    ['Home Plus costs £24.', ['£24']],
    ['Home is paused.', ['paused']],
    ['The upload speed of Home is 100 Mbps.', ['100 Mbps']],
    ['The net change is $450.00.', ['$450.00']],
    ['The router costs €80.', ['€80']],
    [answerTable('Plan|Down|Upload speed', 'Home|20 Mbps|100 Mbps'), ['20 Mbps', '100 Mbps']],
    [answerTable('Plan|Cost', 'Home|£24', 'Home Plus|£32', 'Total|£32'), ['£32']],
  ])('in %j is checked with its unit, sign and record', (answer, unverified) => {
    expect(checkAnswer(answer, taskOf('Look', lines)).unverified).toEqual(unverified)
  })

  test.each([
    ['Note', 'I wrote down 175.', 'entered'],
    ['Search', 'A search for 175 found nothing.', 'entered'],
    ['Search', 'The stock is 175.', 'unverified'],
  ])('typed into %s is known from the log: %s', (name, answer, verdict) => {
    const recorded = { args: { text: '175' }, target: { name } }
    const steps = [stepOf([{ parts: ['175'] }], { action: 'fill', recorded })]
    expect(checkAnswer(answer, taskOf('Look', [], { steps })).marks).toMatchObject([{ verdict }])
  })
})

describe('a claim of a change', () => {
  const receipt = (kind: Receipt['kind'], state: Receipt['state']): Receipt => ({
    id: 'r',
    at: 1,
    site: 'shop.test',
    summary: 'Click',
    code: 'accepted',
    kind,
    state,
  })
  const unbacked = (answer: string, task: Task, did?: ClaimedKind[]) =>
    checkAnswer(answer, task, 0, did).unbacked?.map(({ kind }) => kind) ?? []

  test.each([
    'I bought the lamp.',
    'I opened the shop and ordered the lamp.',
    'Ich habe die Lampe gekauft.',
    'Ik heb de lamp gekocht.',
    'J’ai acheté la lampe.',
    'Compré la lámpara.',
    'Comprei o candeeiro.',
    'Ho comprato la lampada.',
    'Kupiłem lampę.',
    'Я купил лампу.',
    'ランプを購入しました。',
    '我已经购买了台灯。',
    '램프를 구매했습니다.',
    'Jag har köpt lampan.',
    'Lambayı satın aldım.',
  ])('needs a receipt: %s', (answer) => {
    expect(unbacked(answer, taskOf('Look'))).toEqual(['pay'])
    expect(unbacked(answer, taskOf('Look', [], { receipts: [receipt('pay', 'confirmed')] }))).toEqual([])
  })

  test.each([
    ['Buy the lamp', 'I haven’t bought it.'],
    ['Buy the lamp', 'Ich habe sie nicht gekauft.'],
    ['Pay the invoice', 'It was already paid.'],
    ['Which invoices did we pay?', 'The first was paid, and a reminder was sent.'],
    ['Read the last message', 'It says "I bought the lamp".'],
  ])('is not read into a report: %s %s', (text, answer) => {
    expect(unbacked(answer, taskOf(text))).toEqual([])
  })

  test.each([
    receipt('pay', 'rejected'),
    receipt('pay', 'blocked'),
    receipt('pay', 'unknown'),
    receipt('submit', 'confirmed'),
  ])('to have paid is not backed by a $kind that is $state', (only) => {
    expect(unbacked('All set.', taskOf('Look', [], { receipts: [only] }), ['pay'])).toEqual(['pay'])
  })

  test('is not backed by the receipt of an earlier request', () => {
    const follows = { status: 'done' as const, result: { answer: '', evidence: [], unverified: [] }, endedAt: 2 }
    const after = (text: string) =>
      taskOf('Buy a lamp', [], {
        receipts: [receipt('pay', 'confirmed')],
        remarks: [{ kind: 'typed', text, at: 3, afterSteps: 1, follows }],
      })
    expect(unbacked('I bought a lamp.', after('Buy another one'))).toEqual(['pay'])
    expect(unbacked('I bought a lamp.', after('What did you buy?'))).toEqual([])
  })

  test('that is only implied still leaves the task without its change', () => {
    expect(checkAnswer('Desk Lamp ✓', taskOf('Order the lamp')).lacksChange).toBe(true)
    expect(checkAnswer('Desk Lamp ✓', taskOf('Find the lamp')).lacksChange).toBeUndefined()
  })
})
