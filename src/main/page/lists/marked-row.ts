// Finds again the row that a loop has come to.
import type { Records } from '../../../inpage/read/tables/records.ts'
import type { RowMark } from '../../../shared/page/element-query.ts'
import type { Table } from '../../../shared/results/content.ts'
import { ActionError } from '../errors.ts'
import { gatherRegions } from '../locate/gather.ts'
import { findAll, Target } from '../locate/target.ts'
import type { Page } from '../page.ts'
import { ListReader } from './list-reader.ts'
import { columnsOf } from './list-table.ts'

type Drawn = Pick<Records, 'rows' | 'headers'>

export interface MarkedRow extends Table {
  /** Its places among the rows that are drawn. A grid with pinned columns draws a row in pieces. */
  positions: number[]
}

export function hasSamePath(a: string, b: string): boolean {
  return a.split(/[?#]/, 1)[0] === b.split(/[?#]/, 1)[0]
}

function hasKeyColumns({ rows, headers }: Drawn, { key }: RowMark): boolean {
  const names = columnsOf(rows, headers).map(({ name }) => name)
  return key.every(([column, text]) => !text || names.includes(column))
}

/** The row, unless the rows that are drawn lack it or leave a doubt about which it is. */
export function markedRowIn({ rows, headers }: Drawn, { key, twin }: RowMark): MarkedRow | undefined {
  const columns = columnsOf(rows, headers)
  const pieces = Map.groupBy(rows.keys(), (at) => rows[at]!.index ?? `at ${at}`)
  const places = key.map(([column]) => columns.findIndex(({ name }) => name === column))
  const matches = [...pieces.values()]
    .filter(([at]) => !rows[at!]!.kind)
    .map((positions) => ({
      positions,
      cells: columns.map(({ of }) => positions.map((at) => of(rows[at]!)).find(Boolean) ?? ''),
    }))
    .filter(({ cells }) => key.every(([, text], at) => (cells[places[at]!] ?? '') === text))
  // Of rows that read the same, those that were handled have either all stayed or all gone.
  const { at, of } = twin ?? { at: 0, of: 1 }
  const match = matches.length === of ? matches[at] : matches.length === of - at ? matches[0] : undefined
  return match && { positions: match.positions, columns: columns.map(({ name }) => name), rows: [match.cells] }
}

async function* readersFor(page: Page, { list }: RowMark, signal?: AbortSignal): AsyncGenerator<ListReader> {
  const [same] = list ? await findAll(page, `loc=css:${list}`).catch(() => []) : []
  if (same) yield new ListReader(page, same, signal, list)
  yield new ListReader(page, undefined, signal)
  for (const { world, id } of (await gatherRegions(page, 'table')).candidates)
    yield new ListReader(page, new Target(world, id, 'The table'), signal)
}

/** The row's list, if the page shows it, with the rows that it has drawn. */
export async function markedList(
  page: Page,
  mark: RowMark,
  signal?: AbortSignal,
): Promise<{ reader: ListReader; drawn: Records } | undefined> {
  for await (const reader of readersFor(page, mark, signal)) {
    const drawn = await reader.readRecords().catch((error: unknown) => {
      if (!(error instanceof ActionError) || error.code !== 'unsuitable') throw error
    })
    if (drawn && hasKeyColumns(drawn, mark)) return { reader, drawn }
  }
  return undefined
}
