import { parse } from 'csv-parse/sync'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { toCsv, toTabbed } from './csv.ts'

test('a signed number stays exact', () =>
  expect(toCsv([['-5', '+1.5%', '-$12.00', '-2+3']])).toBe("-5,+1.5%,-$12.00,'-2+3\n"))

test('a cell comes back as it was, and never as a formula', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'=+-@ ,;"\t\nAé('.split('')), maxLength: 6 })
  fc.assert(
    fc.property(fc.array(fc.tuple(cell, cell), { minLength: 1 }), (rows) => {
      for (const read of [parse(toCsv(rows), { bom: true }), parse(toTabbed(rows), { delimiter: '\t' })]) {
        expect(read.map((row) => row.map((text) => text.replace(/^'/, '')))).toEqual(rows)
        expect(read.flat().filter((text) => /^\s*([=@]|[+-].*[A(])/.test(text))).toEqual([])
      }
    }),
    { seed: 7 },
  )
})
