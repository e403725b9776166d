// Writes a table as a file for a spreadsheet program.
import type { CellObject } from 'write-excel-file/node'
import type { TableFormat } from '../../shared/tasks/files.ts'
import { toCsv } from '../../shared/text/csv.ts'

const LONGEST_CELL = 32_767
const MOST_DIGITS = 15
const WIDEST_COLUMN = 60
const AMOUNT = /^(?<minus>[-−])?(?<before>\p{Sc} ?)?(?<digits>\d[\d.,]*)(?<after>\s?[%\p{Sc}])?$/u
/** With a leading zero it is a code, such as a postcode. */
const NOTATIONS = {
  '.': /^(?<whole>0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.(?<decimals>\d+))?$/,
  ',': /^(?<whole>0|[1-9]\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,(?<decimals>\d+))?$/,
}

type CellReader = (text: string) => CellObject | undefined

/** The number, in a format that shows it as it was written. */
function amountIn(text: string, notation: RegExp): CellObject | undefined {
  const { minus, before = '', digits = '', after = '' } = AMOUNT.exec(text)?.groups ?? {}
  const { whole, decimals = '' } = notation.exec(digits)?.groups ?? {}
  const bare = whole?.replace(/\D/g, '')
  if (!bare || bare.length + decimals.length > MOST_DIGITS) return undefined
  const isPercent = after.endsWith('%')
  const value = Number(`${minus ? '-' : ''}${bare}.${decimals}0${isPercent ? 'e-2' : ''}`)
  const literal = (sign: string): string => sign && `"${sign}"`
  const pattern = (bare === whole ? '0' : '#,##0') + (decimals && `.${'0'.repeat(decimals.length)}`)
  return { type: Number, value, format: literal(before) + pattern + (isPercent ? '%' : literal(after)) }
}

function dateIn(text: string): CellObject | undefined {
  // Excel has no dates before 1900, and miscounts the start of that year.
  const value = new Date(/^\d{4}-\d\d-\d\d$/.test(text) && text > '1901' ? text : NaN)
  return value.toJSON()?.startsWith(text) ? { type: Date, value, format: 'yyyy-mm-dd' } : undefined
}

/** A column becomes numbers or dates only if all of it reads so, and in only one way: "1.234" alone stays text. */
function readerOf(texts: string[]): CellReader | undefined {
  const [point, comma] = Object.values(NOTATIONS).map((notation) => (text: string) => amountIn(text, notation))
  const [first, second] = [dateIn, point!, comma!].filter((read) => texts.every(read))
  const isSettled = (text: string): boolean => /^.?[$£]/.test(text) || first!(text)!.value === second!(text)!.value
  return !second || texts.every(isSettled) ? first : undefined
}

async function toWorkbook([header = [], ...rows]: string[][]): Promise<Uint8Array> {
  const tooLong = [header, ...rows].findIndex((row) => row.some(({ length }) => length > LONGEST_CELL))
  if (tooLong >= 0) throw new Error(`Row ${tooLong + 1} has a cell that is too long for Excel. Save the table as CSV.`)
  const columns = header.map((_, at) => rows.map((row) => row[at] ?? '').filter(Boolean))
  const readers = columns.map(readerOf)
  // The text format keeps a cell such as "=A1" from becoming a formula when someone edits it.
  const textCell = (value: string): CellObject => ({
    type: String,
    value,
    ...(/^\s*[-+=@\d]/.test(value) && value.length < 256 && { format: '@' }),
  })
  const cells = [
    header.map((name): CellObject => ({ ...textCell(name), fontWeight: 'bold' })),
    ...rows.map((row) => row.map((text, at) => (text ? (readers[at]?.(text) ?? textCell(text)) : null))),
  ]
  const widths = columns.map((texts, at) =>
    texts.reduce((most, { length }) => Math.max(most, length), header[at]!.length),
  )
  const layout = { stickyRowsCount: 1, columns: widths.map((width) => ({ width: Math.min(width + 3, WIDEST_COLUMN) })) }
  const { default: writeWorkbook } = await import('write-excel-file/node')
  return writeWorkbook(cells, layout).toBuffer()
}

/** The first row is the header. */
export async function tableFile(rows: string[][], format: TableFormat): Promise<string | Uint8Array> {
  return format === 'xlsx' ? toWorkbook(rows) : toCsv(rows)
}
