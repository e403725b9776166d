import { recordTask } from '../../src/main/routines/record/record.ts'
import { failure } from '../../src/shared/results/result.ts'
import type { Step, Task } from '../../src/shared/tasks/task.ts'
import { calculate, queryTable } from '../support/computing.ts'
import { expect, htmlTable, test } from '../support/tasks.ts'

/** The routine's lines after the one that opens the page. */
const linesOf = (task: Task) => recordTask(task).steps.split('\n').slice(1)
const paragraphs = (...texts: string[]) => texts.map((text) => `<p>${text}</p>`).join('')

const ORDERS = `<h1>Orders</h1>${htmlTable(
  'Order|Customer|Status|Total|',
  '<a href="/1042">1042</a>|Pebble Bakery|Paid|$84.00|<button>Inspect</button>',
  '<a href="/1041">1041</a>|Foghorn Books|Review requested|$12.50|<button>Inspect</button>',
  '<a href="/1040">1040</a>|Lantern Labs|Review requested|$30.00|<button>Inspect</button>',
)}`

for (const [text, answer, line] of [
  [
    'Which orders need review?',
    'Foghorn Books (1041) and Lantern Labs (1040).',
    'Read the table where "Status" is "Review requested" with the columns "Order", "Customer"',
  ],
  ['What is the total of order 1040?', 'It is $30.00.', 'Read the table where "Order" is "{order}"'],
  [
    'Which is the cheapest order?',
    'Foghorn Books, at $12.50.',
    'Read the table with the lowest "Total" with the columns "Customer", "Total"',
  ],
  ['Who placed the latest order?', 'Pebble Bakery.', 'Read the first row of the table'],
  ['Who is our oddest customer?', 'Lantern Labs.', 'Read the table'],
]) {
  test(`"${text}" is read from the table afresh`, async ({ startTask }) => {
    const { open, end } = await startTask(text)
    await open(ORDERS)
    expect(linesOf(end(answer))).toEqual([line])
  })
}

const SUM = { compute: 'sum', column: 'total' }
for (const [text, query, answer, line] of [
  ['What do the orders come to?', SUM, '$126.50 in all.', 'Add up "Total" in the table'],
  ['How many orders are there?', { compute: 'count' }, 'There are 3.', 'Count the rows of the table'],
  [
    'How many orders are paid?',
    { compute: 'count', where: 'Status = Paid' },
    'Just 1.',
    'Count the rows of the table where "Status" is "{status}"',
  ],
  [
    'What is the total by status?',
    { ...SUM, group_by: 'Status', where: 'Total > 20' },
    'Paid: $84.00. Review requested: $30.00.',
    'Add up "Total" in the table where "Total" is above "20" for each "Status"',
  ],
  [
    'Which two are the smallest?',
    { sort: 'Total', limit: 2, column: 'Order, Total' },
    '1041 and 1040.',
    'Read the first 2 rows of the table sorted by "Total" with the columns "Order", "Total"',
  ],
] as const) {
  test(`the query behind "${text}" is copied, and one that led nowhere is not`, async ({ startTask }) => {
    const running = await startTask(text)
    await running.open(ORDERS)
    await queryTable(running, { compute: 'average', column: 'Total', where: 'Customer contains o' })
    await queryTable(running, query)
    expect(linesOf(running.end(answer))).toEqual([line])
  })
}

test('rows that an answer lists beside a figure are read too', async ({ startTask }) => {
  const running = await startTask('List the orders with their sum')
  await running.open(ORDERS)
  await queryTable(running, SUM)
  expect(linesOf(running.end('- Pebble Bakery\n- Foghorn Books\n- Lantern Labs\n\nThey come to $126.50.'))).toEqual([
    'Read the table on every page',
    'Add up "Total" in the table',
  ])
})

test('a routine says that it does not repeat a calculation, and reads its inputs', async ({ startTask }) => {
  const running = await startTask('What is left once the biggest order is taken off?')
  await running.open(ORDERS)
  await queryTable(running, SUM)
  calculate(running, '$126.50 - $84.00')
  expect(linesOf(running.end('$42.50'))).toEqual([
    'Add up "Total" in the table',
    '# A routine cannot do this, and gives the values that it reads instead: Calculate $126.50 − $84.00',
  ])
})

test('one of two like tables goes by its heading, and a footer is no row', async ({ startTask }) => {
  const header = 'Order|Customer|Total'
  const { open, end } = await startTask('What is the total of order 1040?')
  await open(`<h1>Open</h1>${htmlTable(header, '1042|Pebble Bakery|$84.00', header)}
    <h1>Closed</h1>${htmlTable(header, '1040|Lantern Labs|$30.00', header)}`)
  expect(linesOf(end('The total is $30.00.'))).toEqual(['Read the table "Closed" where "Order" is "{order}"'])
})

test('rows that were extracted from one page of several are read from one page', async ({ startTask }) => {
  const { open, act, end } = await startTask('What is the total of order 1040?')
  await open(`${ORDERS}<nav aria-label="Pagination"><a rel="next" href="/orders?page=2">Next</a></nav>`)
  await act('extract', { format: 'json' })
  expect(linesOf(end('It is $30.00.'))).toEqual(['Read the table where "Order" is "{order}" on this page'])
})

test('an answer that a search of a long page gave is read by the same words', async ({ startTask }) => {
  const { open, act, end } = await startTask('What if there is no count?')
  await open('<h1>Manual</h1><h2 style="margin-top: 9000px">Limits</h2><p>If the count is empty, it sets no limit.</p>')
  await act('find', { text: 'is empty' })
  expect(linesOf(end('Then it sets no limit.'))).toEqual(['Read "is empty"'])
})

