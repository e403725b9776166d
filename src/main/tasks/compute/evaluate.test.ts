import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { Condition, TableQuery } from '../../../shared/tables/query.ts'
import { evaluate } from './evaluate.ts'
import { joinTables } from './join.ts'

const tableOf = (...lines: string[]) => {
  const [columns, ...rows] = lines.map((line) => line.split('|'))
  return { columns: columns!, rows }
}
const where = (column: string, how: Condition['test'], ...values: string[]) => ({
  where: [{ column, test: how, values }],
})
const ask = (table: ReturnType<typeof tableOf>, query: Partial<TableQuery>) =>
  evaluate(table, { does: 'read', columns: [], ...query }, new Date(2026, 2, 10))
const sum = (...lines: string[]) => ask(tableOf(...lines), { does: 'sum', columns: [lines[0]!.split('|').at(-1)!] })

const INVOICES = tableOf(
  'No|Customer|Status|Due|Total',
  '1|Ada|Paid|Feb 20, 2026|$1,284.00',
  '2|Bo|Unpaid|Mar 3, 2026|$84.50',
  '3|Ada|Unpaid|4 days ago|($450.00)',
  '4|Cy|Paid|Dec 1, 2025|',
  'Total||||$918.50',
)

test.each([
  ['$1199.90', ['A', '$1,200.10', '-$0.20', '']],
  ['€1203.50', ['A', '1.200 €', '3,50 €']],
  ['1235.56', ['A', '1.234,56', '1']],
  ['0.3', ['A', '0.1', '0.2']],
  ['-$350.00', ['A', '($450.00)', '$100.00']],
  ['-355', ['A', '(450)', '100', '5-']],
  ['$30.00', ['A', '~~$20.00~~ $15.00', '$15.00']],
  ['9007199254740995', ['A', '9007199254740993', '2']],
  ['3.5 kg', ['A', '2 kg', '1.5kg']],
  ['3 EUR', ['Price (EUR)', '1', '2']],
  ['$3', ['Item|A', 'Tea|$1', 'Subtotal|$1', 'Mug|$2', 'Grand total:|$3']],
  ['$3', ['Item|Qty|A', 'Tea|1|$1', 'Mug|1|$2', '||$3']],
  ['$7', ['Film|A', 'Up|$1', 'Jaws|$2', 'Total Recall|$4']],
])('the sum is %s for %j', (text, lines) => expect(sum(...lines).figures[0]!.text).toBe(text))

test.each([
  [['A', '$1', '€2']],
  [['A', '1 kg', '2 lb']],
  [['A', '1 Gbps', '200 Mbps']],
  [['Currency|A', 'EUR|1.00', 'USD|2.00']],
])('%j is not added up', (lines) => expect(() => sum(...lines)).toThrow('mixes currencies or units'))

test('what is not a number is reported, and is no 0 in an average', () => {
  const table = tableOf('Item|Price', 'Tea|$4', 'Mug|', 'Pot|on request', 'Cup|$8', 'Total|$12')
  expect(ask(table, { does: 'average', columns: ['price'] })).toMatchObject({
    figures: [{ text: '$6', rows: 2 }, { text: '4' }],
    leftOut: { totals: 1, cells: [{ column: 'Price', blank: 1, unreadable: 1, example: 'on request' }] },
  })
})

test.each<[Partial<TableQuery>, string]>([
  [where('status', 'is', 'paid'), '1 4'],
  [where('Customer', 'is', 'Bo', 'Cy'), '2 4'],
  [where('Total', 'is', '84.5'), '2'],
  [where('Total', 'is', ''), '4'],
  [where('Total', 'is below', '100'), '2 3'],
  [where('Due', 'is at least', '2026-03-03'), '2 3'],
  [where('Due', 'is', 'March 2026'), '2 3'],
  [where('Due', 'is below', 'start of this year'), '4'],
  [where('No', 'is', 'Total'), 'Total'],
  [{ extreme: { column: 'Total', end: 'highest' } }, '1'],
  [{ extreme: { column: 'Due', end: 'highest' }, groupBy: 'Status' }, '1 3'],
  [{ sort: { column: 'Total', descending: false } }, '3 2 1 4'],
  [{ sort: { column: 'Due', descending: true }, first: 2 }, '3 2'],
])('%j picks %s', (query, numbers) =>
  expect(
    ask(INVOICES, query)
      .rows.map(([first]) => first)
      .join(' '),
  ).toBe(numbers),
)

test('groups have a figure each, and sort by it', () => {
  const query = { does: 'sum', columns: ['Total'], groupBy: 'Customer', sort: { column: 'Total', descending: true } }
  expect(ask(INVOICES, query as TableQuery).rows).toEqual([
    ['Ada', '$834.00', '2'],
    ['Bo', '$84.50', '1'],
    ['Cy', '', '1'],
  ])
})

test('a query that does not fit says why', () => {
  expect(() => ask(INVOICES, where('State', 'is', 'x'))).toThrow('Its columns are "No", "Customer", "Status"')
  expect(() => ask(INVOICES, where('Total', 'is above', '€5'))).toThrow('currencies')
  expect(() => ask(INVOICES, where('Due', 'is above', '03/04/2026'))).toThrow('a clear date')
  expect(() => ask(INVOICES, { does: 'sum', columns: ['Status'] })).toThrow('"Paid" in the column "Status"')
})

test('a join keeps every record, and counts those with no partner or several', () => {
  const people = { name: 'People', ...tableOf('Name|City', 'ada|Lima', 'Bo|Oslo', 'Bo|Rome') }
  const { table, ...outcome } = joinTables(INVOICES, people, ['Customer', 'Name'])
  expect(table.rows.map((row) => row.at(-1))).toEqual(['Lima', 'Oslo', 'Rome', 'Lima', ''])
  expect(outcome).toMatchObject({ unmatched: 1, repeated: 1 })
  expect(() => joinTables(INVOICES, people)).toThrow('Say which columns')
})

test('sums are exact in any locale, and the groups add up to the whole', () => {
  const rows = fc.array(fc.tuple(fc.constantFrom('Tea', 'Mug'), fc.integer({ min: -1e9, max: 1e9 })), { minLength: 1 })
  const property = fc.property(rows, fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'en-IN'), (cents, locale) => {
    const money = new Intl.NumberFormat(locale, { style: 'currency', currency: 'EUR', currencySign: 'accounting' })
    const table = tableOf('Item|A', ...cents.map(([item, amount]) => `${item}|${money.format(amount / 100)}`))
    for (const groupBy of [undefined, 'Item']) {
      const sums = ask(table, { does: 'sum', columns: ['A'], groupBy }).figures.filter(({ does }) => does === 'sum')
      const total = sums.reduce((all, { exact }) => all + Math.round(Number(exact) * 100), 0)
      expect(total).toBe(cents.reduce((all, [, amount]) => all + amount, 0))
    }
  })
  fc.assert(property, { seed: 18, numRuns: 100 })
})
