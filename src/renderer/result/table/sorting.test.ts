import { expect, test } from 'vitest'
import { orderOf } from './sorting.ts'

test.each([
  [['-$12.00', '$9.50', '$84', '$1,284.00', 'n/a', '']],
  [['9,50 €', '84,00 €', '1.284 €']],
  [['Dec 30, 2025', '2026-01-02 9:05', '2 January 2026 1:00 pm', 'Feb 1, 2026']],
  [['02/03/2026', '13/03/2026', '01/04/2026']],
  [['apple', 'Item 2', 'item 10', 'Zoë']],
])('%j is in order', (cells) => {
  const rows = [['Header'], ...cells.toReversed().map((cell) => [cell])]
  expect(orderOf(rows, { column: 0, direction: 'ascending' }).map((row) => rows[row]![0])).toEqual(cells)
})

test('a total stays last', () => {
  const rows = [
    ['Item', 'Price'],
    ['Tea', '4'],
    ['Pot', '30'],
    ['Total', '34'],
  ]
  expect(orderOf(rows, { column: 1, direction: 'descending' })).toEqual([2, 1, 3])
})
