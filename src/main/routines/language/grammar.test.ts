import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { EXAMPLE_STEPS } from '../../../shared/routines/examples.ts'
import { parseInstruction } from './grammar.ts'
import { mayCommit, type Instruction } from './instruction.ts'
import { filled, literal } from './placeholders.ts'
import { practiceRoutines } from '../practice.ts'
import { isWrittenAsSteps, readProgram, reviewSteps, withSecretsApart } from './program.ts'

const NOW = new Date(2027, 2, 14, 10)
const SEEDED = { seed: 8, numRuns: 300 }

test.each([
  ['Open example.com.', { action: 'navigate', args: { url: 'example.com' } }],
  ['go to https://a.test/x?y=1 in a new tab', { action: 'tabs', args: { url: 'https://a.test/x?y=1' } }],
  ['Open https://a.test/?d={yesterday as DD MM YYYY}', { action: 'navigate' }],
  ['Go to the next page', { step: { target: { intent: 'pagination_next' } } }],
  ['Press Enter in "City"', { action: 'press', args: { key: 'Enter' }, target: { name: 'City' } }],
  ['Press ctrl + a', { action: 'press', args: { key: 'ctrl+a' } }],
  ['Press the key "j"', { action: 'press', args: { key: 'j' } }],
  ['Press "Enter"', { step: { verb: 'click', target: { name: 'Enter' } } }],
  ['Wait a minute', { kind: 'pause', seconds: 60 }],
  ['Wait 0.5 s', { kind: 'pause', seconds: 0.5 }],
  ['Wait until "Loading" is gone', { args: { text: 'Loading', gone: true } }],
  ['Expect the address to contain "/done"', { args: { url: '/done' } }],
  ['Scroll down', { args: { direction: 'down' } }],
  ['Scroll to the bottom', { args: { direction: 'bottom' } }],
  ['Scroll "Results" to the top', { args: { direction: 'top' }, target: { name: 'Results' } }],
  ['Scroll to "Reviews"', { action: 'scroll', target: { name: 'Reviews' } }],
  ['Upload "a, b.pdf" and "c.pdf" to "CV"', { args: { files: ['a, b.pdf', 'c.pdf'] } }],
  ['Drag "Card" onto "Done"', { target: { name: 'Card' }, to: { name: 'Done' } }],
  ['Double-click "Row"', { args: { double: true } }],
  ['Read the first 3 rows of the table "Top"', { first: 3, everyPage: false, target: { name: 'Top' } }],
  [
    'Read the table where "A where B" is not "x" on this page',
    { where: [{ column: 'A where B', test: 'is not' }], everyPage: false },
  ],
  ['Count the rows where Grade is above average', { where: [{ test: 'is', values: ['above average'] }] }],
  ['Count the rows where Team is Sales and Marketing', { where: [{ values: ['Sales and Marketing'] }] }],
  ['Save the table as Excel', { does: 'save', format: 'xlsx' }],
  [
    'Save the table as CSV with the columns Order, Total and Date',
    { does: 'save', columns: ['Order', 'Total', 'Date'], everyPage: true },
  ],
  ['Read the "Summary" section', { kind: 'page', target: { name: 'Summary' } }],
  [
    'If "Password" is there, click "Sign in"',
    { onlyIf: [{ target: { name: 'Password' } }], step: { target: { name: 'Sign in' } } },
  ],
  ['Type "if it is there" into "Note"', { step: { value: 'if it is there' } }],
  ['Ask me "Which one?" as {choice}', { kind: 'ask', keepAs: 'choice' }],
])('%s', (line, meaning) => expect(parseInstruction(line)).toMatchObject(meaning))

test.each([
  'Open file:///etc/passwd',
  'Open the shop',
  'Wait 2 hours',
  'Wait 11 minutes',
  'Expect success',
  'Read ""',
  'Type into "City"',
  'Press the key "Banana"',
  'Remember "Total"',
  '? Click 3,4',
])('%s is refused', (line) => expect(parseInstruction(line)).toHaveProperty('problem'))

test("the editor's examples and the practice routines are understood", () => {
  const texts = [
    Object.values(EXAMPLE_STEPS).flat().join('\n'),
    ...practiceRoutines('http://a.test').map(({ steps }) => steps),
  ]
  expect(texts.flatMap((text) => reviewSteps(text).problems)).toEqual([])
})

