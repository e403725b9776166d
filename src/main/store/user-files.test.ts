import { stringify } from 'csv-stringify/sync'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { sheetIn, textIn } from './user-files.ts'

const rowsOf = (text: string, wanted?: string[]): string[][] =>
  sheetIn(text, 'a.csv', wanted).rows.map(({ cells }) => cells)

test('text is read in the encodings that spreadsheets save', () => {
  const wide = Buffer.from('\ufeffZoë €\r\n', 'utf16le')
  const files = [
    Buffer.from('\ufeffZoë €\r\n'),
    wide,
    Buffer.from(wide).swap16(),
    Buffer.from('Zo\xeb \x80\r', 'latin1'),
  ]
  expect(files.map((bytes) => textIn(bytes, 'a.csv'))).toEqual(files.map(() => 'Zoë €\n'))
  expect(() => textIn(Buffer.from('PK\x03\x04\0\0'), 'a.xlsx')).toThrow('a.xlsx is not a text file')
})

test('the header is found below a title, and rows keep their numbers', () => {
  const sheet = sheetIn('sep=;\nCities, by size\n\nCity;People\nLima;9,7\n;\nQuito\n', 'a.csv', ['city'])
  expect(sheet).toEqual({
    columns: ['City', 'People'],
    rows: [
      { line: 4, cells: ['Lima', '9,7'] },
      { line: 6, cells: ['Quito', ''] },
    ],
  })
})

test('a single column keeps its commas and semicolons', () => {
  expect(rowsOf('City\nLima, Peru\nQuito\n', ['city'])).toEqual([['Lima, Peru'], ['Quito']])
  expect(rowsOf('City\n"Lima, Peru"\nQuito; Ecuador\n', ['city'])).toEqual([['Lima, Peru'], ['Quito; Ecuador']])
})

test('damage is named', () => {
  expect(() => rowsOf('')).toThrow('a.csv is empty')
  expect(() => rowsOf('a,b\n"1,2\n')).toThrow('a.csv is damaged')
  expect(() => rowsOf('a,b\n1,2,3\n', ['a'])).toThrow('Row 2 of a.csv has more cells')
})

test('any table comes back as it was written', () => {
  const cell = fc
    .array(fc.constantFrom('a', ',', ';', '\t', '|', '"', '\n', ' ', 'é'))
    .map((parts) => `x${parts.join('')}`)
  const property = fc.property(fc.array(fc.tuple(cell, cell)), fc.constantFrom(',', ';', '\t'), (rows, delimiter) => {
    expect(rowsOf(stringify([['name', 'town'], ...rows], { delimiter }), ['name'])).toEqual(rows)
  })
  fc.assert(property, { seed: 8, numRuns: 200 })
})
