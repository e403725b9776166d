// Lists the rows or links that a loop will go through, before it touches any.
import type { Table } from '../../../shared/results/content.ts'
import { itemOf } from '../../../shared/results/result.ts'
import { count } from '../../../shared/text/strings.ts'
import { LINK_COLUMNS, linksCall } from '../../actions/reading/loop-calls.ts'
import { formatTarget } from '../../page/locate/phrases/target-phrase.ts'
import { Columns, noSuchColumn } from '../../tasks/compute/columns.ts'
import { totalsIn } from '../../tasks/compute/totals.ts'
import { MOST_ROUNDS } from '../language/block-grammar.ts'
import { loopAround } from '../language/blocks.ts'
import type { Loop, TableReading } from '../language/instruction.ts'
import { loopValueOf, ownValue, placeholdersOf, type Values } from '../language/placeholders.ts'
import { headingsOf, inHeadings, placeOfColumn } from './list-columns.ts'
import { answer, describeRows, findTable, tellWhatIsMissing } from './read-table.ts'
import { keyColumns, marksOf } from './row-keys.ts'
import { newRowRun, type LoopRun, type RowRun } from './row-run.ts'
import type { RowRunner } from './row-runner.ts'
import { required } from './step-executor.ts'

/** `nothing` says why there are no rounds, if there are none. */
export interface Listing extends LoopRun {
  nothing: string
}

const MOST_NAMING_CELLS = 2

/** The page's name for the column behind each value that the loop's steps use. An inner loop may have its own. */
function columnsUsed({ replay, rowRun, values }: RowRunner, kind: 'rows' | 'links', table: Table): Values {
  const { lines } = replay.program
  const pairs = lines.slice(rowRun.next + 1, lines[rowRun.next]!.end).flatMap((line) =>
    placeholdersOf(line.instruction).flatMap(({ name }) => {
      const { column, kind: own } = loopValueOf(name) ?? {}
      if (own !== kind) return []
      const at = placeOfColumn(table, column!)
      if (at >= 0) return [[name, table.columns[at]!]]
      if (loopAround(lines, line, kind) !== rowRun.next || ownValue(values, name) !== undefined) return []
      throw noSuchColumn({ columns: headingsOf(table) }, column!)
    }),
  )
  return Object.fromEntries(pairs) as Values
}

export function cellsIn({ columns }: Pick<Table, 'columns'>, row: string[], names: string[]): Values {
  return Object.fromEntries(names.map((name) => [name, row[columns.indexOf(name)] ?? '']))
}

function roundsFor({ rowRun }: RowRunner, table: Table, rows: string[][], used: string[], naming: number[]): RowRun[] {
  if (rows.length > MOST_ROUNDS)
    throw new Error(
      `${rows.length} rows fit, and a loop takes at most 1,000. Nothing was done to them. Narrow it down.`,
    )
  const headings = headingsOf(table)
  return rows.map((row, at) => {
    const known = Object.fromEntries(naming.map((place) => [headings[place]!, row[place] ?? '']))
    return { ...newRowRun(known, at + 1, rowRun.next + 1), cells: cellsIn(table, row, used) }
  })
}

async function listRows(runner: RowRunner, written: TableReading): Promise<Listing> {
  const { executor } = runner
  const found = await findTable(executor, written)
  tellWhatIsMissing(executor, written, found)
  const asides = new Set(found.list?.asides)
  const totals = totalsIn(new Columns(found, runner.now))
  const table = { columns: found.columns, rows: found.rows.filter((row, at) => !asides.has(at) && !totals.has(row)) }
  if (table.rows.length === 0) return { rounds: [], nothing: 'The list has no rows' }
  const reading = inHeadings(written, table)
  const { rows } = answer(executor, reading, { columns: headingsOf(table), rows: table.rows })
  const columns = columnsUsed(runner, 'rows', table)
  const where = reading.where?.map((each) => ({ ...each, column: table.columns[placeOfColumn(table, each.column)]! }))
  const tested = where?.map(({ column }) => column) ?? []
  const key = keyColumns(table, tested)
  const worded = [...table.columns.keys()].filter(
    (at) => !/(^| )URL$/.test(table.columns[at]!) && rows.some((row) => row[at]),
  )
  const naming = [...new Set([...key.filter((at) => worded.includes(at)), ...worded])].slice(0, MOST_NAMING_CELLS)
  const rounds = roundsFor(
    runner,
    table,
    rows,
    [...Object.values(columns), ...tested],
    naming.toSorted((a, b) => a - b),
  )
  const marks = marksOf(table, key)
  for (const [at, round] of rounds.entries()) round.mark = marks[table.rows.indexOf(rows[at]!)]
  const nothing = `Of ${count(table.rows.length, 'row')}, there is none${describeRows(reading)}`
  return { rounds, columns, where, list: found.list?.selector, nothing }
}

async function listLinks(runner: RowRunner, { target, everyPage }: Extract<Loop, { kind: 'links' }>): Promise<Listing> {
  const { executor } = runner
  const { items, rows } = required(await executor.do(linksCall(target, everyPage)))
  if (everyPage)
    tellWhatIsMissing(executor, { everyPage, does: 'count', columns: [] }, { item: itemOf(items, 'table') })
  const table = { columns: LINK_COLUMNS, rows: rows! }
  const columns = columnsUsed(runner, 'links', table)
  const rounds = roundsFor(runner, table, table.rows, Object.values(columns), [0])
  return { rounds, columns, nothing: `The page has no link that fits ${formatTarget({ ...target, kind: undefined })}` }
}

export function listingFor(runner: RowRunner, loop: Exclude<Loop, { kind: 'repeat' }>): Promise<Listing> {
  return loop.kind === 'rows' ? listRows(runner, loop.rows) : listLinks(runner, loop)
}
