import { tablesIn, type Table } from '../../../shared/results/content.ts'
import type { ActionResult, ItemOf } from '../../../shared/results/items.ts'
import { renderCoverage } from '../../../shared/results/render.ts'
import { itemOf, leavesRowsOut } from '../../../shared/results/result.ts'
import type { QueryResult } from '../../../shared/tables/computed.ts'
import { describeLeftOut } from '../../../shared/tables/describe.ts'
import { clausesOf, columnsNeeded, type TableQuery } from '../../../shared/tables/query.ts'
import { count } from '../../../shared/text/strings.ts'
import { findCall } from '../../actions/intents/typed-calls.ts'
import { quote } from '../../page/locate/phrases/quoting.ts'
import { noSuchColumn } from '../../tasks/compute/columns.ts'
import { evaluate } from '../../tasks/compute/evaluate.ts'
import { tableFile } from '../../store/table-file.ts'
import { required, type StepExecutor } from './step-executor.ts'
import type { TableReading } from '../language/instruction.ts'
import { asTable, asText } from '../../../shared/text/markdown.ts'
import type { Found } from './row-run.ts'
import { headingsOf, inHeadings, placeOfColumn } from './list-columns.ts'
import { wholePage } from './read-lines.ts'
import { watchedIn } from './watched-rows.ts'

export interface Extracted extends Table, Pick<ActionResult, 'list'> {
  /** What `extract` knows of the rows, if it read them. */
  item?: ItemOf<'table'>
  /** The log has only the first rows, and this cursor gives the rest. */
  cursor?: string
}

const MOST_SHOWN_ROWS = 50
const MOST_LOGGED_ROWS = 2000

function lacking(table: Table, names: string[]): string[] {
  return names.filter((name) => placeOfColumn(table, name) < 0)
}

async function extract(executor: StepExecutor, target: string | undefined, all: boolean): Promise<Extracted> {
  const { items, rows, list } = required(await executor.do({ action: 'extract', args: { target, all } }))
  const item = itemOf(items, 'table')!
  return { columns: item.columns, rows: rows!, list, item, cursor: itemOf(items, 'more')?.cursor }
}

/** Only `extract` can tell whether a table goes on, so it is pointed at the one that has the columns. */
async function extractByColumns(executor: StepExecutor, reading: TableReading): Promise<Extracted | undefined> {
  const [name] = columnsNeeded(reading)
  const { items } = await executor.look(findCall({ kind: 'table', name, quoted: true }))
  const { verdict, ref } = itemOf(items, 'finding')?.finding ?? {}
  const table = verdict === 'clear' ? await extract(executor, ref, reading.everyPage) : undefined
  return table && lacking(table, columnsNeeded(reading)).length === 0 ? table : undefined
}

export async function findTable(executor: StepExecutor, reading: TableReading): Promise<Extracted> {
  const target = reading.target && (await executor.locate(reading.target))
  let table = await extract(executor, target, false).catch(async () => {
    executor.host.signal.throwIfAborted()
    await executor.waitFor(columnsNeeded(reading)[0])
    return extract(executor, target, false)
  })
  const { complete, columns: drawn } = table.item!.coverage
  const mayFit = drawn !== undefined || lacking(table, columnsNeeded(reading)).length === 0
  // A column that a grid has not drawn is reached only by scrolling through it.
  const needsAll = reading.everyPage || (drawn && lacking(table, columnsNeeded(reading)).length > 0)
  if (!complete && mayFit && needsAll) table = await extract(executor, target, true)
  const [missing] = lacking(table, columnsNeeded(reading))
  if (missing === undefined) return table

  // The page's main table is another one, and this one is known by its columns.
  const fitting = tablesIn(await wholePage(executor)).filter(
    (each) => lacking(each, columnsNeeded(reading)).length === 0,
  )
  const other = fitting.length <= 1 && ((await extractByColumns(executor, reading)) ?? fitting[0])
  if (other) return other
  if (fitting.length <= 1) throw noSuchColumn({ columns: headingsOf(table) }, missing)
  throw new Error(`${fitting.length} tables have these columns. Say which, as in the table "Orders".`)
}

export function describeRows(reading: TableReading): string {
  return clausesOf(reading, (text) => text)
    .map((clause) => ` ${clause}`)
    .join('')
}

