// Writes a workbook's numbers and dates as its cells show them.
import type { Unzipped } from 'fflate'
import { format, isDateFormat } from 'numfmt'
import { squash } from '../../../../shared/text/strings.ts'
import { visit } from './package.ts'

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

const datePatterns = new Map<string, boolean>()

function isDate(pattern: string): boolean {
  if (!datePatterns.has(pattern)) datePatterns.set(pattern, isDateFormat(pattern))
  return datePatterns.get(pattern)!
}

export function shownNumber(value: number, pattern: string | undefined, countsFrom1904 = false): string {
  // Excel keeps 15 digits. It would show a long order number as 1.23E+12, which is of no use to anyone.
  const plain = String(Number(value.toPrecision(15)))
  if (!pattern) return plain
  try {
    const isDay = countsFrom1904 && isDate(pattern) && /[dy]/i.test(pattern.replace(/\[.*?]|".*?"/g, ''))
    const shown = squash(format(pattern, isDay ? value + DAYS_FROM_1900_TO_1904 : value))
    return /^#+$/.test(shown) ? plain : shown
  } catch {
    // Some programs write patterns that Excel itself would refuse.
    return plain
  }
}
