import { writeFileSync } from 'node:fs'
import { checkAnswer } from '../../src/main/tasks/check/check-answer.ts'
import { test } from '../support/answers.ts'
import { calculate, queryTable } from '../support/computing.ts'
import { answerTable, expect, htmlTable, type RunningTask } from '../support/tasks.ts'

const ROWS = [
  'Invoice|Customer|Status|Due|Tax|Total',
  'A-101|Pebble Bakery|Paid|Feb 20, 2026|$10.00|$1,284.00',
  'A-102|Ada King|Unpaid|Mar 3, 2026|$2.50|$84.50',
  'A-103|Ada King|Paid|4 days ago|$9.00|$1,012.00',
  'A-104|Lantern Labs|Unpaid|Mar 5, 2026|$1.25|$100.00',
]
const INVOICES = `<h1>Invoices</h1>${htmlTable(...ROWS)}<p>Pay within 30 days. The fee is 8%. Next run Mar 19.`
const SUM = { compute: 'sum', column: 'Total' }

const markOf = (value: string, answer: string, { task }: RunningTask) =>
  checkAnswer(answer, task()).marks!.findLast((mark) => mark.value === value)

/** In each answer, the value in braces must get the verdict. */
function expectVerdicts(verdict: string, running: RunningTask, answers: string[]) {
  for (const answer of answers) {
    const mark = markOf(/\{(.*)\}/.exec(answer)![1]!, answer.replace(/[{}]/g, ''), running)
    expect.soft(mark?.verdict, `${answer} ${mark?.note}`).toBe(verdict)
  }
}

test('a figure that no tool gave is not verified, however right it is', async ({ running }) => {
  await running.open(INVOICES)
  expectVerdicts('unverified', running, [
    'The invoices total {$2,480.50}.',
    'There are {4} unpaid.',
    '$84.50 and $100.00 total {$184.50}.',
    'From Feb 20, 2026 to Mar 3, 2026 is {11 days}.',
    '{2} are unpaid:\n\n- A-101\n- A-102',
  ])
  expectVerdicts('computed', running, [
    'I found {2} invoices:\n\n- A-101\n- A-102',
    answerTable('#|Invoice', '1|A-101', '{2}|A-102'),
    'Yesterday was {2026-03-09}.',
    answerTable('Invoice|Due', 'A-103|{2026-03-06}'),
    'It runs on {2026-03-19}.',
  ])
})

test('a figure is evidence for the rows, the column and the operation that it is of', async ({ running }) => {
  await running.open(INVOICES)
  expect(await queryTable(running, SUM)).toBe(
    '$2480.50 = The sum of “Total” in all 4 rows of “Invoices”: $1,284.00 + $84.50 + $1,012.00 + $100.00',
  )
  await queryTable(running, { ...SUM, where: 'Status = Unpaid' })
  await queryTable(running, { compute: 'average', column: 'Total' })
  await queryTable(running, { ...SUM, where: 'Total > 1000' })
  expectVerdicts('computed', running, [
    'The invoices total {$2,480.50}.',
    'Paid and unpaid invoices come to {$2,480.50}, including the one for Pebble Bakery.',
    '{$184.50} is outstanding.',
    'The invoices that are not paid total {$184.50}.',
    '2 of the {4} invoices are unpaid.',
    'Of 4 invoices, {2} are unpaid ($184.50).',
    'The unpaid total is $184.50, and the grand total is {$2,480.50}.',
    'The average is {$620.13}.',
    'Invoices over $1,000 total {$2,296}.',
    answerTable('Invoice|Total', 'A-102|$84.50', 'A-104|$100.00', '**Total**|{$184.50}'),
  ])
  expectVerdicts('unverified', running, [
    'The paid invoices total {$2,480.50}.',
    'For Ada King, the total is {$2,480.50}.',
    'Excluding unpaid ones, they total {$2,480.50}.',
    'There are {4} unpaid invoices.',
    '2 unpaid invoices total {$2,480.50}.',
    '2 are unpaid ({$2,480.50}).',
    'The paid invoices total {$184.50}.',
    'All invoices total {$184.50}.',
    'The invoices due in March total {$2,480.50}.',
    'Invoices over $100.00 total {$2,480.50}.',
    'The tax comes to {$2,480.50}.',
    'The average invoice is {$2,480.50}.',
    'They total {$620.13}.',
    'There are {4} customers.',
    'They total {€2,480.50}.',
    'They total {$2,481}.',
    answerTable('Status|Total', 'Paid|{$2,480.50}'),
    answerTable('Invoice|Total', 'A-102|$84.50', 'A-104|$100.00', '**Total**|{$2,480.50}'),
  ])
  expect(markOf('$2,480.50', 'The paid invoices total $2,480.50.', running)!.note).toContain(
    'The answer speaks of rows whose “Status” is “Paid”, but $2480.50 = The sum of “Total” in all 4 rows',
  )
})