/** No one reads a routine's result before it is used, so a cell that should be a number and is not stops the run. */
export function answer(executor: StepExecutor, reading: TableReading, table: Extracted): QueryResult {
  const { does, columns, where, groupBy, extreme, sort, first } = reading
  const query: TableQuery = { does: does === 'save' ? 'read' : does, columns, where, groupBy, extreme, sort, first }
  const result = evaluate(table, query)
  const odd = result.leftOut.cells.find(({ unreadable }) => unreadable > 0)
  if (odd)
    throw new Error(`${quote(odd.example!)} in the column ${quote(odd.column)} is not a plain number or a clear date.`)
  for (const text of describeLeftOut(result.leftOut)) executor.note(text)
  if (query.does !== 'read') executor.host.logFigures?.(result, table, reading.target?.name)
  return result
}

/** A total over a part of a table must not pass for the whole. */
export function tellWhatIsMissing(
  executor: StepExecutor,
  reading: Pick<TableReading, 'everyPage' | 'first' | 'does' | 'columns'>,
  { item }: Pick<Extracted, 'item'>,
): void {
  const { everyPage, first, does, columns } = reading
  if (item?.coverage.complete) return
  const isPartial = item !== undefined && leavesRowsOut(item.coverage)
  if (isPartial && everyPage) throw new Error(`Not every page of the table could be read: ${renderCoverage(item)}`)
  if (isPartial && first === undefined) executor.note('The table goes on, and only this page of it was read.')
  const hasEnd = item?.coverage.end === 'last_page' || item?.coverage.end === 'no_pager'
  if (everyPage && !hasEnd) executor.note('The table may go on: nothing shows that these are all its rows.')
  if (item?.coverage.columns && columns.length === 0 && does !== 'count')
    executor.note('The table has more columns than were read.')
}

/** The figure or the cell that later steps may use. */
function valueOf({ does, groupBy }: TableReading, { picked, figures, rows }: QueryResult): string {
  if (does !== 'read' && does !== 'save' && groupBy === undefined)
    return does === 'count' ? String(picked) : figures[0]!.text
  if (rows.length === 1 && rows[0]!.length === 1) return rows[0]![0]!
  throw new Error(`It gives ${count(rows.length, 'row')}, and only one cell can be kept. Name one row and one column.`)
}

export async function readTable(
  executor: StepExecutor,
  written: TableReading,
): Promise<Found & { value?: string; table?: Table }> {
  const found = await findTable(executor, written)
  const [reading, whole] = [inHeadings(written, found), { ...found, columns: headingsOf(found) }]
  const { does, columns } = reading
  tellWhatIsMissing(executor, reading, whole)
  const result = answer(executor, reading, whole)
  const { picked, figures } = result
  const value = reading.keepAs && valueOf(reading, result)
  const heading = `${count(picked, 'row')}${describeRows(reading)}`
  const isFigure = does !== 'read' && does !== 'save' && reading.groupBy === undefined
  const watched = isFigure ? valueOf(reading, result) : watchedIn(result, reading)
  const sentence = (text: string): Found & { value?: string } => ({
    markdown: asText(text),
    plain: text,
    value,
    watched,
  })
  if (reading.groupBy === undefined) {
    if (does === 'count') return sentence(heading)
    if (does === 'sum') return sentence(`${columns[0]} adds up to ${figures[0]!.text} in ${heading}.`)
    if (does === 'average') return sentence(`${columns[0]} averages ${figures[0]!.text} in ${heading}.`)
  }

  const table = { columns: result.columns, rows: result.rows }
  const plain = table.rows.map((row) => row.join(' | ')).join('\n') || heading
  if (does === 'save' || table.rows.length > MOST_SHOWN_ROWS) {
    const { format = 'csv' } = reading
    await executor.host.saveTable(format, await tableFile([table.columns, ...table.rows], format))
    if (does === 'save') return { markdown: asText(`${heading}.`), plain }
  }
  // The log must hold the rows that the answer shows, or they could not be checked.
  if (whole.cursor && whole.rows.length <= MOST_LOGGED_ROWS)
    await executor.look({ action: 'snapshot', args: { cursor: whole.cursor, budget: 0 } })
  const shown = { ...table, rows: table.rows.slice(0, MOST_SHOWN_ROWS) }
  const caption =
    shown.rows.length < table.rows.length
      ? `${heading}. The file has them all, and these are the first:`
      : `${heading}:`
  return shown.rows.length === 0
    ? sentence(`No rows${describeRows(reading)}.`)
    : { markdown: `${asText(caption)}\n\n${asTable(shown)}`, plain, value, watched, table: shown }
}
