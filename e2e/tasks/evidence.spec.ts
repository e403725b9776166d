import fc from 'fast-check'
import { taskReport } from '../../src/main/api/socket/task-reports.ts'
import { checkAnswer } from '../../src/main/tasks/check/check-answer.ts'
import { exportedTask } from '../../src/main/tasks/export/json-export.ts'
import { rowLine } from '../../src/shared/results/lines.ts'
import { filesIn } from '../../src/shared/results/result.ts'
import { elementsIn, markedAnswer, parseAnswer, textOf } from '../../src/shared/tasks/answer.ts'
import { ORDERS, test, unverified } from '../support/answers.ts'
import { answerTable, expect } from '../support/tasks.ts'

test('a found value links to its excerpt, step and page', async ({ running: { open, end }, site }) => {
  await open('Hello')
  await open(ORDERS)
  const task = end('Order **1042** came to 1284 dollars.')
  const reported = {
    values: ['1042', '1284 dollars'],
    excerpt: '|Order|Customer|Qty|Total|Status|\n|1042|Pebble Bakery|3|$1,284.00|Paid|',
    page: { url: site.url('/orders'), title: 'Orders' },
    step: 2,
  }
  const cells = { Order: '1042', Customer: 'Pebble Bakery', Qty: '3', Total: '$1,284.00', Status: 'Paid' }
  const content = Object.entries(cells).map(([name, text]) => ({ name, text }))
  expect(task.result!.evidence[0]).toEqual({ ...reported, content })
  expect(task.result!.marks![1]).toMatchObject({ verdict: 'found', evidence: 0, shown: '$1,284.00' })
  expect(exportedTask(task, () => undefined).result!.evidence[0]).toEqual(reported)
  expect(taskReport(task).data!.evidence[0]).toEqual(reported)
})

test("an excerpt keeps a page's own bars and marks", async ({ taskOn }) => {
  const task = await taskOn(
    '<h2>Stock 11</h2><p># 22</p><p>|33|44|</p><table><tr><th>Code<th>Note<tr><td>55<td>a|b</table>',
  )
  expect(checkAnswer('11; 22; 33; 55', task).evidence.map(({ content }) => content)).toEqual([
    'Stock 11',
    '# 22',
    '|33|44|',
    [{ text: '55' }, { text: 'a|b' }],
  ])
})

test('a saved file is traced to its step, and its rows are counted', async ({ running: { open, act, task } }) => {
  await open(ORDERS.replace('>3<', '>7<'))
  const [file] = filesIn((await act('extract', { format: 'csv' })).items)
  expect(checkAnswer(`I saved 3 rows in ${file!.path}`, task()).marks).toMatchObject([
    { verdict: 'computed', note: 'The number of rows read in step 2' },
    { verdict: 'found', note: 'Errand saved this file in step 2.' },
  ])
})

test('the marks cover the values, and change no text', async ({ taskOn }) => {
  const task = await taskOn(ORDERS)
  const piece = fc.constantFrom(
    '1042',
    '**$84.50**',
    '[Ada 5](https://a.test/1)',
    '\n\n',
    '|',
    '\n|-|\n',
    '"Paid"',
    '&amp;',
    ' ',
    '- ',
    '`3`',
    '<b>',
    '9-17',
  )
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 14 }), (pieces) => {
      const result = checkAnswer(pieces.join(''), task)
      const tree = markedAnswer(result)
      expect(textOf(tree)).toBe(textOf(parseAnswer(result.answer)))
      const marked = elementsIn(tree, 'mark').flatMap(({ properties }) => properties.dataMarks as number[])
      expect(new Set(marked).size).toBe(result.marks!.length)
    }),
    { seed: 7, numRuns: 300 },
  )
})

test('any text can be checked against any page', async ({ taskOn }) => {
  const task = await taskOn('Tea')
  const text = fc.string({
    unit: fc.constantFrom(...'0123456789 ,.-/:|$€%()"@\nMayTotal#[]{}'.split('')),
    maxLength: 60,
  })
  fc.assert(
    fc.property(text, text, (answer, shown) => {
      const lines = shown.split('\n').flatMap((line) => [{ parts: [line] }, rowLine(line.split('|'))])
      const steps = [{ ...task.steps[0]!, items: [{ kind: 'lines' as const, lines }] }]
      expect(() => unverified(`${answer}\n\n${answerTable('A|B', answer)}`, { ...task, steps })).not.toThrow()
    }),
    { seed: 7, numRuns: 300 },
  )
})
