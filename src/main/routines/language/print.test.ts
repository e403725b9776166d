import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ORDER_TESTS, TEXT_TESTS } from '../../../shared/tables/query.ts'
import { EXAMPLE_STEPS } from '../../../shared/routines/examples.ts'
import { squash } from '../../../shared/text/strings.ts'
import { LONGEST_WAIT_SECONDS, parseInstruction } from './grammar.ts'
import { isThere, type Instruction } from './instruction.ts'
import { toPattern } from './line-patterns.ts'
import { printInstruction } from './print.ts'

const AWKWARD = [
  ...'" \\ \' “ ” « ` , . : ; ? # … ... ( ) { } {city} {{city}} \n \t \u200b \u2028 é 東京 😀 12 a'.split(' '),
  ...' | and | into | to | in the row for | if it is there| is there, | where | as CSV|it'.split('|'),
]
const value = fc.oneof(
  fc.array(fc.constantFrom(...AWKWARD), { maxLength: 6 }).map((parts) => parts.join('')),
  fc.string({ unit: 'grapheme' }),
)
const words = value.map(squash).filter(Boolean)
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 })
const one = fc.constantFrom
/** A record in which anything that is not an arbitrary is a constant. */
const shape = (fields) =>
  fc.record(
    Object.fromEntries(
      Object.entries(fields).map(([key, each]) => [key, each instanceof fc.Arbitrary ? each : one(each)]),
    ),
    { noNullPrototype: true },
  )
const some = (arbitrary) => fc.array(arbitrary, { minLength: 1, maxLength: 3 })

const place = { ordinal: maybe(one(1, 2, 23, -1)), row: maybe(words), under: maybe(words), inDialog: maybe(one(true)) }
const named = (kind) => shape({ name: words, quoted: true, kind, ...place })
const control = one('button', 'link', 'checkbox', 'radio', 'dropdown', 'field', 'tab', 'option')
const target = fc.oneof(named(undefined), named(control), shape({ kind: control, ...place }))
const url = fc.oneof(
  fc.webUrl({ withQueryParameters: true }),
  value.map((end) => `https://a.test/${end}`),
)
const pattern = words.filter((text) => /[^\s….]/.test(text)).map(toPattern)
const keepAs = one('total', 'copied 2', 'größe')
const action = (name, args, elements = {}) => shape({ kind: 'action', action: name, args: shape(args), ...elements })
const element = (step) => shape({ kind: 'element', step: shape(step) })
const table = (fields) =>
  fc
    .tuple(
      shape({
        kind: 'table',
        columns: fc.array(value, { maxLength: 3 }),
        where: maybe(some(shape({ column: value, test: one(...TEXT_TESTS, ...ORDER_TESTS), values: some(value) }))),
        groupBy: maybe(value),
        sort: maybe(shape({ column: value, descending: fc.boolean() })),
        first: maybe(one(1, 2, 1500)),
        extreme: maybe(shape({ column: value, end: one('lowest', 'highest') })),
        everyPage: fc.boolean(),
        ...fields,
      }),
      fc.oneof(shape({ isList: maybe(one(true)) }), shape({ target: named(one('table', 'list')) })),
    )
    .map(([reading, source]) => ({ ...reading, ...source }))

