import { expect, test } from 'vitest'
import type { Step, Task } from '../../../shared/tasks/task.ts'
import { PAGE, taskWith } from '../../tasks/check/test-support.ts'
import { checkAnswer } from '../../tasks/check/check-answer.ts'
import { reviewSteps } from '../language/program.ts'
import { recordTask } from './record.ts'

type Draft = Partial<Step>

const page = (body: string): string => `v1 "Orders" ${PAGE.url}\n${body}`
const open = (body: string, url = PAGE.url): Draft => ({
  action: 'navigate',
  recorded: { args: { url } },
  output: page(body),
})
const act = (action: string, target: string | undefined, args = {}, output = 'Clicked @1.\nMore'): Draft => ({
  action,
  summary: 'Click 3,4',
  recorded: { args, target },
  output,
})

/** The task's day is 10 March 2026. */
function record(text: string, steps: Draft[], answer = 'Done.', more: Partial<Task> = {}) {
  const task = taskWith(steps, { text, status: 'done', ...more })
  const routine = recordTask({ ...task, result: checkAnswer(answer, task) })
  return { ...routine, lines: routine.steps.split('\n').slice(1) }
}

const ORDERS = `# Orders
|Order|Customer|Status|Total||
|@7 "1042"|Pebble Bakery|Paid|$84.00|@8 [button] "Refund"|
|@9 "1041"|Foghorn Books|Review requested|$12.50|@10 [button] "Refund"|
|@11 "1040"|Lantern Labs|Review requested|$30.00|@12 [button] "Refund"|`

test.each([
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
  ['What do the orders come to?', '$126.50 in all.', 'Add up "Total" in the table'],
  ['How many orders are there?', 'There are 3.', 'Count the rows of the table'],
  ['How many orders are paid?', 'Just 1.', 'Count the rows of the table where "Status" is "{status}"'],
])('%s is read from the table afresh', (text, answer, line) =>
  expect(record(text, [open(ORDERS)], answer).lines).toEqual([line]),
)

test('one of two like tables goes by its heading, and a footer is no row', () => {
  const tableOf = (title: string, row: string): string =>
    `# ${title}\n|Order|Customer|Total|\n${row}\n|Order|Customer|Total|`
  const both = `${tableOf('Open', '|1042|Pebble Bakery|$84.00|')}\n${tableOf('Closed', '|1040|Lantern Labs|$30.00|')}`
  expect(record('What is the total of order 1040?', [open(both)], 'The total is $30.00.').lines).toEqual([
    'Read the table "Closed" where "Order" is "{order}"',
  ])
})

test('an answer that a search of a long page gave is read by the same words', () => {
  const found = act(
    'find',
    undefined,
    { text: 'is empty' },
    '1 match:\n## Limits\nIf the count is empty, it sets no limit.',
  )
  expect(record('What if there is no count?', [open('# Manual'), found], 'Then it sets no limit.').lines).toEqual([
    'Read "is empty"',
  ])
})

test('links that a step brought up are no sign that it worked', () => {
  const added = act('press', undefined, { key: 'Enter' }, 'Pressed Enter.\n@6 "All" @7 "Completed"')
  expect(record('Add the note', [open('# Notes'), added]).lines).toEqual(['Press Enter'])
})

const SHOP = Object.entries({ Pencil: 2, Mug: 14, Lamp: 48 })
  .map(([name, price], index) => `## ${name}\nIn stock\n$${price}.00 @${index + 1} [button] "Add to cart"`)
  .join('\n')

test.each([
  ['When does it close?', 'We close at 17:30 today.\nCall 555 0100', 'At 17:30.', ['Read "We close at #:# …"']],
  ['What is my balance?', 'Balance\n$84.00\nLimit\n$500.00', '$84.00', ['Read the line after "Balance"']],
  ['Where is my parcel?', '# Parcel\n|Status|Shipped|\n|Carrier|Swift|', 'It has been shipped.', ['Read "Status …"']],
  [
    'What does the lamp cost?',
    '# Mug\nPrice: $14.00\n# Lamp\nPrice: $48.00',
    '$48.00',
    ['Read "Price: …" after "Lamp"'],
  ],
  ['How warm is it?', '# Now\nCloudy, 21 °C', 'Cloudy, and 21 °C.', ['Read "… # °C …"']],
  [
    'What does the lamp cost?',
    '## Mug\nHolds a lot\n$14.00\n## Lamp\nWarm light\n$48.00',
    '$48.00',
    ['Read "$#" after "Lamp"'],
  ],
  ['How much is the mug?', SHOP, 'The mug costs $14.00.', ['Read "$#" after "{item}"']],
  ['Which is the cheapest?', SHOP, 'The Pencil, at $2.00.', ['Read the list']],
  ['Which would my aunt like?', SHOP, 'The Lamp, at $48.00.', ['Read the list']],
  ['How many new orders?', '### 53\nBounce rate\n### 150\nNew orders', '150', ['Read the line before "New orders"']],
  ['When was it edited?', 'Edited Monday 15th November 2024', '15 November 2024', ['Read "Edited …"']],
  ['Is the shop open?', '# Shop\nCome on in', 'Yes.', ['Read the page']],
  ['Summarise this', '# News\nRates rose 2% in May.', 'Rates rose 2%.', ['Read the page']],
])('%s is read from its line afresh', (text, body, answer, lines) =>
  expect(record(text, [open(body)], answer).lines).toEqual(lines),
)

