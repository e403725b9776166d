import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { ActStep, ElementQuery } from '../../../../shared/page/element-query.ts'
import { squash } from '../../../../shared/text/strings.ts'
import { formatStep, parseStep, parseTarget } from './phrase.ts'

const SEEDED = { seed: 8, numRuns: 500 }

test.each([
  ['Click "Show forecast"', 'Click "Show forecast"'],
  ['click on “Show forecast”.', 'Click "Show forecast"'],
  ['Press the Save button', 'Click the "Save" button'],
  ["please tap the link called 'Ada's page'", `Click the "Ada's page" link`],
  ['click Sign in', 'Click "Sign in"'],
  ['click Export in the row for order 1042', 'Click "Export" in the row for "order 1042"'],
  ['click Edit in the Ada King row', 'Click "Edit" in the row for "Ada King"'],
  ['Click "Save" under "Billing" in the dialog', 'Click "Save" under "Billing" in the dialog'],
  ['Click the second "Delete"', 'Click the second "Delete"'],
  ['click the 23rd Delete link', 'Click the 23rd "Delete" link'],
  ['Click "Open in the dialog"', 'Click "Open in the dialog"'],
  ['Type "Lima" into City', 'Type "Lima" into "City"'],
  ['enter Lima in the City field', 'Type "Lima" into the "City" field'],
  ['fill in City with "a into b".', 'Type "a into b" into "City"'],
  ['Type "C:\\Users\\new\\" into Path', 'Type "C:\\\\Users\\\\new\\\\" into "Path"'],
  ['Type "one\ntwo" into Notes', 'Type "one\\ntwo" into "Notes"'],
  ['set Quantity to 3', 'Type "3" into "Quantity"'],
  ['Clear the Search box', 'Type "" into the "Search" field'],
  ['Choose "Yesterday" in "Period"', 'Choose "Yesterday" in "Period"'],
  ['select Peru from the Country dropdown', 'Choose "Peru" in the "Country" dropdown'],
  ['Select "Express" in the dialog', 'Click "Express" in the dialog'],
  ['tick the checkbox next to Ada', 'Check the checkbox in the row for "Ada"'],
  ['Uncheck «  Newsletter »', 'Uncheck "Newsletter"'],
  ['Hover over Account', 'Hover over "Account"'],
  ['Accept the cookies.', 'accept_cookies'],
  ['Search for wool socks', 'Type "wool socks" into search_field'],
  [
    'Fill the form with Name: Ada King, City = "Lima, Peru"',
    'Fill in the form with "Name": "Ada King", "City": "Lima, Peru"',
  ],
])('%s', (written, standard) => expect(formatStep(parseStep(written) as ActStep)).toBe(standard))

test('the value may come apart from the step', () => {
  expect(parseStep('fill_email', 'a@b.test')).toMatchObject({ value: 'a@b.test', target: { intent: 'fill_email' } })
  expect(parseStep('fill the City field', 'Lima')).toMatchObject({ verb: 'type', value: 'Lima' })
  for (const fields of ['{"Name": "Ada", "Terms": true}', 'Name: Ada\r\nTerms: true'])
    expect(parseStep('fill_form', fields)).toMatchObject({ fields: [{ value: 'Ada' }, { value: 'true' }] })
})

test('words that were read as grammar are kept as a possible label', () => {
  expect(parseTarget('the first name field')).toMatchObject({ literals: expect.arrayContaining(['first name']) })
})

test.each(['', 'Dance', 'Click ""', 'Click "Save', 'Click "Save" twice', 'fill_form', 'Type "hunter2 into Password'])(
  '%j is a problem',
  (line) => expect(parseStep(line)).toEqual({ problem: expect.not.stringContaining('hunter2') }),
)

test('a long value is taken, and a long run of words or open quotations is refused', () => {
  const long = 'word '.repeat(19_000)
  expect(parseStep(`Type "${long}" into Notes`)).toMatchObject({ value: long })
  for (const filler of [long, "'a ".repeat(30_000), ' '.repeat(90_000)])
    expect(parseStep(`Type a${filler}b into Notes`)).toEqual({ problem: expect.stringContaining('too long') })
})

const tricky = fc.constantFrom('"', '\\', '”', "'", '\n', ' into ', ' in the dialog', ' with ', ': ', ', ', '.', '\0')
const value = fc.array(fc.oneof(tricky, fc.string({ unit: 'binary', maxLength: 4 }))).map((parts) => parts.join(''))
const label = value.map(squash).filter(Boolean)
const target: fc.Arbitrary<ElementQuery> = fc.record(
  {
    name: label,
    quoted: fc.constant(true as const),
    kind: fc.constantFrom('button', 'link', 'field', 'checkbox', 'radio', 'dropdown', 'table'),
    ordinal: fc.oneof(fc.constant(-1), fc.integer({ min: 1, max: 130 })),
    row: label,
    under: label,
    inDialog: fc.constant(true as const),
  },
  { requiredKeys: ['name', 'quoted'] },
)
const step: fc.Arbitrary<ActStep> = fc.oneof(
  fc.record({ verb: fc.constantFrom('click', 'hover', 'check', 'uncheck'), target }),
  fc.record({ verb: fc.constantFrom('type', 'choose'), target, value }),
  fc.record({ verb: fc.constant('form'), fields: fc.array(fc.record({ target, value }), { minLength: 1 }) }),
)

test('any step is written on one line and read back unchanged', () => {
  fc.assert(
    fc.property(step, (each) => {
      expect(formatStep(each)).not.toMatch(/[\n\r\u2028]/)
      expect(parseStep(formatStep(each))).toEqual(each)
    }),
    SEEDED,
  )
})

test('no text makes the parser throw', () => {
  const opening = fc.constantFrom('', 'Click ', 'Type ', 'Choose ', 'Fill the form with ')
  fc.assert(
    fc.property(opening, value, (start, rest) => void parseStep(start + rest)),
    SEEDED,
  )
})
