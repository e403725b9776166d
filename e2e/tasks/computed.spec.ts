import fc from 'fast-check'
import { checkAnswer } from '../../src/main/tasks/check/check-answer.ts'
import { rowLine } from '../../src/shared/results/lines.ts'
import type { Task } from '../../src/shared/tasks/task.ts'
import { test } from '../support/answers.ts'
import { answerTable, expect, htmlTable } from '../support/tasks.ts'

const SHOP = `<h1>Orders</h1>${htmlTable(
  'Item|Qty|Price|Status|Placed',
  'Tea|14|$4.50|Open|Feb 20, 2026',
  'Mug|26|$12.25|Open|Mar 3, 2026',
  'Pot|31|$30.00|Sent|4 days ago',
)}<p>Returns within 30 days. Tax is 8%. Next delivery Mar 19.`
const markOf = (value: string, answer: string, task: Task) =>
  checkAnswer(answer, task).marks!.findLast((mark) => mark.value === value)

const COMPUTED = [
  ['$16.75', 'Tea is $4.50 and a mug $12.25, so the total is $16.75.', '$4.50 + $12.25'],
  ['$7.75', 'The mug is $7.75 more: $12.25 against $4.50.', '$12.25 − $4.50'],
  ['$63.00', '14 teas at $4.50 each cost $63.00.', '14 × $4.50'],
  ['$15.58', 'The average price is $15.58.', '($4.50 + $12.25 + $30.00) ÷ 3'],
  ['$16.75', 'The open orders total $16.75.', '$4.50 + $12.25'],
  ['15%', '$4.50 is 15% of $30.00.', '$4.50 ÷ $30.00'],
  ['$32.40', '$30.00 plus 8% tax is $32.40.', '$30.00 + 8%'],
  ['3', 'There are 3 orders.', 'The number of rows in the table of step 1'],
  ['2', 'I found 2 things:\n\n- Tea\n- Mug', 'The number of rows in the list'],
  ['$34.50', answerTable('Item|Price', 'Tea|$4.50', 'Pot|$30.00', '**Total**|$34.50'), '$4.50 + $30.00'],
  [
    '$930',
    answerTable('Item|Qty|Price|X', 'Tea|14|$4.50|$63', 'Mug|26|$12.25|$318.50', 'Pot|31|$30.00|$930'),
    '31 × $30.00',
  ],
  ['2', answerTable('#|Item', '1|Tea', '2|Mug'), 'The number of its row'],
  ['11 days', 'From Feb 20, 2026 to Mar 3, 2026 is 11 days.', 'The days from Feb 20, 2026 to Mar 3, 2026'],
  ['April 2, 2026', 'Placed Mar 3, 2026, with 30 days to return: April 2, 2026.', 'Mar 3, 2026 + 30 days'],
  ['2026-03-09', 'Yesterday was 2026-03-09.', '“yesterday”, on 2026-03-10'],
  ['2026-03-06', answerTable('Item|Placed', 'Pot|2026-03-06'), '“4 days ago”, on 2026-03-10'],
  ['2026-03-19', 'It comes on 2026-03-19.', '“Mar 19”, in the year nearest to 2026-03-10'],
]
test('a value that follows from seen ones is computed, with its working', async ({ taskOn }) => {
  const task = await taskOn(SHOP)
  for (const [value, answer, note] of COMPUTED)
    expect.soft(markOf(value, answer, task), answer).toMatchObject({ verdict: 'computed', note })
})

const NOT_COMPUTED = [
  ['$16.76', '$4.50 and $12.25 total $16.76.'],
  ['€16.75', '$4.50 and $12.25 total €16.75.'],
  ['$17', '$4.50 and $12.25 total $17.'],
  ['$13.50', '$4.50 and $9.00 total $13.50.'],
  ['40', 'With 14 teas and 26 mugs, your room is 40.'],
  ['$13.50', answerTable('Item|Price', 'Tea|$4.50', 'Pot|$9.00', 'Total|$13.50')],
  ['2026-03-06', answerTable('Item|Placed', 'Tea|2026-03-06')],
]
test('a value that does not follow is not computed', async ({ taskOn }) => {
  const task = await taskOn(SHOP)
  for (const [value, answer] of NOT_COMPUTED)
    expect.soft(markOf(value, answer, task)!.verdict, answer).toBe('unverified')
})

const money = (cents: number) => `$${(cents / 100).toFixed(2)}`
const whole = (min: number, max: number) => fc.noBias(fc.integer({ min, max }))
const INVENTED = {
  amounts: { value: whole(100, 50_000).map(money), most: 0.002 },
  'whole dollars': { value: whole(1, 500).map((dollars) => `$${dollars}`), most: 0.01 },
  percentages: { value: whole(1, 99).map((share) => `${share}%`), most: 0.04 },
  'counts to 20': { value: whole(1, 20).map((amount) => `${amount} orders`), most: 0.1 },
}

for (const [name, { value, most }] of Object.entries(INVENTED))
  test(`invented ${name} are rarely computed by chance`, async ({ taskOn }) => {
    test.slow()
    const task = await taskOn('Tea')
    const rows = fc.array(fc.tuple(whole(1, 9), whole(100, 9999)), { minLength: 2, maxLength: 8 })
    const cue = fc.constantFrom('The total is', 'The average is', 'The difference is', 'Each costs', 'It is')
    const runs = Number(process.env.ERRAND_RUNS ?? 300)
    const chances = fc
      .sample(fc.tuple(rows, cue, value), { seed: 7, numRuns: runs })
      .filter(([items, words, invented]) => {
        const cells = items.map(([quantity, cents], index) => `Item ${'ABCDEFGH'[index]}|${quantity}|${money(cents)}`)
        // There are too many tables to open each as a page.
        const lines = ['Item|Qty|Price', ...cells].map((row) => rowLine(row.split('|')))
        const { marks } = checkAnswer(`${answerTable('Item|Qty|Price', ...cells)}\n\n${words} ${invented}.`, {
          ...task,
          steps: [{ ...task.steps[0]!, items: [{ kind: 'lines', lines }] }],
        })
        // A count that happens to be the number of rows is simply right.
        return marks!.at(-1)!.verdict === 'computed' && invented !== `${items.length} orders`
      })
    if (process.env.ERRAND_RUNS) console.log(`${name}: ${chances.length} of ${runs}`)
    expect(chances.length / runs).toBeLessThanOrEqual(most)
  })

test('a total over a part of a table is not taken for the whole', async ({ taskOn }) => {
  const task = await taskOn(`${SHOP}<p>Showing 1–3 of 137`)
  expect(markOf('$46.75', 'The prices total $46.75.', task)).toMatchObject({
    verdict: 'unverified',
    note: 'It covers only 3 of the table’s 137 rows',
  })
  expect(markOf('$46.75', 'The prices on this page total $46.75.', task)!.verdict).toBe('computed')
})
