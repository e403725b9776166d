import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import type { Routine } from '../../../shared/routines/routine.ts'
import { inputsFor, inputsFromSheet, named } from './inputs.ts'
import { readProgram } from '../language/program.ts'

const folder = mkdtempSync(join(tmpdir(), 'errand-inputs-'))
const program = readProgram(
  'Open a.test/{city}\nType "{day as D.M.YYYY}" into "Day"\nType "{password}" into "Password"',
)
afterAll(() => rmSync(folder, { recursive: true }))

function read(content: string, given = {}) {
  writeFileSync(join(folder, 'a.csv'), content)
  return inputsFromSheet(join(folder, 'a.csv'), { values: { day: 'today' } } as unknown as Routine, program, given)
}

test('a wrong or missing parameter is named', () => {
  expect(() => named(program, { town: 'Lima' })).toThrow('no parameter "town". Its parameters are "city", "day"')
  expect(() => inputsFor(program, { day: 'today' }, {})).toThrow('the parameter "city"')
})

test("a row's secret is kept apart from its values", async () => {
  expect((await read('Password;CITY\nfig; Lima \n', { day: 'tomorrow' })).rows).toEqual([
    { row: 2, values: { city: 'Lima', day: 'tomorrow' }, secrets: { password: 'fig' } },
  ])
})

test('accents that a file spells apart from their letters are joined, in a header and in a value', async () => {
  const path = join(folder, 'b.csv')
  writeFileSync(path, 'Città\nSão Paulo'.normalize('NFD'))
  const { rows } = await inputsFromSheet(path, { values: {} } as Routine, readProgram('Open a.test/{città}'), {})
  expect(rows[0]!.values).toEqual({ città: 'São Paulo' })
})

test.each([
  ['03/04/2027', '14/03/2027', '2027-04-03'],
  ['03/04/2027', '3/14/2027', '2027-03-04'],
])('%s is read in the order that %s shows', async (unclear, clear, day) => {
  const { rows } = await read(`city,day\nLima,${unclear}\nQuito,${clear}`)
  expect(rows.map(({ values }) => values.day)).toEqual([day, clear])
})

test.each([
  ['city,day\nA,14/03/2027\nB,03/14/2027\nC,03/04/2027', 'Row 4 of a.csv: "03/04/2027" is not a clear date'],
  ['city,dya\nLima,today', 'no column "day"'],
  ['city,day,City\nLima,today,Quito', 'more than one column "city"'],
  ['city,day\nLima,today\nQuito,3/4/2027', 'Row 3 of a.csv: "3/4/2027" is not a clear date'],
  ['city,day,cost\nLima,today,1\nTotal,,1', 'Row 3 of a.csv looks like a row of totals'],
  ['city,day,cost\n,,EUR\nLima,today,1', 'Row 2 of a.csv looks like a row of units'],
  [`city,day\n${'Lima,today\n'.repeat(1001)}`, 'the limit is 1,000'],
])('a faulty file is refused (%#)', (content, message) => expect(read(content)).rejects.toThrow(message))
