import { mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { elementsIn, markedAnswer, parseAnswer, textOf } from '../../../shared/tasks/answer.ts'
import type { Step } from '../../../shared/tasks/task.ts'
import { PAGE, table, taskWith } from './test-support.ts'
import { checkAnswer } from './check-answer.ts'

const ORDERS = `# Orders
|Order|Customer|Qty|Total|Status|
|@77 "1042"|Pebble Bakery|3|$1,284.00|Paid|
|@78 "1043"|Ada King|5|$84.50|Not paid|
|@79 "1044"|Ada King|2|-$12.00|Refunded|
below: 9 screens, 41 controls: "Returns"`
const unverified = (answer: string, ...outputs: (string | Partial<Step>)[]) =>
  checkAnswer(answer, taskWith(outputs)).unverified
const verdicts = (answer: string, ...outputs: (string | Partial<Step>)[]) =>
  Object.fromEntries(checkAnswer(answer, taskWith(outputs)).marks!.map(({ value, verdict }) => [value, verdict]))

test('a found value links to its excerpt, step and page', () => {
  const { evidence, marks } = checkAnswer('Order **1042** came to 1284 dollars.', taskWith(['Hello', ORDERS]))
  const excerpt = '|Order|Customer|Qty|Total|Status|\n|1042|Pebble Bakery|3|$1,284.00|Paid|'
  expect(evidence[0]).toEqual({ values: ['1042', '1284 dollars'], excerpt, page: PAGE, step: 2 })
  expect(marks![1]).toMatchObject({ verdict: 'found', evidence: 0, shown: '$1,284.00' })
})

test.each([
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
  ['|Item|Price (EUR)|\n|Tea|84|', '€84'],
  ['|Item|Net|\n|Tea|($5.00)|', '-$5'],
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
  ['[Tea](/items/tea?b=2&a=1)', 'https://shop.test/items/tea?a=1&b=2'],
  ['|Tea|https://shop.test/items/t%C3%A9/|', '[tea](/items/té)'],
  ['[Tea](https://en.test/wiki/Tea_(drink))', '(see https://en.test/wiki/Tea_(drink)).'],
  ['briefly: "Saved 12 items"', '12'],
  ['Thanks — your order’s placed!', '"Your order\'s placed"'],
])('a page with %s backs %s', (shown, answer) => {
  const found = Object.values(verdicts(answer, shown))
  expect(new Set(found)).toEqual(new Set(['found']))
})

test.each([
  [ORDERS, '104'],
  [ORDERS, '$284'],
  [ORDERS, '$1,284.50'],
  [ORDERS, '77'],
  [ORDERS, '41'],
  [ORDERS, '€84.50'],
  [ORDERS, '$12.00'],
  [ORDERS, '-$84.50'],
  [ORDERS, '$1042'],
  [ORDERS, '5%'],
  [ORDERS, '1.284'],
  [ORDERS, 'https://shop.test/order'],
  [ORDERS, 'https://shop.test/orders?id=2'],
  [ORDERS, '/home/files/orders.csv'],
  ['CA$20', 'US$20'],
  ['5 kg', '5 lb'],
  ['|Item|Price (EUR)|\n|Tea|84.00|', '$84.00'],
  ['12345678901234567890', '12345678901234567891'],
  ['13/04/2026 and 03/04/2026', 'March 4, 2026'],
  ['03/04/2026', '04/03/2026'],
  ['Mar 4, 2025', '2026-03-04'],
  ['5:00 am', '5 pm'],
  ['Call 555\nRoom 1234', '555-1234'],
  ['Agent 7', '007'],
  ['@4 [button] (hint: "icon 24") loc=role:button[nth=31]', '24'],
  ['more: 31 lines, with snapshot cursor=p1-31', '31'],
  ['(17 rows as before)', '17'],
])('a page with %j does not back %s', (shown, value) => expect(unverified(`It is ${value}`, shown)).toEqual([value]))

describe('what the agent entered', () => {
  const fill = (text: string, output: string) => ({
    action: 'fill',
    recorded: { args: { text } },
    output: `Filled @4.\n${output}`,
  })
  const open = (url: string, output: string) => ({
    action: 'navigate',
    recorded: { args: { url } },
    page: { url, title: '' },
    output,
  })

  test('is no evidence when it comes back, in any format', () => {
    expect(unverified('$1,555.00', fill('1555', ''), 'No order of $1,555.00')).toEqual(['$1,555.00'])
    expect(unverified('"blue kettle"', fill('Blue kettle', 'Results for blue kettle'))).toEqual(['blue kettle'])
    expect(unverified('555', open('https://shop.test/?q=555', 'Results for 555'))).toEqual(['555'])
    expect(unverified('555', open('https://shop.test/orders/555', 'Welcome'))).toEqual(['555'])
    expect(unverified('555', { state: 'failed', output: 'Nothing matches "555".' })).toEqual(['555'])
    expect(unverified('31', { action: 'find', output: '31 matches:\nTea' })).toEqual(['31'])
  })

  test('counts if a page showed it first', () => {
    const { evidence } = checkAnswer('1042', taskWith([ORDERS, fill('1042', 'Results for 1042')]))
    expect(evidence[0]).toMatchObject({ values: ['1042'], step: 1 })
  })

  test('stays an echo when the page is checked again', () => {
    const task = taskWith([ORDERS, fill('1555', ''), 'Results for 1555: 1043'])
    expect(checkAnswer('1555; 1042; 1043', task, 2).unverified).toEqual(['1555', '1042'])
  })

  test('an address counts only if it opened', () => {
    const url = 'https://shop.test/made-up'
    expect(unverified(url, open(url, 'Tea'))).toEqual([])
    expect(unverified(url, open(url, 'Gone\nnote: the server answered with HTTP 404.'))).toEqual([url])
  })
})

test("the user's own words are given", () => {
  const path = join(mkdtempSync(join(tmpdir(), 'errand-')), 'parts list.csv')
  writeFileSync(path, 'Part,Count\n12,345\n')
  const task = taskWith([], {
    text: 'Under $50',
    remarks: [{ text: 'Size 44', afterSteps: 0 }],
    pauses: [
      { request: { kind: 'question', title: 'Is it 99?' }, answer: { kind: 'replied', text: '61' }, afterSteps: 0 },
    ],
    attachments: [{ path, bytes: 20 }],
  })
  expect(checkAnswer('$50; 44; 61; 345; parts list.csv; 99; 12345; €50', task).unverified).toEqual([
    '99',
    '12345',
    '€50',
  ])
})

describe('a row of a table', () => {
  const CARDS = '# Shop\n@1 "Kettle"\nSteel\n$30.00\n@2 [button] "Add"\n@3 "Toaster"\nRed\n$45.00\n@4 [button] "Add"'
  const PRICE_FIRST = '# Shop\n$30.00\n@1 "Kettle"\n$45.00\n@3 "Toaster"'
  const ITEMS = '- Kettle, steel, $30.00\n- Toaster, red, $45.00'
  const JSON_ROWS = {
    action: 'extract',
    output: '2 rows from 1 page.\n[{"Name":"Kettle","Price":"$30.00"},\n{"Name":"Toaster","Price":"$45.00"}]',
  }
  const detail = (title: string, output: string) => ({ page: { url: `https://shop.test/${title}`, title }, output })

  test.each([CARDS, PRICE_FIRST, ITEMS, JSON_ROWS])('must be one record of %j', (shown) => {
    expect(unverified(table('Name|Price', 'Kettle|$30', 'Toaster|$45'), shown)).toEqual([])
    expect(unverified(table('Name|Price', 'Kettle|$45', 'Toaster|$30'), shown)).toEqual(['$45', '$30'])
  })

  test.each([
    ['1042|Pebble Bakery|3|1284 USD|paid', []],
    ['1042|Pebble Bakery|3|$84.50|Paid', ['$84.50']],
    ['1042|Ada King|3|$1,284|Paid', ['Ada King']],
    ['1043|Ada King|5|$84.50|Paid', ['Paid']],
    ['1043|Ada King|2|$84.50|n/a', ['2']],
    ['1042|Pebble Cafe|3|—|Paid', ['Pebble Cafe']],
    ['3|Pebble Bakery|1042|$1,284|Paid', ['3', '1042']],
  ])('%s', (row, expected) =>
    expect(unverified(table('Order|Customer|Qty|Total|Status', row), ORDERS)).toEqual(expected),
  )

  test("may join a list with each record's own page", () => {
    const pages = [CARDS, detail('Kettle', 'Weight: 2 kg'), detail('Toaster', 'Weight: 3 kg')]
    expect(unverified(table('Name|Price|Weight', 'Kettle|$30|2 kg', 'Toaster|$45|3 kg'), ...pages)).toEqual([])
    expect(unverified(table('Name|Price|Weight', 'Kettle|$30|3 kg'), ...pages)).toEqual(['3 kg'])
    expect(unverified(table('Feature|Kettle|Toaster', 'Weight|2 kg|3 kg'), ...pages)).toEqual([])
  })

  test('may gather the labelled lines of one page', () => {
    const answer = table('Order|Customer|Total', '1042|Ada King|$84')
    expect(unverified(answer, '# Order 1042\nCustomer: Ada King\nShipping: $4\nTotal: $84')).toEqual([])
    expect(unverified(answer, '|Order|1042|\n|Customer|Ada King|\n|Total|$84|')).toEqual([])
  })

  test("a name that the user gave does not take another record's cells", () => {
    const task = taskWith([ORDERS], { text: 'What did Pebble Bakery order?' })
    expect(checkAnswer(table('Customer|Order|Total', 'Pebble Bakery|1043|$84.50'), task).unverified).toEqual([
      'Pebble Bakery',
    ])
  })

  test('is not mended by what the rest of the page says', () => {
    const page = `${ORDERS}\nDelivery costs $7.00 at Mill Cafe.`
    expect(unverified(table('Order|Amount', '1042|$7'), page)).toEqual(['$7'])
    expect(unverified(table('Order|Customer', '1042|Mill Cafe'), page)).toEqual(['Mill Cafe'])
  })

  test('may take a cell from the heading above its table', () =>
    expect(unverified(table('Order|Item|Price', '1042|Tea|$4'), '# Order 1042\n|Item|Qty|Price|\n|Tea|2|$4|')).toEqual(
      [],
    ))

  test('a number in a name is part of the name', () =>
    expect(unverified(table('Name', 'Widget 3'), '|Name|Stock|\n|Widget 5|3|')).toEqual(['Widget 3']))
})

test('the marks cover the values, and change no text', { timeout: 60_000 }, () => {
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
      const result = checkAnswer(pieces.join(''), taskWith([ORDERS]))
      const tree = markedAnswer(result)
      expect(textOf(tree)).toBe(textOf(parseAnswer(result.answer)))
      const marked = elementsIn(tree, 'mark').flatMap(({ properties }) => properties.dataMarks as number[])
      expect(new Set(marked).size).toBe(result.marks!.length)
    }),
    { seed: 7, numRuns: 300 },
  )
})

test('any text can be checked against any page', { timeout: 60_000 }, () => {
  const text = fc.string({
    unit: fc.constantFrom(...'0123456789 ,.-/:|$€%()"@\nMayTotal#[]{}'.split('')),
    maxLength: 60,
  })
  fc.assert(
    fc.property(text, text, (answer, shown) => void unverified(`${answer}\n\n${table('A|B', answer)}`, shown)),
    { seed: 7, numRuns: 300 },
  )
})

test("a page's line that starts like an outcome backs a value, and an outcome does not", () => {
  const output = 'The user approved this.\nClicked "#plan-77".\nSelected plan: $49.00 @5 [button] "Change"'
  expect(checkAnswer('It costs $49.00, for 77 users.', taskWith([{ action: 'click', output }])).unverified).toEqual([
    '77',
  ])
})
