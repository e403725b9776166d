import { expect, test } from 'vitest'
import { parseAnswer, textOf } from '../../../shared/tasks/answer.ts'
import type { PartPlan } from '../../../shared/tasks/part.ts'
import { asSeenBy, partsInTable } from '../../../shared/tasks/split-task.ts'
import { openPauses, reduceTask, type Task } from '../../../shared/tasks/task.ts'
import { checkAnswer } from '../check/check-answer.ts'
import type { NewEvent } from '../task-log.ts'
import { withPartsTable } from './merge.ts'
import { outcomeOf, unfinished } from './rows.ts'

const plan = (name: string): PartPlan => ({ name, goal: 'Find the price', columns: ['Shop', 'Price', 'Stock'] })
const plain = (answer: string) => ({ answer, evidence: [], unverified: [] })
const rowsIn = (answer: string) => outcomeOf({ status: 'done', result: plain(answer) }, plan('A'))
const done = (part: number, ...row: string[]): NewEvent => ({
  type: 'part_ended',
  part,
  outcome: { state: 'done', rows: [row] },
})

function taskOf(...events: NewEvent[]): Task {
  const first: NewEvent[] = [
    { type: 'created', text: 'Compare', spaceId: 's', model: 'm', limits: [] },
    { type: 'split', plans: ['North', 'South', 'West'].map(plan) },
  ]
  return [...first, ...events].reduce<Task | undefined>(
    (task, each) => reduceTask('t', task, { ...each, at: 1 }),
    undefined,
  )!
}

function saw(step: number, title: string, text: string): NewEvent[] {
  const page = { url: `https://${title}.example/`, title }
  return [
    { type: 'step_started', step, part: step, action: 'navigate', summary: 'Open' },
    { type: 'step_ended', step, ok: true, items: [{ kind: 'lines', lines: [{ parts: [text] }] }], page, files: [] },
  ]
}

test("a part's columns are found by name, keep their links, and are never guessed", () => {
  expect(rowsIn('|Shop|stock|Price|\n|-|-|-|\n|A|[a \\| b](https://a.example)|$4|\n|A||$5|').rows).toEqual([
    ['$4', '[a \\| b](https://a.example)'],
    ['$5', ''],
  ])
  expect(rowsIn('|Cost|Stock|\n|-|-|\n|$4|7|').rows).toEqual([['$4', '7']])
  expect(rowsIn('|Stock|Cost|\n|-|-|\n|7|$4|')).toMatchObject({ state: 'failed', rows: [] })
  expect(rowsIn('It is $4.').problem).toContain('It is $4.')
})

test.each(['North asks $41.00.', '- North asks $41.00.', '```\nNorth asks $41.00.'])(
  "each cell is backed by its own part's pages, and a failed part has its message, after %j",
  (answer) => {
    const task = taskOf(
      ...saw(1, 'North', 'Lamp $41.00, 731 left'),
      ...saw(2, 'South', 'Lamp $52.00, 845 left'),
      done(1, '$41.00', '731'),
      done(2, '$41.00', '845'),
      { type: 'part_ended', part: 3, outcome: unfinished('failed', 'HTTP 503 | [see](https://x.example/a_b)\nlater') },
    )
    const result = withPartsTable(checkAnswer(answer, task), task)
    const text = textOf(parseAnswer(result.answer))
    expect(text).toContain('Failed: HTTP 503 | [see](https://x.example/a_b) later')
    for (const { start, end, value } of result.marks!) expect(text.slice(start, end)).toBe(value)
    const inTable = result.marks!.filter(
      ({ start }) => !text.slice(0, start).endsWith('asks ') && /\d/.test(text[start + 1]!),
    )
    expect(inTable.map(({ value, evidence }) => [value, result.evidence[evidence ?? -1]?.page.title])).toEqual([
      ['$41.00', 'North'],
      ['731', 'North'],
      ['$41.00', undefined],
      ['845', 'South'],
    ])
    expect(result.unverified).toEqual(['$41.00'])
  },
)

test('a task waits while any part does, and each answer goes to the part that asked', () => {
  const asks = (part: number): NewEvent => ({ type: 'paused', part, request: { kind: 'question', title: `${part}?` } })
  const events: NewEvent[] = [asks(1), asks(2), { type: 'resumed', part: 1, answer: { kind: 'replied', text: 'Yes' } }]
  const task = taskOf(...events)
  expect(openPauses(task).map(({ request }) => request.title)).toEqual(['2?'])
  expect(task.pauses.map(({ answer }) => answer?.kind)).toEqual(['replied', undefined])
  expect([task, asSeenBy(1, task), asSeenBy(2, task)].map(({ status }) => status)).toEqual([
    'needs_user',
    'running',
    'needs_user',
  ])
  expect(taskOf(...events, done(2, '', '')).status).toBe('running')
})

test('Go on keeps the parts that were done, and a new question starts a new table', () => {
  const after = (kind: 'go_on' | 'typed'): string[] =>
    partsInTable(
      taskOf(
        done(1, '$1', '1'),
        { type: 'ended', status: 'stopped', result: plain('Stopped') },
        { type: 'continued', kind, text: 'More', spaceId: 's', model: 'm', limits: [] },
        { type: 'split', plans: [plan('South')] },
      ),
    ).map(({ name, number }) => `${number} ${name}`)
  expect([after('go_on'), after('typed')]).toEqual([['1 North', '4 South'], ['4 South']])
})
