import { stringify } from 'csv-stringify/sync'

const FORMULA = /^[\t\r]|^\s*[=+\-@＝＋－＠]/
const SIGNED_NUMBER = /^[+-]?\p{Sc}?[\d.,]*(?: ?[%\p{Sc}])?$/u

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
  // Without a byte order mark, Excel reads UTF-8 as a local code page.
  return /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text
}

/** The form in which a spreadsheet takes a table from the clipboard. */
export function toTabbed(table: string[][]): string {
  return toText(table, '\t')
}
