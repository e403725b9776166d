import fc from 'fast-check'
import { expect, test } from 'vitest'
import { contentOf } from '../../../shared/results/content.ts'
import { rowLine } from '../../../shared/results/lines.ts'
import { parseInstruction } from '../language/grammar.ts'
import type { Instruction, LineReading } from '../language/instruction.ts'
import { readProgram, reworded } from '../language/program.ts'
import { healedLine } from './healing.ts'
import { linesFor } from './read-lines.ts'
import { newRowRun, wayBack } from './row-run.ts'

const link = (name: string) => ({ role: 'link', name })
const PAGE = contentOf([
  { kind: 'page', version: 3, title: 'Shop', url: 'https://a.test' },
  {
    kind: 'lines',
    lines: [
      { kind: 'nav', parts: [link('Total recall'), link('Cart (3)')] },
      { heading: 1, parts: ['Mug'] },
      { parts: ['Price: $14.00'] },
      { heading: 1, parts: ['Lamp'] },
      { parts: [{ role: 'select', name: 'Colour', value: 'Red', options: ['Red', 'Blue'], states: ['required'] }] },
      { parts: ['Price: $48.00'] },
      { parts: ['1 order, page 1 of 1'] },
      { parts: ['Subtotal: $60.00'] },
      rowLine(['Total', '$62.00']),
      { parts: ['Balance'] },
      { parts: ['-5.20 €'] },
    ],
  },
  { kind: 'outline', side: 'below', screens: 3, controls: 0, headings: [] },
])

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

test.each([
  ['Click Save', 'Click "Keep \\"{{all}}\\""'],
  ['Type "Save" into "Save"', 'Type "Save" into "Keep \\"{{all}}\\""'],
  ['Click "Save" if it is there', 'If it is there, click "Keep \\"{{all}}\\""'],
  ['Drag "Save" to "Later"', 'Drag "Keep \\"{{all}}\\"" onto "Soon"'],
])('healing %s renames its elements and nothing else', (line, healed) => {
  const renamed = new Map(Object.entries({ Save: 'Keep "{all}"', Later: 'Soon' }))
  expect(healedLine(parseInstruction(line) as Instruction, renamed)).toBe(healed)
})

test('a healed step is reworded alone, and not a step that starts like it', () => {
  const steps = (first: string): string => `# Click "Save"\n1. ${first}\n2. Click "Save" under "Billing"`
  expect(reworded(steps('Click "Save"'), { 'Click "Save"': 'Click "Keep $&"' })).toBe(steps('Click "Keep $&"'))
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