test('values of the task become parameters, dates stay relative, and limits stay', () => {
  const routine = record(
    "Export last month's red socks orders from yesterday. Don't refund",
    [
      open(
        '@1 [textbox] "Search red socks"',
        'https://shop.test/orders?q=red+socks&from=01%2F02%2F2026&to=2026-02-28&v=2',
      ),
      act('fill', '"Search red socks"', { text: 'red socks' }, 'Filled @1.\n@2 "Red socks, wool"'),
      act('click', '"Red socks, wool"'),
      act('fill', '"Day"', { text: 'March 9, 2026' }),
      act('fill', '"Note"', { text: '{not a parameter}' }),
    ],
    'Done.',
    {
      limits: [
        { kind: 'never', phrase: 'refund' },
        { kind: 'pause_at', phrase: 'export' },
      ],
    },
  )
  expect(routine.steps.split('\n')).toEqual([
    'Open https://shop.test/orders?q={search}&from={start of last month as DD/MM/YYYY}&to={end of last month as YYYY-MM-DD}&v=2',
    'Type "{search}" into "Search red socks"',
    'Click "{search}, wool"',
    'Type "{date as MMMM D, YYYY}" into "Day"',
    'Type "{{not a parameter}}" into "Note"',
  ])
  expect(routine.values).toEqual({ search: 'red socks', date: 'yesterday' })
  expect(routine.task).toBe("Pause at export. Export last month's {search} orders from {date}. Don't refund")
  expect(reviewSteps(routine.steps).problems).toEqual([])
})

test('a sign-in and a cookie banner are done only when they are there, and no secret is kept', () => {
  const signIn = { url: 'https://shop.test/login', title: 'Sign in' }
  const { lines } = record('Sign in as ada', [
    { ...open('We use cookies. @1 [button] "Accept all"'), page: signIn },
    { ...act('click', '"Accept all"'), page: signIn },
    { ...act('fill', '"User"', { text: 'ada' }), page: signIn },
    { ...act('fill', '"Password"', { text: '{{password:3}}' }), page: signIn },
    act('click', '"Sign in"'),
    { action: 'fill', recorded: { args: {}, target: '"Card number"', isSecret: true } },
  ])
  expect(lines).toEqual([
    'If it is there, click "Accept all"',
    'If "Password" is there, type "{user}" into "User"',
    'If it is there, type "{password}" into "Password"',
    'If "Password" is there, click "Sign in"',
    'Type "{secret card number}" into "Card number"',
  ])
})

test('a value that was copied from a page is read again, and a commit is checked', () => {
  const { lines } = record('Pass the tracking number on', [
    open('Tracking number: ZX-4471'),
    act('fill', '"Note"', { text: 'ZX-4471' }),
    act('click', '"Send"', {}, 'The user approved this.\nClicked @1.\nMessage sent at 10:42'),
  ])
  expect(lines).toEqual([
    'Remember "Tracking number: …" as {copied}',
    'Type "{copied}" into "Note"',
    'Click "Send"',
    'Expect "Message sent at"',
  ])
})

test('what cannot be put in words is a line to correct', () => {
  const { steps } = record('Book tomorrow', [
    open('Calendar'),
    act('click', undefined),
    act('click', '"11"'),
    act('click', '"Idle"', {}, 'Clicked @1. Nothing changed.'),
  ])
  expect(reviewSteps(steps)).toMatchObject({ steps: 1, problems: [{ line: 2 }, { line: 3 }] })
})

test("a click on today's winner is a line to correct", () => {
  const steps = [
    open(ORDERS),
    act('click', '"1042"'),
    act('click', '"Refund" in the row for "1042"'),
    act('click', '"Help"'),
  ]
  expect(record('Refund the latest order', steps).lines).toEqual([
    '? Click "1042"',
    '? Click "Refund" in the row for "1042"',
    'Click "Help"',
  ])
  expect(record('Refund order 1042', steps).lines.slice(0, 2)).toEqual([
    'Click "{item}"',
    'Click "Refund" in the row for "{item}"',
  ])
})
