import { hasCommitted, newRowRun, type RowRun } from '../replay/row-run.ts'
import type { Inputs } from './inputs.ts'

function keyOf({ values }: Pick<Inputs, 'values'>): string {
  return JSON.stringify(Object.entries(values).toSorted(([a], [b]) => a.localeCompare(b)))
}

/**
 * A file's rows, each with the progress of an earlier row that had the same values, wherever it stood. A corrected row
 * starts afresh. `gone` are the earlier rows that the file no longer has.
 */
export function withProgress(sheet: string, rows: Inputs[], earlier: RowRun[]): { rowRuns: RowRun[]; gone: RowRun[] } {
  const byValues = Map.groupBy(earlier, keyOf)
  const rowRuns = rows.map(({ row, values }, at): RowRun => ({
    ...(byValues.get(keyOf({ values }))?.shift() ?? newRowRun(values)),
    row,
    sheet: at === 0 ? sheet : undefined,
  }))
  return { rowRuns, gone: [...byValues.values()].flat() }
}

/** The row as a new run takes it over. It starts afresh only if that repeats no change. */
export function takenOver(rowRun: RowRun, haveStepsChanged: boolean): RowRun {
  const { status, isUnsure, wasRejected, hasSent, values, row } = rowRun
  if (status === 'done') return { ...rowRun, wasDoneEarlier: true }
  if (!isUnsure && (!hasCommitted(rowRun) || (wasRejected && !hasSent && !rowRun.loops))) return newRowRun(values, row)
  // Its position in the steps no longer holds once they have been edited.
  return haveStepsChanged ? { ...rowRun, next: 0, isUnsure: true } : rowRun
}
