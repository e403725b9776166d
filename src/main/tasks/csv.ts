import { parse } from 'csv-parse/sync'
import { stringify } from 'csv-stringify/sync'

const FORMULA = /^[\t\r]|^\s*[=+\-@＝＋－＠]/
const SIGNED_NUMBER = /^[+-]?\p{Sc}?[\d.,]*(?: ?[%\p{Sc}])?$/u
const DELIMITERS = [',', ';', '\t']

/** A spreadsheet would run a cell that starts like a formula. A signed number is left exact. */
function withoutFormula(cell: string): string {
  return FORMULA.test(cell) && !SIGNED_NUMBER.test(cell) ? `'${cell}` : cell
}

function toText(table: string[][], delimiter: string): string {
  // Spreadsheets in many countries split at a semicolon, and what follows it could be a formula.
  const options = { delimiter, quoted_match: /[;\t]/ }
  return stringify(
    table.map((row) => row.map(withoutFormula)),
    options,
  )
}

export function toCsv(table: string[][]): string {
  const text = toText(table, ',')
  // Without the mark, Excel reads UTF-8 as a local code page.
  return /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text
}

/** The form in which a spreadsheet takes a table from the clipboard. */
export function toTabbed(table: string[][]): string {
  return toText(table, '\t')
}

/** Reads a file with commas, semicolons or tabs: whichever splits its first rows most evenly. */
export function parseCsv(content: Buffer): string[][] {
  const lenient = { bom: true, relax_column_count: true, relax_quotes: true, skip_records_with_empty_values: true }
  const read = (delimiter: string, to?: number): string[][] =>
    parse(content, { ...lenient, delimiter, to, skip_records_with_error: to !== undefined })
  const evenness = (delimiter: string): number => {
    const widths = read(delimiter, 20).map((row) => row.length)
    const rowsOf = (width: number): number => widths.filter((each) => each === width).length
    return Math.max(0, ...widths.filter((width) => width > 1).map((width) => rowsOf(width) + width / 1000))
  }
  return read(DELIMITERS.toSorted((a, b) => evenness(b) - evenness(a))[0]!)
}
