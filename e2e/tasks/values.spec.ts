import { checkAnswer } from '../../src/main/tasks/check/check-answer.ts'
import { ORDERS, test, unverified } from '../support/answers.ts'
import { expect, htmlTable, type RunningTask } from '../support/tasks.ts'

/** Opens a page, and gives the task with only that step. A new browser context for each case would be slow. */
async function aloneOn({ open, task }: RunningTask, page: string) {
  await open(page)
  const whole = task()
  return { ...whole, steps: whole.steps.slice(-1) }
}

const BACKED = [
  ['1.284,50 €', 'EUR 1,284.50'],
  ['1 284,50 €', '€1284.5'],
  ["CHF 1'284.50", '1,284.50 CHF'],
  ['₹1,28,400', 'INR 128400'],
  ['Die Stadt und der Kreis: 1.284', '1,284'],
  ['$84', 'USD 84.00'],
  ['合計1,284円', '¥1284'],
  ['١٢٣', '123'],
  ['1.2k stars', '1,200'],
  ['16GB', '16 GB'],
  ['<p>Kettle: <del>$80</del> $70', 'was $80, now $70'],
  ['<a href=/mug>Mug $19<sup>99</sup></a>', '$19.99'],
  ['<table><tr><th>Order<th>Total<tr class=unread><td>1042<td><s>90</s> 84</table>', '1042: 84'],
  [htmlTable('Item|Price (EUR)', 'Tea|84'), '€84'],
  [htmlTable('Item|Net', 'Tea|($5.00)'), '-$5'],
  ['−5 °C', '-5°C'],
  ['Mar 4, 2026', '2026-03-04'],
  ['4. März 2026', 'March 4th, 2026'],
  ['4 de marzo de 2026', '4 Mar 2026'],
  ['04.03.2026', 'March 4'],
  ['2026年3月4日', '03/04/2026'],
  ['2026-03-04T17:05:00Z', '4 March 2026 at 5:05 pm'],
  ['04-Mar-26', 'March 2026'],
  ['Open from 9 to 17', '9-17'],
  ['Open 9-17', 'until 17'],
  ['Call +1 (555) 123-4567', '555-123-4567'],
  ['Order FW-7301', 'fw7301, or #7301'],
  ['Release v2.10.1', '2.10.1'],
  ['Version 1.2, No. 5', 'v1.2 and No.5'],
  ['ISBN 9783161484100', '978-3-16-148410-0'],
  ['Thanks — your order’s placed!', '"Your order\'s placed"'],
]
test('a page backs a value that is written in another way', async ({ running }) => {
  test.slow()
  for (const [shown, answer] of BACKED) {
    const { marks } = checkAnswer(answer, await aloneOn(running, shown))
    expect.soft(new Set(marks!.map(({ verdict }) => verdict)), `${shown}: ${answer}`).toEqual(new Set(['found']))
  }
})

const NOT_BACKED = [
  ['CA$20', 'US$20'],
  ['5 kg', '5 lb'],
  [htmlTable('Item|Price (EUR)', 'Tea|84.00'), '$84.00'],
  ['12345678901234567890', '12345678901234567891'],
  ['13/04/2026 and 03/04/2026', 'March 4, 2026'],
  ['03/04/2026', '04/03/2026'],
  ['Mar 4, 2025', '2026-03-04'],
  ['5:00 am', '5 pm'],
  ['<p>Call 555<p>Room 1234', '555-1234'],
  ['Agent 7', '007'],
  ['<a href="/a">1</a> <a href="/b">284</a>', '1284'],
]
test('a page does not back a value that only looks like its own', async ({ running }) => {
  test.slow()
  for (const [shown, value] of NOT_BACKED)
    expect.soft(unverified(`It is ${value}`, await aloneOn(running, shown)), shown).toEqual([value])
})

test('a table does not back values that are only near its own', async ({ taskOn, site }) => {
  const task = await taskOn(ORDERS)
  for (const value of [
    '104',
    '$284',
    '$1,284.50',
    '€84.50',
    '$12.00',
    '-$84.50',
    '$1042',
    '5%',
    '1.284',
    '/home/files/orders.csv',
    site.url('/order'),
    site.url('/orders?id=2'),
  ])
    expect.soft(unverified(`It is ${value}`, task)).toEqual([value])
})

test("a link's address is backed however it is written", async ({ running: { open, act, task }, site }) => {
  await open(`<p>Buy <a href="/items/tea?b=2&a=1">Tea</a> or read <a href="https://en.test/wiki/Tea_(drink)">of it</a>.</p>
    ${htmlTable('Name|Price', '<a href="/items/t%C3%A9/">Chai</a>|$4', '<a href="/items/mug">Mug</a>|$5')}`)
  await act('extract')
  expect(unverified('[chai](/items/té)', task())).toEqual([])
  await act('read')
  for (const answer of [site.url('/items/tea?a=1&b=2'), '(see https://en.test/wiki/Tea_(drink)).'])
    expect(checkAnswer(answer, task()).marks).toMatchObject([{ verdict: 'found' }])
})

test('a message that showed only briefly, and a dialog, back their values', async ({
  running: { open, act, task },
}) => {
  await open(`<button id=save onclick="note.textContent = 'Saved 12 items'; setTimeout(() => note.textContent = '', 60)">Save</button>
    <p id=note role=status></p><button id=ask onclick="alert('Code 4471')">Ask</button>`)
  await act('click', { target: '#save' })
  await act('click', { target: '#ask' })
  expect(unverified('12 and 4471', task())).toEqual([])
})