test('no text makes the parser throw', () => {
  const words = fc.constantFrom(...Object.values(EXAMPLE_STEPS).flat().join(' ').split(' '), '"', '{', '}', '\n', '…')
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.array(words, { maxLength: 12 }).map((each) => each.join(' ')),
  )
  fc.assert(
    fc.property(text, (each) => [reviewSteps, isWrittenAsSteps, withSecretsApart].forEach((read) => read(each))),
    SEEDED,
  )
})

test('a value is never read as grammar, as a placeholder or as more of an address', () => {
  const [typing, opening] = ['Type "{x}" into "City"', 'Open https://a.test/find?q={x}&n=1'].map(parseInstruction)
  const property = fc.property(
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom('', '{x}', '" into "B', '&n=2#'),
    (start, end) => {
      const x = start + end
      expect(filled(typing, { x }, NOW)).toMatchObject({ step: { value: x, target: { name: 'City' } } })
      const { url } = (filled(opening, { x }, NOW) as { args: { url: string } }).args
      expect([...new URL(url).searchParams]).toEqual([
        ['q', x],
        ['n', '1'],
      ])
    },
  )
  fc.assert(property, SEEDED)
})

test('a value that names an element stays its name, and may not be empty', () => {
  const step = parseInstruction('Click {label} in the row for "{row}"')
  expect(filled(step, { label: ' the last  "Edit" link ', row: 'x" under "y' }, NOW)).toEqual({
    kind: 'element',
    step: { verb: 'click', target: { name: 'the last "Edit" link', quoted: true, row: 'x" under "y' } },
  })
  expect(() => filled(step, { label: 'Delete', row: ' ' }, NOW)).toThrow('{row} is empty')
})

test('literal text comes back as it was', () => {
  const text = fc.array(fc.constantFrom('{', '}', 'a', ' ', 'today', '"')).map((parts) => parts.join(''))
  fc.assert(
    fc.property(text, (each) => filled(literal(each), {}, NOW) === each),
    SEEDED,
  )
})

describe('a task is steps', () => {
  test.each([
    'Open https://a.test\nType "Lima" into City\nClick Show forecast',
    'Open a.test\nFrobnicate the widget',
    'Opne https://a.test\nClick "Go"',
    '- Open a.test\n- Search for red and blue socks\n- Press Enter',
    'Open a.test\nType Lima into City\nClick "Terms and conditions"\nWait briefly',
  ])('%j', (text) => expect(isWrittenAsSteps(text)).toBe(true))
  test.each([
    'Check the weather in Lima',
    'Open https://a.test and tell me the price',
    'Open a.test\nFind the cheapest flight to Lima',
    'Open a.test\nCheck whether the shop is open',
    'Open a.test\nSelect the cheapest flight',
    'Open a.test\nClick "Inbox"\nDon\'t archive anything',
    'Open a.test\nRead the reviews and summarise them',
    'Open the orders dashboard\nClick "Export"',
    'Type "hello" into the search box on a.test and tell me what happens',
    'Click "Export" on https://a.test/orders',
    'Öffne a.test\nFinde den Preis',
  ])('not %j', (text) => expect(isWrittenAsSteps(text)).toBe(false))
})

test('problems carry the numbers of their lines', () => {
  const { problems } = reviewSteps(
    '# Note\n\nOpen https://me:pw@a.test\nHop\nType "{today as QQ}" into "Day"\nType "x1" into "PIN"',
  )
  expect(problems.map(({ line }) => line)).toEqual([3, 4, 5, 6])
  expect(readProgram('Click "Go"').problems[0]!.message).toContain('No page is open')
})

test('a spelled password leaves the steps', () => {
  expect(
    withSecretsApart(
      'Open a.test\nFill in the form with User: "ada", Password: "s3cret"\nType pw2 into Passwort if it is there',
    ),
  ).toEqual({
    steps:
      'Open a.test\nFill in the form with "User": "ada", "Password": "{password}"\nIf it is there, type "{password 2}" into "Passwort"',
    secrets: { password: 's3cret', 'password 2': 'pw2' },
  })
})

test('only what could commit is never done twice', () => {
  const lines = [
    'Click "A"',
    'Press Enter',
    'Accept the dialog',
    'Reload',
    'Type "a" into "B"',
    'Press Tab',
    'Open a.test',
  ]
  expect(lines.map((line) => mayCommit(parseInstruction(line) as Instruction))).toEqual([
    true,
    true,
    true,
    true,
    false,
    false,
    false,
  ])
})
