import { copyFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import fc from 'fast-check'
import { afterAll, describe, expect, test } from 'vitest'
import { render } from '../../../shared/results/render.ts'
import { controlsIn, linesIn } from '../../../shared/results/result.ts'
import { noteOnChanges } from '../../../shared/tasks/recap.ts'
import { nameFor, recordTask } from '../../routines/record/record.ts'
import { openDatabase } from '../../store/database.ts'
import { TaskStore } from '../../store/task-store.ts'
import { checkAnswer } from '../../tasks/check/check-answer.ts'
import { exportedTask } from '../../tasks/export/json-export.ts'
import { TaskLog } from '../../tasks/task-log.ts'
import { MIGRATIONS } from '../migrations.ts'
import { itemsOfOldStep } from './step-results.ts'

// The release ran these tasks. Beside their database is what it gave for each: the export, the routine and the check.
const RELEASED = JSON.parse(readFileSync(join(import.meta.dirname, 'released-tasks.json'), 'utf8'))
const folder = mkdtempSync(join(tmpdir(), 'errand-upgrade-'))
afterAll(() => rmSync(folder, { recursive: true }))
copyFileSync(join(import.meta.dirname, 'released-tasks.db'), join(folder, 'errand.db'))
const log = new TaskLog(new TaskStore(openDatabase(join(folder, 'errand.db'), MIGRATIONS).database))

/** An error now has a line of its own, and a screenshot's size is given as a download's is. */
function withPlainOutputs(task) {
  const plain = (output: string) =>
    output.replace(/\s(?=The user has handed)/, ' ').replace(/(?<=\.png) \(\d+ bytes\)/, '')
  return { ...task, steps: task.steps.map((step) => ({ ...step, output: plain(step.output) })) }
}

describe.each(RELEASED)('the released task $exported.text', ({ exported, routine, unverified }) => {
  const task = log.get(exported.id)
  // The release guessed at how a figure was worked out. Its mark stays, but no query stands behind it.
  const guessed = (task.result!.marks ?? []).filter(
    ({ verdict, value }) => verdict === 'computed' && !value.includes('-'),
  )

  test('is exported with the same answer, steps and evidence', () => {
    const now = JSON.parse(JSON.stringify(exportedTask(task, () => undefined)))
    expect(withPlainOutputs(now)).toMatchObject(withPlainOutputs(exported))
  })

  test('is not said to have changed nothing', () => {
    expect(exportedTask(task, () => undefined).changes).toBeUndefined()
    expect(noteOnChanges(task)).toContain('kept no record')
    expect(log.latest(100).find(({ id }) => id === task.id)).toMatchObject({ isInDoubt: false })
  })

  test('is saved as the same routine, with its rows in place of a guessed sum', () => {
    const steps = routine.steps.replace(
      'Add up "Total" in the table',
      'Read the table with the columns "Order", "Customer", "Total"',
    )
    // The release did not read what a page showed after a handover.
    const inOrder = steps.replace(
      /Read the page\n(# You took over.*)$/,
      '$1\nRead "Thank you. Your order number is FW-#. …"',
    )
    expect(recordTask(task)).toEqual({ ...routine, steps: inOrder, name: nameFor(task.text) })
  })

  test('still has the pages that its answer rests on', () => {
    expect(checkAnswer(task.result!.answer, task, 0).unverified).toEqual([
      ...guessed.map(({ value }) => value),
      ...unverified,
    ])
  })
})

const itemsOf = (action: string, output: string, ok = true) => itemsOfOldStep({ action, ok, output, files: [] })

test("a page's lines become lines with controls, and Errand's own sentences do not", () => {
  const items = itemsOf('click', 'Clicked @4.\n\\tab: 1.25.3\n|Ada|@7 [button] "Pay" (disabled)|\ngone: "Wait"')
  expect(linesIn(items).map(({ parts }) => parts[0])).toEqual(['tab: 1.25.3', 'Ada'])
  expect(controlsIn(items)).toMatchObject([{ ref: 7, role: 'button', name: 'Pay', states: ['disabled'] }])
})

test.each([
  ['click', 'Clicked @2. Nothing changed.'],
  ['act', 'Found @2 [button] "Blue".\nClicked @2. Nothing changed.'],
  ['scroll', 'Did not scroll: already at the bottom.'],
  ['wait', 'The wait is over.'],
])('a released %s that had no effect keeps its words, and stays out of a routine', (action, output) => {
  const task = log.get(RELEASED[0].exported.id)
  const recorded = { args: { intent: 'Click "Blue"', direction: 'bottom' }, target: { name: 'Blue' } }
  const idle = {
    ...task.steps.at(-1)!,
    number: task.steps.length + 1,
    action,
    recorded,
    items: itemsOf(action, output),
  }
  expect(render(idle.items)).toBe(output)
  expect(recordTask({ ...task, steps: [...task.steps, idle] }).steps).toBe(RELEASED[0].routine.steps)
})

test('an error that repeats the words of the model is not taken for a page', () => {
  expect(linesIn(itemsOf('click', 'Nothing matches "the total is $99".', false))).toEqual([])
})

test('no text is lost, however odd it is', () => {
  const marks = String.raw`@3 [button] "A" " = (checked) | \ # - 1. •••• words nav: main: dialog: {"a":"1"} [a](http://a.test)`
  const piece = fc.constantFrom(
    ...marks.split(' '),
    '```',
    '\n',
    '\n',
    'v2 "T" http://a.test/',
    'Clicked @3.',
    '2 matches:',
  )
  const output = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(' ').replace(/ ?\n ?/g, '\n'))
  const action = fc.constantFrom('click', 'navigate', 'read', 'extract', 'find', 'tabs')
  // Blank lines and the marks of sections only lay the text out.
  const told = (text: string) => text.replace(/^(main|dialog):$/gm, '').replace(/\s/g, '')
  fc.assert(
    fc.property(action, output, fc.boolean(), (name, text, ok) => told(render(itemsOf(name, text, ok))) === told(text)),
    { seed: 3, numRuns: 3000 },
  )
})
