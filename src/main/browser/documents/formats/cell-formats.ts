// Writes a workbook's numbers and dates as its cells show them.
import type { Unzipped } from 'fflate'
import { format } from 'numfmt'
import { squash } from '../../../../shared/text/strings.ts'
import { visit } from './package.ts'
import type { Cell, SheetRow } from './sheet-tables.ts'

const ISO_DATE = 'yyyy-mm-dd'
const DAYS_FROM_1900_TO_1904 = 1462

/** The formats that a file names by number alone. The short date follows the reader's region, so it is given as ISO. */
const BUILT_IN: [ids: number[], pattern: string][] = [
  [[1], '0'],
  [[2], '0.00'],
  [[3], '#,##0'],
  [[4], '#,##0.00'],
  [[5, 6, 42], '$#,##0;($#,##0)'],
  [[7, 8, 44], '$#,##0.00;($#,##0.00)'],
  [[37, 38, 41], '#,##0;(#,##0)'],
  [[39, 40, 43], '#,##0.00;(#,##0.00)'],
  [[9], '0%'],
  [[10], '0.00%'],
  [[11, 48], '0.00E+00'],
  [[12], '# ?/?'],
  [[13], '# ??/??'],
  [[14, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58], ISO_DATE],
  [[15], 'd-mmm-yy'],
  [[16], 'd-mmm'],
  [[17], 'mmm-yy'],
  [[18], 'h:mm AM/PM'],
  [[19], 'h:mm:ss AM/PM'],
  [[20, 32], 'h:mm'],
  [[21, 33], 'h:mm:ss'],
  [[22], `${ISO_DATE} h:mm`],
  [[45], 'mm:ss'],
  [[46], '[h]:mm:ss'],
  [[47], 'mm:ss.0'],
]

/** The pattern of each style, which a cell names by its index. "General" has none. */
export function patternsOfStyles(parts: Unzipped, path: string | undefined): (string | undefined)[] {
  const known = new Map(BUILT_IN.flatMap(([ids, pattern]) => ids.map((id) => [id, pattern] as const)))
  const ids: number[] = []
  let list = ''
  if (path)
    visit(parts, path, {
      open(tag, { numFmtId = '0', formatCode = '' }) {
        if (['numFmts', 'cellXfs', 'cellStyleXfs', 'dxfs'].includes(tag)) list = tag
        else if (tag === 'numFmt' && list === 'numFmts') known.set(Number(numFmtId), formatCode)
        else if (tag === 'xf' && list === 'cellXfs') ids.push(Number(numFmtId))
      },
    })
  return ids
    .map((id) => known.get(id))
    .map((pattern) => (/^(?:general|@|)$/i.test(pattern ?? '') ? undefined : pattern))
}

/** A date such as 03/04/2026 does not say which of its numbers is the day. */
const DAY_AND_MONTH = /^(?:d{1,2}\W+m{1,2}|m{1,2}\W+d{1,2})\W+y+/i

function written(value: number, pattern: string): string | undefined {
  try {
    const shown = squash(format(pattern, value))
    return /^#+$/.test(shown) ? undefined : shown
  } catch {
    // Some programs write patterns that Excel itself would refuse.
    return undefined
  }
}

export function numberCell(value: number, pattern: string | undefined, countsFrom1904: boolean): Cell {
  // Excel keeps 15 digits. It would show a long order number as 1.23E+12, which is of no use to anyone.
  const plain = String(Number(value.toPrecision(15)))
  if (!pattern) return { text: plain, isNumber: true }
  const codes = pattern.replace(/\[.*?]|".*?"|[\\_*]./g, ' ').trim()
  const serial = countsFrom1904 && /[dy]/i.test(codes) ? value + DAYS_FROM_1900_TO_1904 : value
  const iso = DAY_AND_MONTH.test(codes) ? written(serial, /h/i.test(codes) ? `${ISO_DATE} hh:mm` : ISO_DATE) : undefined
  return { text: written(serial, pattern) ?? plain, isNumber: true, iso }
}

/** A day past the twelfth shows the order of a column's dates. A column with none gets them in ISO form. */
export function settleDates(rows: SheetRow[]): void {
  const dates = rows.flatMap(({ cells }) => [...cells].filter(([, { iso }]) => iso))
  const clear = new Set(dates.filter(([, { iso }]) => Number(iso!.slice(8, 10)) > 12).map(([column]) => column))
  for (const [column, cell] of dates) if (!clear.has(column)) cell.text = cell.iso!
}
