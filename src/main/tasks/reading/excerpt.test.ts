import fc from 'fast-check'
import { expect, test } from 'vitest'
import { rowLine, type ShownLine } from '../../../shared/results/lines.ts'
import { renderLine } from '../../../shared/results/render-lines.ts'
import { excerptAbout, excerptFrom, excerptsAbout, inPieces, type Excerpt } from './excerpt.ts'

const measure = (text: string): number => Math.ceil(text.length / 4)
const textOf = ({ lines }: Excerpt): string[] => lines.map((line) => renderLine(line))
const prose = (count: number): ShownLine[] =>
  Array.from({ length: count }, (_, at) => ({ parts: [`The tenant is to keep room ${at} as it is.`] }))

test('a long text is cut to the passage that bears on the question, under its heading', () => {
  const passage = [
    { parts: ['Pets'], heading: 2 },
    ...prose(9),
    { parts: ['Deposits for a dog:'] },
    { parts: ['$300'] },
  ]
  const shown = textOf(
    excerptAbout([...prose(900), ...passage, ...prose(900)], 'What is the dog deposit?', 200, measure),
  )
  expect(shown).toEqual(expect.arrayContaining(['## Pets', 'Deposits for a dog:', '$300']))
})

test('a row comes with its header, whether it is found or read on to', () => {
  const rows = [['Order', 'Total'], ...Array.from({ length: 5000 }, (_, at) => [`A-${at}`, `$${at}.50`])].map(rowLine)
  expect(textOf(excerptAbout(rows, 'Total of A-4322?', 100, measure))).toEqual(
    expect.arrayContaining(['|Order|Total|', '|A-4322|$4322.50|']),
  )
  expect(textOf(excerptFrom(rows, 11, 60, measure)).slice(0, 3)).toEqual([
    '|Order|Total|',
    '(lines 2 to 11 are left out)',
    '|A-10|$10.50|',
  ])
})

test('a short text stays whole beside a long one, and a paragraph is not cut inside a number', () => {
  const [long, short] = excerptsAbout([prose(900), prose(5)], 'Compare', 500, measure)
  expect([short!.kept, long!.kept > 25]).toEqual([5, true])
  const pieces = inPieces([{ parts: ['pay 1 234 567 now '.repeat(200).trim()] }])
  expect(pieces.map((line) => /^(?:pay|now|1 234 567)/.test(renderLine(line)))).toEqual([true, true, true, true])
})

test('an excerpt fits its room, keeps the order, and accounts for every line', () => {
  const texts = fc.array(fc.string({ maxLength: 60 }), { maxLength: 200, size: 'max' })
  const property = fc.property(texts, fc.string(), fc.integer({ min: 80, max: 900 }), (all, question, room) => {
    const lines = all.map((text) => ({ parts: [text] }))
    const excerpt = excerptAbout(lines, question, room, measure)
    const restored = excerpt.lines.flatMap((line) =>
      line.marker?.kind === 'left_out' ? lines.slice(line.marker.from - 1, line.marker.to) : line,
    )
    expect(restored).toEqual(lines)
    expect(measure(textOf(excerpt).join('\n'))).toBeLessThanOrEqual(room)
  })
  fc.assert(property, { seed: 18, numRuns: 100 })
})
