import { expect, test } from 'vitest'
import { contentOf, type ContentLine } from '../../../shared/results/content.ts'
import type { ShownLine } from '../../../shared/results/lines.ts'
import { parseInstruction } from '../language/grammar.ts'
import type { LineReading } from '../language/instruction.ts'
import { printInstruction } from '../language/print.ts'
import { valueIn, withoutStruck } from '../replay/read-lines.ts'
import { clausesOfCell } from './list-reading.ts'
import { readingOfValue } from './value-reading.ts'

/** Lines are parted by `;`. A heading starts with `#`, and `~` surrounds what is struck out. */
function page(text: string): ContentLine[] {
  const lines = text.split('; ').map((line): ShownLine => ({
    heading: line.startsWith('# ') ? 2 : undefined,
    parts: line
      .replace(/^# /, '')
      .split('~')
      .map((part, at) => (at % 2 ? { mark: 'struck', text: part } : part)),
  }))
  return withoutStruck(contentOf([{ kind: 'lines', lines }]))
}

/** The reading as a saved routine has it. */
function picked(text: string, value: string): LineReading | undefined {
  const lines = page(text)
  const found = readingOfValue(
    lines,
    lines.findIndex((line) => line.text.includes(value)),
    value,
  )
  return found && (parseInstruction(printInstruction(found.instruction)) as LineReading)
}

test.each([
  ['# Lamp; Price: $19.99; Shipping: $4', '$19.99', '# Lamp; New!; Price: $1,017.50; Shipping: $5', '$1,017.50'],
  ['# Lamp; $19.99; Free returns', '$19.99', '# Lamp; Sale; ~$19.99~ $15.00; Free returns', '$15.00'],
  ['# Lamp; $19.99; Free returns', '$19.99', '# Lamp; ~$19.99~; $15.00; Free returns', '$15.00'],
  ['# Desk; $80; # Lamp; $19', '$19', '# Lamp; $21; # Desk; $19', '$21'],
  ['# Pixel 8; $499; # Pixel 9; $699', '$699', '# Pixel 9; $649; # Pixel 8; $499', '$649'],
  ['Order 1042; Status; Packed; Help', 'Packed', 'Order 1042; Status; On its way; Help', 'On its way'],
  ['Your parcel is delayed right now', 'delayed', 'Your parcel is at the depot right now', 'at the depot'],
  ['Updated 5 min ago · Queue 12 people', '12', 'Updated 9 min ago · Queue 3 people', '3'],
  ['# Lampe; 19,99 €; Versand', '19,99 €', '# Lampe; 1.219,00 €; Versand', '1.219,00 €'],
  ['# Sales; 120; Orders; 7; Refunds', '7', '# Sales; 131; Orders; 9; Refunds', '9'],
  ['Delivery; Tue 5 January; Help', 'Tue 5 January', 'Delivery; Mon 1 February; Help', 'Mon 1 February'],
])('in "%s", %s is found again once it has changed', (before, value, after, expected) => {
  expect(valueIn(picked(before, value)!, page(after))).toBe(expected)
})

test.each([
  ['# Desk; $80; # Lamp; $19', '$19', '# Desk; $80'],
  ['# Lamp; $19; # Desk; $80', '$19', '# Lamp; Sold out; # Desk; $80'],
  ['# Shop; # Lamp; Price: $19; # Desk; Sold out', '$19', '# Shop; # Lamp; Sold out; # Desk; Price: $80'],
  ['# Pixel 9; $699; # Pixel 8; Sold out', '$699', '# Pixel 9; Sold out; # Pixel 8; $499'],
])('in "%s", no other value is taken for %s once it has gone', (before, value, after) => {
  expect(valueIn(picked(before, value)!, page(after))).toBeUndefined()
})

test('words with nothing around them have no reading', () => {
  expect(picked('Open', 'Open')).toBeUndefined()
})

test('a cell goes by its column and its record, and not by its rank', () => {
  const rows = [
    ['1', 'Lamp', '5', '5'],
    ['2', 'Desk', '5', '5'],
  ]
  const table = { columns: ['Rank', 'Item', 'Sold', 'Left'], rows }
  expect(clausesOfCell(table, '5', { text: '2 Desk 5 5', header: 'Left' })).toEqual({
    columns: ['Left'],
    where: [{ column: 'Item', test: 'is', values: ['Desk'] }],
    shows: '5',
  })
  expect(clausesOfCell(table, '5', { text: '2 Desk 5 5' })).toBeUndefined()
})
