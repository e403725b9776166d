import { randomBytes } from 'node:crypto'
import fc from 'fast-check'
import { strFromU8, unzipSync } from 'fflate'
import { expect, test } from 'vitest'
import { isTable, type Block } from '../../../../shared/results/document.ts'
import { tableFile } from '../../../store/table-file.ts'
import { parse } from './parse.ts'
import { paragraph, wordFileOf, workbookOf } from './test-support.ts'

async function read(content: Uint8Array | string, name = 'a.xlsx'): Promise<Block[] | string> {
  const parsed = await parse({ bytes: Buffer.from(content), name })
  return 'problem' in parsed ? parsed.problem : parsed.blocks
}

const words = (at: string, text: string): string => `<c r="${at}" t="inlineStr"><is><t>${text}</t></is></c>`
const number = (at: string, value: number, style = 0): string => `<c r="${at}" s="${style}"><v>${value}</v></c>`
const sheet = (rows: Record<number, string[]>, after = ''): string =>
  `<x:worksheet>${Object.entries(rows)
    .map(([at, cells]) => `<x:row r="${at}">${cells.join('')}</x:row>`)
    .join('')}${after}</x:worksheet>`

test('a sheet comes as its titles and tables, with each value as the cell shows it', async () => {
  const rows = {
    1: [words('B1', 'Q1 &amp; Q2')],
    3: [words('B3', 'Region'), words('C3', 'Day'), words('E3', 'Total')],
    4: [words('B4', 'North'), number('C4', 46085, 1), number('E4', 1234.5, 2)],
    5: [number('C5', 46086, 1), number('E5', -450, 2)],
    7: [words('B7', 'Total'), '<c r="E7"><f>SUM(E4:E5)</f><v/></c>'],
    9: [words('B9', 'Order'), words('E9', 'Rate')],
    10: [number('B10', 123456789012345), number('E10', 0.1 + 0.2)],
  }
  expect(await read(workbookOf(sheet(rows, '<mergeCell ref="B4:B5"/>')))).toEqual([
    { parts: ['Sales'], heading: 2 },
    { parts: ['Q1 & Q2'] },
    {
      name: 'Sales',
      columns: ['Region', 'Day', 'Total'],
      rows: [
        ['North', '2026-03-04', '£1,234.50'],
        ['North', '2026-03-05', '(£450.00)'],
        ['Total', '', '(formula not calculated)'],
      ],
    },
    { name: 'Sales 2', columns: ['Order', 'Rate'], rows: [['123456789012345', '0.3']] },
    { parts: ['(The hidden sheet "Old" is left out.)'] },
  ])
  const fromMac = workbookOf(sheet({ 1: [words('A1', 'Due'), number('B1', 44623, 1)] }), 'date1904="1"')
  expect((await read(fromMac))[1]).toMatchObject({ columns: ['Column 1', 'Column 2'], rows: [['Due', '2026-03-04']] })
})

test('dates are given in ISO form where their column does not show which number is the day', async () => {
  const rows = {
    1: [words('A1', 'Sent'), words('B1', 'Due')],
    2: [number('A2', 46085, 3), number('B2', 46085, 3)],
    3: [number('A3', 46086, 3), number('B3', 46100, 3)],
  }
  expect((await read(workbookOf(sheet(rows))))[1]).toMatchObject({
    rows: [
      ['2026-03-04', '04/03/2026'],
      ['2026-03-05', '19/03/2026'],
    ],
  })
})

test('a Word file comes with its tables, and without what a tracked change deleted', async () => {
  const changed =
    '<w:p><w:del><w:r><w:delText>$900</w:delText></w:r></w:del><w:ins><w:r><w:t>$950</w:t></w:r></w:ins></w:p>'
  const row = (...cells: string[]): string =>
    `<w:tr>${cells.map((text) => `<w:tc>${paragraph(text)}</w:tc>`).join('')}</w:tr>`
  const file = wordFileOf(
    `${paragraph('Rent &lt;b&gt;')}${changed}<w:tbl>${row('Item', 'Cost')}${row('Rug', '$9')}</w:tbl>`,
  )
  expect(await read(file, 'download')).toEqual([
    { parts: ['Rent <b>'] },
    { parts: ['$950'] },
    { columns: ['Item', 'Cost'], rows: [['Rug', '$9']] },
  ])
})

