// Chooses the cells by which each row of a list is found again, after others have gone or moved.
import type { RowMark } from '../../../shared/page/element-query.ts'
import type { Table } from '../../../shared/results/content.ts'

const AGE = /\b(ago|just now)\b|^\d+ ?[smhd]$/i

/** A column that counts the rows off is counted afresh when one goes. It may as well hold their ids. */
export function countsOff(cells: string[]): boolean {
  const numbers = cells.map((cell) => Number(/^#?(\d+)\.?$/.exec(cell)?.[1]))
  return [numbers, numbers.toReversed()].some((all) => all[0]! <= 1 && all.every((each, at) => each === all[0]! + at))
}

/** The fewest columns that tell the rows apart, without those that may change. `tested` ones are about to. */
export function keyColumns({ columns, rows }: Table, tested: string[]): number[] {
  const cellsAt = (at: number): string[] => rows.map((row) => row[at] ?? '')
  const kinds = (places: number[]): number =>
    new Set(rows.map((row) => JSON.stringify(places.map((at) => row[at])))).size
  const usable = [...columns.keys()].filter(
    (at) => columns[at] !== 'Row state' && !cellsAt(at).some((cell) => AGE.test(cell)),
  )
  const lasting = usable.filter((at) => !countsOff(cellsAt(at)))
  const doubt = (at: number): number =>
    Number(tested.includes(columns[at]!)) * 2 + Number(/(^| )URL$/.test(columns[at]!))
  const best = lasting.toSorted((a, b) => doubt(a) - doubt(b) || kinds([b]) - kinds([a]))
  const sole = best.find((at) => kinds([at]) === rows.length && cellsAt(at).every(Boolean))
  if (sole !== undefined) return [sole]
  const enough = best.findIndex((_, at) => kinds(best.slice(0, at + 1)) === rows.length)
  if (enough >= 0) return best.slice(0, enough + 1)
  return usable.length > 0 ? usable : [...columns.keys()]
}

/** A mark for each of the table's rows. */
export function marksOf(table: Table, places: number[]): Pick<RowMark, 'key' | 'twin'>[] {
  const keyOf = (row: string[]): RowMark['key'] => places.map((at) => [table.columns[at]!, row[at] ?? ''])
  const alike = Map.groupBy(table.rows, (row) => JSON.stringify(keyOf(row)))
  return table.rows.map((row) => {
    const twins = alike.get(JSON.stringify(keyOf(row)))!
    return { key: keyOf(row), twin: twins.length > 1 ? { at: twins.indexOf(row), of: twins.length } : undefined }
  })
}