const INSTRUCTIONS = {
  pointing: element({ verb: one('click', 'hover', 'check', 'uncheck'), target }),
  typing: element({ verb: one('type', 'choose'), target, value }),
  'an intent': element({ verb: 'click', target: shape({ intent: one('accept_cookies', 'dismiss', 'search_field') }) }),
  'a field by its intent': element({ verb: 'type', target: { intent: 'search_field' }, value }),
  'a form': element({ verb: 'form', fields: some(shape({ target, value })) }),
  opening: fc.oneof(action('navigate', { url, download: maybe(one(true)) }), action('tabs', { url })),
  moving: action('navigate', { url: one('back', 'forward', 'reload') }),
  tabs: fc.oneof(action('tabs', { index: one(1, 12) }), action('tabs', { close: true, index: maybe(one(1, 12)) })),
  clicking: fc.oneof(
    ...[{ double: true }, { count: 5 }, { hold: 1500 }, { button: one('right', 'middle') }].map((args) =>
      action('click', args, { target }),
    ),
  ),
  pressing: action(
    'press',
    { key: one('Enter', 'Control+A', 'ctrl+a', 'F5', 'j', '"', '.') },
    { target: maybe(target) },
  ),
  scrolling: action('scroll', { direction: one('down', 'left', 'top', 'bottom') }, { target: maybe(target) }),
  revealing: action('scroll', {}, { target }),
  dragging: action('drag', {}, { target, to: target }),
  uploading: action('upload', { files: some(value) }, { target }),
  dialogs: fc.oneof(
    action('dialog', { answer: 'dismiss' }),
    action('dialog', { answer: 'accept', text: maybe(value) }),
  ),
  expecting: action('wait', { text: words, gone: fc.boolean(), seconds: maybe(one(LONGEST_WAIT_SECONDS)) }),
  waiting: fc.oneof(action('wait', { url: maybe(words) }), shape({ kind: 'download' })),
  pausing: shape({ kind: 'pause', seconds: one(0.5, 1, 600) }),
  screenshots: fc.oneof(
    action('screenshot', { full: fc.boolean() }),
    action('screenshot', { full: false }, { target }),
  ),
  asking: shape({ kind: 'ask', question: value, keepAs }),
  'a line': shape({ kind: 'line', pattern, keepAs: maybe(keepAs) }),
  'a line by its anchor': shape({
    kind: 'line',
    pattern: maybe(pattern),
    anchor: pattern,
    side: one('after', 'before'),
  }),
  'a page': shape({ kind: 'page', target: maybe(named('section')) }),
  rows: table({ does: one('read', 'save') }),
  counting: table({ does: 'count' }),
  'adding up': table({ does: one('sum', 'average'), columns: some(value) }),
}

test.each(Object.entries(INSTRUCTIONS))('%s is read back as it was printed, on one line', (_, instructions) => {
  const property = fc.property(instructions, maybe(target), fc.boolean(), (step, other, isOwn) => {
    const sought = isOwn ? (step.step ?? step).target : other
    const instruction = { ...step, onlyIf: sought && isThere(sought) }
    const line = printInstruction(instruction)
    expect(line).not.toMatch(/[\n\r]/)
    expect(parseInstruction(line), line).toEqual(instruction)
  })
  fc.assert(property, { seed: 15, numRuns: 150 })
})

test.each([
  'Open https://a.test/?d={yesterday as DD MM YYYY}',
  'Open "https://a.test/etc."',
  'If it is there, click "Accept all"',
  'If "Password" is there, press Enter in "Password"',
  'Press the key "j"',
  'Type the keys "ls\\n" in "Terminal"',
  'Read the list',
  'Read the first row of the table "Orders"',
  'Read the table where "Status" is "Paid" with the columns "Order", "Total" on this page',
  'Save the table as CSV',
  'Average "Total" in the table where "Status" is "Paid" or "Sent" and "Total" is above "100" for each "Customer"',
  'Add up "Total" in the table sorted by "Total" descending limited to 3 rows',
  'Remember "Total: …" after "{item}" as {total}',
  'Read "…: # (…)"',
])('%s is the standard wording', (line) => expect(printInstruction(parseInstruction(line) as Instruction)).toBe(line))

test.each(
  Object.values(EXAMPLE_STEPS)
    .flat()
    .flatMap((example) => example.split(/\n */)),
)("the editor's example %s keeps its meaning", (line) => {
  const instruction = parseInstruction(line) as Instruction
  expect(parseInstruction(printInstruction(instruction))).toEqual(instruction)
})
