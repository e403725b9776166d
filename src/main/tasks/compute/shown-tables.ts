import { tablesIn, type ContentLine, type Table } from '../../../shared/results/content.ts'
import { amountIn } from './amounts.ts'

export interface ShowingStep {
  action: string
  lines: ContentLine[]
  /** A page had just loaded, so `lines` are its own and not its changes. */
  isNewPage: boolean
}

export interface ShownTable<Step> {
  step: Step
  table: Table
  /** The heading above it, if that was shown. */
  title?: string
}

function isHeader(cells: string[]): boolean {
  return (
    cells.filter(Boolean).length > 1 && cells.every((cell) => !/\d/.test(cell) || /^Column \d+|\p{L} \d$/u.test(cell))
  )
}

/** Each table that the steps showed. Rows that came as a step's changes get the header that was shown before. */
export function tablesShown<Step extends ShowingStep>(steps: Step[]): ShownTable<Step>[] {
  const headers: string[][] = []
  return steps.flatMap((step) => {
    const { action, lines, isNewPage } = step
    const isExtract = action === 'extract'
    const isWhole = isNewPage || isExtract || action === 'find'
    return tablesIn(lines).flatMap(({ columns, rows }) => {
      const start = lines.findIndex(({ cells }) => cells === columns)
      const title = lines.slice(0, start).findLast(({ isHeading }) => isHeading)?.text
      // A footer may repeat the header.
      const shown = (header: string[], all: string[][]): ShownTable<Step> => ({
        step,
        title,
        table: { columns: header, rows: all.filter((row) => row.join() !== header.join()) },
      })
      const mayBeRow =
        rows.length === 0 || headers.some((each) => each.length === columns.length && each.join() !== columns.join())
      if (isExtract || (isHeader(columns) && (isWhole || !mayBeRow))) {
        headers.push(columns)
        // Two columns often hold labels and their values, and those are read as lines.
        const isTable = columns.length > 2 || isExtract || rows.every((row) => amountIn(row[1] ?? '', {}))
        return isTable ? shown(columns, rows) : []
      }
      const header = isWhole ? undefined : headers.findLast((each) => each.length === columns.length)
      return header ? shown(header, [columns, ...rows]) : []
    })
  })
}