test('a CSV file keeps the title above its table', async () => {
  expect(await read('March;\r\n\r\nCity;Code\r\nLima; 7\r\n', 'a.csv')).toEqual([
    { parts: ['March;'] },
    { columns: ['City', 'Code'], rows: [['Lima', '7']] },
  ])
})

test('a file that cannot be read names the cause', async () => {
  const compound = Buffer.from('d0cf11e0a1b11ae1', 'hex')
  const whole = sheet({ 1: [words('A1', 'Tea')] })
  const diagonal = Object.fromEntries(
    Array.from({ length: 1100 }, (_, at) => [at + 1, ['<c/>'.repeat(at), '<c><v>1</v></c>']]),
  )
  expect(await read(compound, 'a.xls')).toContain('Office 97–2003')
  expect(await read(Buffer.concat([compound, Buffer.from('EncryptedPackage', 'utf16le')]))).toContain('password')
  expect(await read(workbookOf(whole).slice(0, 300))).toContain('damaged')
  expect(await read(workbookOf(whole.slice(0, -10)))).toContain('cut short')
  expect(await read(workbookOf(sheet(diagonal)))).toContain('over a million cells')
  expect(await read('<!DOCTYPE html><title>Sign in</title>', 'a.pdf')).toContain('holds a web page')
  expect(await read('\x89PNG\0', 'a.png')).toContain('not text')
  expect(await read('')).toContain('empty')
}, 30_000)

test('a zip is refused by the size that it declares, and gets no more room than that', async () => {
  const declaring = (bytes: number): Buffer => {
    const file = Buffer.from(workbookOf(`<worksheet>${randomBytes(300_000).toString('hex')}</worksheet>`))
    file.writeUInt32LE(bytes, file.lastIndexOf('PK\x01\x02') + 24)
    return file
  }
  expect(await read(declaring(250_000_000))).toContain('unpacks to over 200 MB')
  expect(await read(declaring(100))).toContain('damaged')
})

test('a saved workbook has numbers only where they are certain, and no formula', async () => {
  const rows = [
    ['Note', 'Total', 'Euros', 'Day', 'Zip', 'Unsure', 'Share'],
    ['=1+1', '$1,234.50', '1.200,50 €', '2026-03-04', '00501', '1.234', '12.5%'],
  ]
  const xml = strFromU8(unzipSync((await tableFile(rows, 'xlsx')) as Uint8Array)['xl/worksheets/sheet1.xml']!)
  const numbers = [...xml.matchAll(/<c (?![^>]*t="s")[^>]*><v>(.*?)</g)].map(([, value]) => Number(value))
  expect(numbers).toEqual([1234.5, 1200.5, 46085, 0.125])
  expect(xml).not.toContain('<f')
})

test('a saved workbook reads back as it was written', async () => {
  const cell = fc.oneof(
    fc.stringMatching(/^[!-~]{1,8}$/),
    fc.stringMatching(/^-?\$?[1-9]\d{0,17}(\.\d\d)?$/),
    fc.constantFrom('=A1', '2026-02-30', '2026-02-28', '007', '<b>&amp;', '日本'),
  )
  const property = fc.asyncProperty(fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 2 }), async (rows) => {
    const blocks = (await read(await tableFile([['A', 'B'], ...rows], 'xlsx'))) as Block[]
    expect(blocks.find(isTable)).toMatchObject({ columns: ['A', 'B'], rows })
  })
  await fc.assert(property, { seed: 18, numRuns: 60 })
}, 30_000)