const SHOP = Object.entries({ Pencil: 2, Mug: 14, Lamp: 48 })
  .map(([name, price]) => `<h2>${name}</h2>${paragraphs('In stock', `$${price}.00 <button>Add to cart</button>`)}`)
  .join('')
const PRICES = '<h1>Mug</h1><p>Price: $14.00</p><h1>Lamp</h1><p>Price: $48.00</p>'
const DESCRIBED = `<h2>Mug</h2>${paragraphs('Holds a lot', '$14.00')}<h2>Lamp</h2>${paragraphs('Warm light', '$48.00')}`
const PARCEL = `<h1>Parcel</h1>${htmlTable('Status|Shipped', 'Carrier|Swift')}`
const DASHBOARD = '<h3>53</h3><p>Bounce rate</p><h3>150</h3><p>New orders</p>'

for (const [text, body, answer, line] of [
  [
    'When does it close?',
    paragraphs('We close at 17:30 today.', 'Call 555 0100'),
    'At 17:30.',
    'Read "We close at #:# …"',
  ],
  [
    'What is my balance?',
    paragraphs('Balance', '$84.00', 'Limit', '$500.00'),
    '$84.00',
    'Read the line after "Balance"',
  ],
  ['Where is my parcel?', PARCEL, 'It has been shipped.', 'Read "Status …"'],
  ['What does the lamp cost?', PRICES, '$48.00', 'Read "Price: …" after "Lamp"'],
  ['How warm is it?', '<h1>Now</h1><p>Cloudy, 21 °C</p>', 'Cloudy, and 21 °C.', 'Read "… # °C …"'],
  ['What does the lamp cost?', DESCRIBED, '$48.00', 'Read "$#" after "Lamp"'],
  ['How much is the mug?', SHOP, 'The mug costs $14.00.', 'Read "$#" after "{item}"'],
  ['Which is the cheapest?', SHOP, 'The Pencil, at $2.00.', 'Read the list'],
  ['Which would my aunt like?', SHOP, 'The Lamp, at $48.00.', 'Read the list'],
  ['How many new orders?', DASHBOARD, '150', 'Read the line before "New orders"'],
  ['When was it edited?', '<p>Edited Monday 15th November 2024</p>', '15 November 2024', 'Read "Edited …"'],
  ['Is the shop open?', '<h1>Shop</h1><p>Come on in</p>', 'Yes.', 'Read the page'],
  ['Summarise this', '<h1>News</h1><p>Rates rose 2% in May.</p>', 'Rates rose 2%.', 'Read the page'],
  // These pages word their lines as Errand words its own.
  ['Which version is it?', paragraphs('tab: 1.25.3', 'more: 7 lines'), '1.25.3', 'Read "tab: …"'],
  ['How far did it go?', '<p>Scrolled 480 px down.</p>', '480 px', 'Read "Scrolled # …"'],
  [
    'How many were there?',
    '<p>12 rows on this page, which has no pager.</p>',
    '12',
    'Read "# rows on this page, which has no pager. …"',
  ],
]) {
  test(`"${text}" is read afresh with ${line}`, async ({ startTask }) => {
    const { open, end } = await startTask(text)
    await open(body)
    expect(linesOf(end(answer))).toEqual([line])
  })
}

test("a page's words about more rows do not limit a reading to one page", async ({ startTask }) => {
  const { open, end } = await startTask('What is the total of order 1040?')
  await open(`<p>3 rows of more: use all to get the rest.</p>${ORDERS}`)
  expect(linesOf(end('It is $30.00.'))).toEqual(['Read the table where "Order" is "{order}"'])
})

test("a click on today's winner is a line to correct", async ({ startTask }) => {
  const linesFor = async (text: string) => {
    const { open, act, end } = await startTask(text)
    await open(
      `<body onclick="event.preventDefault(); log.textContent += 'I'">${ORDERS}<a href="/help">Help</a><p id="log">`,
    )
    for (const target of ['a[href="/1042"]', 'tr:nth-child(2) button', 'a[href="/help"]'])
      await act('click', { target })
    return linesOf(end())
  }
  expect(await linesFor('Inspect the latest order')).toEqual([
    '? Click "1042"',
    '? Click "Inspect" in the row for "1042"',
    'Click "Help"',
  ])
  expect(await linesFor('Inspect order 1042')).toEqual([
    'Click "{item}"',
    'Click "Inspect" in the row for "{item}"',
    'Click "Help"',
  ])
})

test('a value that was shown when the user handed back is read too', async ({ startTask }) => {
  const { open, end } = await startTask('What are the balance and the voucher?')
  await open('<p>Balance: $12.00</p>')
  await open('<p>Voucher: KX-4471</p>', { path: '/voucher' })
  const task = end('$12.00 and KX-4471.')
  const [first, second] = task.steps as [Step, Step]
  const items = [failure('user_only', 'Not run.'), { kind: 'handed_back' as const }, ...second.items]
  expect(linesOf({ ...task, steps: [first, { ...second, state: 'failed', items }] })).toEqual([
    'Read "Balance: …"',
    expect.stringMatching(/^# You took over/),
    'Read "Voucher: …"',
  ])
})

test('a part of the answer that cannot be read again is named', async ({ startTask }) => {
  const { open, act, end } = await startTask('What are the balance and the voucher?')
  await open(`<p>Balance: $12.00</p><button onclick="alert('Voucher KX-4471')">Show</button>`)
  await act('click', { target: 'button' })
  await act('dialog', { answer: 'accept' })
  expect(linesOf(end('$12.00 and KX-4471.')).at(-1)).toMatch(/^# A routine cannot read .*: "KX-4471"$/)
})
