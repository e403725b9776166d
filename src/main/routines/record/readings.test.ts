import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseInstruction } from '../language/grammar.ts'
import type { LineReading } from '../language/instruction.ts'
import { newRowRun, wayBack } from '../replay/row-run.ts'
import { readProgram, reworded } from '../language/program.ts'
import { linesFor } from '../replay/read-lines.ts'
import { shownLines } from '../replay/shown.ts'
import { rowsKept, sumOf } from '../replay/tables.ts'

const PAGE = shownLines(`v3 "Shop" https://a.test
nav: @1 "Total recall" @2 "Cart (3)"
# Mug
Price: $14.00
# Lamp
@4 [select] "Colour" = "Red" of "Red", "Blue" (required)
Price: $48.00
1 order, page 1 of 1
Subtotal: $60.00
|Total|$62.00|
Balance
-5.20 €
below: 3 screens`)

test.each([
  ['Read "Total …"', ['$62.00']],
  ['Read "Price: …"', ['$14.00', '$48.00']],
  ['Read "Price: …" after "Lamp"', ['$48.00']],
  ['Read "Colour: …" after "Mug"', []],
  ['Read "# orders, …"', ['1']],
  ['Read "Balance"', ['-5.20 €']],
  ['Read the line after "Balance"', ['-5.20 €']],
  ['Read "Cart (#)"', ['3']],
  ['Read "Colour"', ['Red']],
  ['Read "screens"', []],
])('%s', (line, values) =>
  expect(linesFor(parseInstruction(line) as LineReading, PAGE).map(({ value }) => value)).toEqual(values),
)

test("what an action did is no line of the page, however its target was given, and a page's like words are", () => {
  const outcomes = [
    'Filled "#search input".',
    'Clicked 30,40.',
    'Dragged @1 to @2. It moved.',
    'Attached 1 file through loc=role:button.',
    'Pressed Tab 3 times.',
    'Selected "Pro" in @4.',
  ]
  const page = ['Selected plan: Pro @5 [button] "Change"', 'Accepted. We will write to you']
  expect(shownLines(['Accepted.', ...outcomes, ...page].join('\n')).map(({ text }) => text)).toEqual([
    'Selected plan: Pro',
    'Accepted. We will write to you',
  ])
})

test('a healed step is reworded alone, and not a step that starts like it', () => {
  const steps = (first: string): string => `# Click "Save"\n1. ${first}\n2. Click "Save" under "Billing"`
  expect(reworded(steps('Click "Save"'), { 'Click "Save"': 'Click "Keep $&"' })).toBe(steps('Click "Keep $&"'))
})

const tableOf = (...cells: string[]) => ({ columns: ['A'], rows: cells.map((cell) => [cell]) })

test("sums follow the column's own way of writing numbers, and refuse what is not one", () => {
  expect(sumOf(tableOf('$1,200.10', '-$0.20', ''), 'a')).toBe('$1199.90')
  expect(sumOf(tableOf('1.200 €', '3,50 €'), 'A')).toBe('€1203.50')
  expect(() => sumOf(tableOf('$1', '€2'), 'A')).toThrow('mixes')
  expect(() => sumOf(tableOf('1', 'on request'), 'A')).toThrow('"on request"')
  expect(rowsKept(tableOf('$9', '$10', '$9'), { extreme: { column: 'A', end: 'lowest' } }).rows).toHaveLength(2)
})

test('the way back never passes a step that committed', () => {
  const step = fc.constantFrom('Open a.test', 'Open /more', 'Click "Go"', 'Type "a" into "B"', 'Read the page')
  const property = fc.property(fc.array(step, { minLength: 1 }), fc.nat(), fc.nat(), (steps, stop, landed) => {
    const { lines } = readProgram(steps.join('\n'), true)
    const next = stop % (steps.length + 1)
    const committed = steps.slice(0, next).lastIndexOf('Click "Go"')
    const way = wayBack({ ...newRowRun({}), next, committed, landing: { url: 'a', next: landed % (next + 1) } }, lines)
    if (way) expect(way.next > committed && way.next <= next).toBe(true)
  })
  fc.assert(property, { seed: 8, numRuns: 300 })
})
