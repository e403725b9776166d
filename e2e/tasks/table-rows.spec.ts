import { ORDERS, test, unverified } from '../support/answers.ts'
import { answerTable, expect, htmlTable } from '../support/tasks.ts'

const card = (...lines: string[]) => `<div>${lines.map((line) => `<div>${line}</div>`).join('')}</div>`
const [KETTLE, TOASTER, ADD] = ['<a href="/k">Kettle</a>', '<a href="/t">Toaster</a>', '<button>Add</button>']
const LISTS = {
  cards: `<h1>Shop</h1>${card(KETTLE, 'Steel', '$30.00', ADD)}${card(TOASTER, 'Red', '$45.00', ADD)}`,
  'cards with the price first': `<h1>Shop</h1>${card('$30.00', KETTLE)}${card('$45.00', TOASTER)}`,
  items: '<ul><li>Kettle, steel, $30.00<li>Toaster, red, $45.00</ul>',
  'items that start with a link': `<ul><li>${card(KETTLE, '$30.00')}<li>${card(TOASTER, '$45.00')}</ul>`,
}
const TRUE_PRICES = answerTable('Name|Price', 'Kettle|$30', 'Toaster|$45')
const SWAPPED_PRICES = answerTable('Name|Price', 'Kettle|$45', 'Toaster|$30')

for (const [name, page] of Object.entries(LISTS))
  test(`a row must be one record of ${name}`, async ({ taskOn }) => {
    const task = await taskOn(page)
    expect(unverified(TRUE_PRICES, task)).toEqual([])
    expect(unverified(SWAPPED_PRICES, task)).toEqual(['$45', '$30'])
  })

test('a row must be one record of rows given as JSON', async ({ running: { open, act, task } }) => {
  await open(`<div style="height: 3000px"></div>${htmlTable('Name|Price', 'Kettle|$30.00', 'Toaster|$45.00')}`)
  await act('extract', { format: 'json' })
  const extracted = { ...task(), steps: task().steps.slice(1) }
  expect(unverified(TRUE_PRICES, extracted)).toEqual([])
  expect(unverified(SWAPPED_PRICES, extracted)).toEqual(['$45', '$30'])
})

test("a row's cells must be those of one row, in their own columns", async ({ taskOn }) => {
  const task = await taskOn(ORDERS)
  const rows: [string, string[]][] = [
    ['1042|Pebble Bakery|3|1284 USD|paid', []],
    ['1042|Pebble Bakery|3|$84.50|Paid', ['$84.50']],
    ['1042|Ada King|3|$1,284|Paid', ['Ada King']],
    ['1043|Ada King|5|$84.50|Paid', ['Paid']],
    ['1043|Ada King|2|$84.50|n/a', ['2']],
    ['1042|Pebble Cafe|3|—|Paid', ['Pebble Cafe']],
    ['3|Pebble Bakery|1042|$1,284|Paid', ['3', '1042']],
  ]
  for (const [row, expected] of rows)
    expect.soft(unverified(answerTable('Order|Customer|Qty|Total|Status', row), task), row).toEqual(expected)
})

test("a row may join a list with each record's own page", async ({ running: { open, task } }) => {
  await open(LISTS.cards)
  await open('Weight: 2 kg', { title: 'Kettle', path: '/k' })
  await open('Weight: 3 kg', { title: 'Toaster', path: '/t' })
  expect(unverified(answerTable('Name|Price|Weight', 'Kettle|$30|2 kg', 'Toaster|$45|3 kg'), task())).toEqual([])
  expect(unverified(answerTable('Name|Price|Weight', 'Kettle|$30|3 kg'), task())).toEqual(['3 kg'])
  expect(unverified(answerTable('Feature|Kettle|Toaster', 'Weight|2 kg|3 kg'), task())).toEqual([])
})

test('a row may gather the labelled lines of one page', async ({ taskOn }) => {
  const answer = answerTable('Order|Customer|Total', '1042|Ada King|$84')
  expect(
    unverified(answer, await taskOn('<h1>Order 1042</h1><p>Customer: Ada King<p>Shipping: $4<p>Total: $84')),
  ).toEqual([])
  expect(unverified(answer, await taskOn(htmlTable('Order|1042', 'Customer|Ada King', 'Total|$84')))).toEqual([])
})

test("a name that the user gave does not take another record's cells", async ({ startTask }) => {
  const { open, task } = await startTask('What did Pebble Bakery order?')
  await open(ORDERS)
  expect(unverified(answerTable('Customer|Order|Total', 'Pebble Bakery|1043|$84.50'), task())).toEqual([
    'Pebble Bakery',
  ])
})

test('a row is not mended by what the rest of the page says', async ({ taskOn }) => {
  const task = await taskOn(`${ORDERS}<p>Delivery costs $7.00 at Mill Cafe.`)
  expect(unverified(answerTable('Order|Amount', '1042|$7'), task)).toEqual(['$7'])
  expect(unverified(answerTable('Order|Customer', '1042|Mill Cafe'), task)).toEqual(['Mill Cafe'])
})

test('a row may take a cell from the heading above its table', async ({ taskOn }) => {
  const task = await taskOn(`<h1>Order 1042</h1>${htmlTable('Item|Qty|Price', 'Tea|2|$4')}`)
  expect(unverified(answerTable('Order|Item|Price', '1042|Tea|$4'), task)).toEqual([])
})

test('a number in a name is part of the name', async ({ taskOn }) => {
  const task = await taskOn(htmlTable('Name|Stock', 'Widget 5|3'))
  expect(unverified(answerTable('Name', 'Widget 3'), task)).toEqual(['Widget 3'])
})
