import fc from 'fast-check'
import { expect, test } from 'vitest'
import { squash } from '../text/strings.ts'
import { contentOf, tablesIn } from './content.ts'
import { rowLine, type ShownLine } from './lines.ts'
import { failure } from './result.ts'

const read = (...lines: ShownLine[]) => contentOf([{ kind: 'lines', lines }])

test("a page's words stay as they are, whatever of Errand's they look like", () => {
  const start = fc.constantFrom('tag: ', 'more: ', '|', '# ', '- ', '@7 [button] ', '\\', 'Nothing changed.', 'v1 "')
  fc.assert(
    fc.property(start, fc.string(), (first, rest) => {
      const text = squash(first + rest)
      expect(read({ parts: [text] })).toMatchObject([{ text, cells: undefined, isHeading: false, isControls: false }])
      expect(read(rowLine([text, '']))[0]!.cells).toEqual([text, ''])
    }),
    { seed: 1 },
  )
})

test("Errand's own items and markers are no content", () => {
  expect(
    contentOf([
      { kind: 'acted', verb: 'clicked', target: '"Pay 12"' },
      failure('not_found', 'Nothing matches.'),
      { kind: 'remark', text: 'Total 5' },
      { kind: 'lines', lines: [{ parts: [], marker: { kind: 'pdf_page', number: 2 } }] },
    ]),
  ).toEqual([])
})

test('a control reads as its label and value, and a button beside text is left out', () => {
  const button = { ref: 1, role: 'button', name: 'Add to cart' }
  const lines = read(
    { parts: ['$14.00', button] },
    { parts: [button] },
    { parts: [{ ref: 2, role: 'select', name: 'Colour', value: 'Red', options: ['Red', 'Blue'] }] },
    { parts: ['See', { ref: 3, role: 'link', name: 'the terms' }, '.'] },
  )
  expect(lines.map(({ text, isControls }) => [text, isControls])).toEqual([
    ['$14.00', false],
    ['Add to cart', true],
    ['Colour: Red', true],
    ['See the terms.', false],
  ])
})

test('a table keeps a row that spans it, and ends at text or at rows of another width', () => {
  const rows = [['A', 'B'], ['1', '2'], ['Details'], ['3', '4'], ['X', 'Y', 'Z'], ['5', '6', '7']]
  expect(tablesIn(read(...rows.map(rowLine), { parts: ['Text'] }, rowLine(['Q', 'R', 'S'])))).toEqual([
    { columns: ['A', 'B'], rows: [['1', '2'], ['Details'], ['3', '4']] },
    { columns: ['X', 'Y', 'Z'], rows: [['5', '6', '7']] },
    { columns: ['Q', 'R', 'S'], rows: [] },
  ])
})

test('rows that are written as JSON have their header', () => {
  const lines = contentOf([{ kind: 'lines', style: 'json', columns: ['A'], lines: [rowLine(['1'])] }])
  expect(tablesIn(lines)).toEqual([{ columns: ['A'], rows: [['1']] }])
})

test('a table ends where another of the same width starts', () => {
  const lines = read(rowLine(['A']), rowLine(['1']), { ...rowLine(['B']), startsTable: true }, rowLine(['2']))
  expect(tablesIn(lines).map(({ rows }) => rows)).toEqual([[['1']], [['2']]])
})