test('a bare figure is held against the question, and a group against its row', async ({ startTask }) => {
  const running = await startTask('Open the list. What do the paid invoices come to?')
  await running.open(INVOICES)
  await queryTable(running, SUM)
  await queryTable(running, { ...SUM, group_by: 'Status' })
  await queryTable(running, { group_by: 'Customer' })
  const groups = (paid: string, unpaid: string) => answerTable('Status|Sum', `Paid|${paid}`, `Unpaid|${unpaid}`)
  expectVerdicts('computed', running, [
    '{$2,296.00}',
    'Ada King has 2. There are {3} customers.',
    groups('{$2,296.00}', '$184.50'),
  ])
  expectVerdicts('unverified', running, ['{$2,480.50}', groups('{$184.50}', '$2,296.00')])
})

test("a page's own total is not that of some rows, nor is a cell their count", async ({ running }) => {
  await running.open(
    htmlTable('Item|Qty|Status|Price', 'Tea|4|Unpaid|$1', 'Mug|7|Paid|$2', 'Pot|9|Unpaid|$9', 'Total|||$12'),
  )
  expectVerdicts('unverified', running, ['The paid items total {$12}.', 'There are {4} unpaid items.'])
  expectVerdicts('found', running, ['They total {$12}.', 'You ordered {4} Tea, still unpaid.'])
})

test('a calculation is evidence if its inputs are', async ({ running }) => {
  await running.open(INVOICES)
  await queryTable(running, SUM)
  for (const expression of [
    '$84.50 + 8%',
    '$84.50 + $100.00',
    '84.50 - 100.00',
    'Mar 3, 2026 + 30 days',
    '$1,284.00 / $2,480.50',
  ])
    expect.soft(calculate(running, expression)).not.toContain('note:')
  expect(calculate(running, '$84.50 * 17')).toContain('No page or result showed 17')
  expect(calculate(running, '$1436.50 + $10.00')).toContain('No page or result showed $1436.50')
  expectVerdicts('computed', running, [
    'With the fee it is {$91.26}.',
    'It is {$15.50} cheaper.',
    'Pay by {April 2, 2026}.',
    'Pebble Bakery makes up {52%}.',
    'The unpaid ones total {$184.50}.',
  ])
  expectVerdicts('unverified', running, [
    'The paid ones total {$184.50}.',
    'That is {$1,436.50}.',
    'That is {$1,446.50}.',
    'It is {€15.50} cheaper.',
  ])
})

test('a result over a part of a table is not taken for the whole', async ({ running }) => {
  await running.open(`${INVOICES}<p>Showing 1–4 of 137`)
  expect(await queryTable(running, SUM)).toContain('It covers only 4 of the 137 rows of “Invoices”.')
  calculate(running, '$2480.50 + 8%')
  expectVerdicts('unverified', running, [
    'Those of the last 30 days total {$2,480.50}.',
    'With the fee they total {$2,678.94}.',
  ])
  expectVerdicts('computed', running, ['The invoices on this page total {$2,480.50}.'])
})

for (const format of ['table', 'csv'])
  test(`a query has every row of a long extract as ${format}, and those that it picks are seen`, async ({
    running,
  }) => {
    const rows = Array.from({ length: 900 }, (_, index) => `Part ${index + 1000}|Kind ${index % 3}|$${index}.25`)
    await running.open(htmlTable('Name|Kind|Price', ...rows))
    await running.act('extract', { format })
    await running.act('snapshot')
    expect(await queryTable(running, { compute: 'sum', column: 'Price' })).toMatch(
      /^\$404775\.00 = .* all 900 rows [^\n]*$/,
    )
    const answer = answerTable('Name|Price', 'Part 1899|{$899.25}')
    expectVerdicts('unverified', running, [answer])
    await queryTable(running, { compute: 'highest', column: 'Price' })
    expectVerdicts('found', running, [answer])
  })

test('tables are joined across pages and files, and named when it is unclear which is meant', async ({ startTask }) => {
  const path = test.info().outputPath('limits.csv')
  writeFileSync(path, 'Name;Limit\nAda King;1.000,50\nPebble Bakery;2.000,00\n')
  const running = await startTask('Look', [{ path, bytes: 60 }])
  expect(await queryTable(running, { compute: 'sum', column: 'Limit' })).toMatch(/^3000\.50 = /)
  await running.open(INVOICES)
  await running.act('extract')
  const people = (title: string, ...rows: string[]) => `<h2>${title}</h2>${htmlTable('Customer|City|Phone', ...rows)}`
  await running.open(
    people('Clients', 'Ada King|Lima|none', 'Lantern Labs|Oslo|none') + people('Leads', 'Bo|Rome|none'),
    { path: '/people' },
  )
  await expect(queryTable(running, { where: 'City = Lima' })).rejects.toThrow(/Say which table[^]*"Clients"[^]*"Leads"/)
  await expect(queryTable(running, { table: 'Invoices', where: 'State = x' })).rejects.toThrow(
    'Its columns are "Invoice"',
  )

  const joined = { table: 'Invoices', join: 'Clients', where: 'City = Lima' }
  expect(await queryTable(running, { ...joined, ...SUM })).toMatch(
    /^\$1096\.50 = [^\n]*\nnote: 1 row met no row[^\n]*$/,
  )
  await queryTable(running, { ...joined, column: 'Invoice, City' })
  expectVerdicts('found', running, [answerTable('Invoice|City', 'A-102|{Lima}')])
  const limited = { table: 'Invoices', join: 'limits.csv on Customer = Name', where: 'Limit > 1500', compute: 'count' }
  expect(await queryTable(running, limited)).toMatch(/^1 = /)
})
