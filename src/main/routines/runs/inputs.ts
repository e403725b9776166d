import { basename } from 'node:path'
import type { Routine } from '../../../shared/routines/routine.ts'
import { messageOf } from '../../../shared/text/strings.ts'
import { essence } from '../../../shared/text/words.ts'
import { soleDayIn } from '../../../shared/text/values/scan.ts'
import { readCsvFile, type Sheet } from '../../store/user-files.ts'
import { nameOf, ownValue, valueOf, type Values } from '../language/placeholders.ts'
import { placeholdersOf, type Program } from '../language/program.ts'

/** The values for one row, or for a run with no CSV file. */
export interface Inputs {
  row?: number
  values: Values
  secrets: Values
}

const MOST_ROWS = 1000
const TOTAL = /^((grand|sub) ?)?(totals?|sum|summe|gesamt):?$/i

function listed(names: string[]): string {
  return names.map((name) => `"${name}"`).join(', ')
}

/** Gives each value its parameter's own spelling, so that `Order_ID` serves for `order id`. */
export function named({ parameters }: Program, given: Values): Values {
  const entries = Object.entries(given).map(([key, value]) => {
    const parameter =
      parameters.find(({ name }) => name === nameOf(key)) ??
      parameters.find(({ name }) => essence(name) === essence(key))
    if (parameter) return [parameter.name, value]
    const known =
      parameters.length > 0 ? `Its parameters are ${listed(parameters.map(({ name }) => name))}.` : 'It takes none.'
    throw new Error(`The routine has no parameter "${key}". ${known}`)
  })
  return Object.fromEntries(entries) as Values
}

/** Throws, naming the parameter, unless every step can be filled in. A secret that is missing is asked for later. */
export function inputsFor(program: Program, defaults: Values, given: Values): Inputs {
  const inputs: Inputs = { values: {}, secrets: {} }
  const missing: string[] = []
  for (const { name, isSecret } of program.parameters) {
    const value = ownValue(given, name) ?? (ownValue(defaults, name) || undefined)
    if (isSecret) Object.assign(inputs.secrets, value && { [name]: value })
    else if (value === undefined) missing.push(name)
    // A file from a Mac may spell é as two characters, which a site's search would not find.
    else inputs.values[name] = value.normalize()
  }
  if (missing.length > 0)
    throw new Error(`No value was given for the parameter${missing.length > 1 ? 's' : ''} ${listed(missing)}.`)
  for (const placeholder of program.lines.flatMap(({ instruction }) => placeholdersOf(instruction)))
    if (Object.hasOwn(inputs.values, placeholder.name)) valueOf(placeholder, inputs.values, new Date())
  return inputs
}

/** A row of units below the header, or of totals at the end, which must not be typed into a site. */
function rowOfNoData({ rows }: Sheet): { line: number; kind: string } | undefined {
  const [first, ...others] = rows
  const last = others.at(-1)
  if (!first || !last) return undefined
  if (TOTAL.test(last.cells.find((cell) => cell.trim())!.trim())) return { line: last.line, kind: 'totals' }
  const hasNumbers = (at: number): boolean => others.every(({ cells }) => /\d/.test(cells[at]!))
  const isUnit = (cell: string, at: number): boolean => cell.trim() === '' || (hasNumbers(at) && /^\D{1,8}$/.test(cell))
  return first.cells.every(isUnit) ? { line: first.line, kind: 'units' } : undefined
}

/** Whether a column's dates have the day first, if some settle that and none says otherwise. */
function isDayFirst(cells: string[]): boolean | undefined {
  const pairs = cells.map((cell) => /^\s*(\d\d?)[/-](\d\d?)[/-]\d/.exec(cell))
  const [dayFirst, monthFirst] = [1, 2].map((at) => pairs.some((pair) => Number(pair?.[at]) > 12))
  return dayFirst === monthFirst ? undefined : dayFirst
}

/** The inputs for each row of a CSV file, all checked. `columns` are the parameters that the file gives. */
export async function inputsFromSheet(
  path: string,
  { values: defaults }: Routine,
  program: Program,
  given: Values,
): Promise<{ columns: string[]; rows: Inputs[] }> {
  const file = basename(path)
  const names = program.parameters.map(({ name }) => name)
  if (names.length === 0) throw new Error('This routine has no parameters, so every row would do the same.')
  const sheet = await readCsvFile(path, names)
  const placesOf = (name: string): number[] =>
    [...sheet.columns.keys()].filter((at) => essence(sheet.columns[at]!) === essence(name))
  const columns = names.filter((name) => placesOf(name).length > 0)
  const doubled = columns.filter((name) => placesOf(name).length > 1)
  if (doubled.length > 0) throw new Error(`${file} has more than one column ${listed(doubled)}.`)
  // A default in place of a misspelt column would put one wrong value into every row.
  const unmatched = program.parameters.filter(
    ({ name, isSecret }) => !isSecret && !columns.includes(name) && !Object.hasOwn(given, name),
  )
  if (columns.length === 0 || unmatched.length > 0) {
    const wanted = columns.length === 0 ? names : unmatched.map(({ name }) => name)
    throw new Error(
      `${file} has no column ${listed(wanted)}. Its header row has ${listed(sheet.columns.slice(0, 20))}. Name a column after each parameter, or give the parameter one value for all rows.`,
    )
  }
  if (sheet.rows.length === 0) throw new Error(`${file} has no rows below its header.`)
  if (sheet.rows.length > MOST_ROWS)
    throw new Error(`${file} has ${sheet.rows.length} rows, and the limit is 1,000. Split it.`)

  const odd = rowOfNoData(sheet)
  if (odd)
    throw new Error(`Row ${odd.line} of ${file} looks like a row of ${odd.kind}. Delete it, or move it if it is data.`)

  const dated = program.parameters.filter(({ name, isDate }) => isDate && columns.includes(name))
  const cellOf = (cells: string[], name: string): string => cells[placesOf(name)[0]!]!.trim()
  const orders = new Map(
    dated.map(({ name }) => [name, isDayFirst(sheet.rows.map(({ cells }) => cellOf(cells, name)))]),
  )
  const settle = (cell: string, dayFirst: boolean | undefined): string =>
    dayFirst === undefined || soleDayIn(cell) ? cell : (soleDayIn(cell, { dayFirst }) ?? cell)
  const rows = sheet.rows.map(({ line, cells }) => {
    const own = Object.fromEntries(columns.map((name) => [name, settle(cellOf(cells, name), orders.get(name))]))
    try {
      if (!Object.values(own).some(Boolean)) throw new Error(`It has nothing for ${listed(columns)}.`)
      return { row: line, ...inputsFor(program, defaults, { ...given, ...own }) }
    } catch (error) {
      throw new Error(`Row ${line} of ${file}: ${messageOf(error)}`, { cause: error })
    }
  })
  return { columns, rows }
}
