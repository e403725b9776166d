// Answers a query about a table. The agent's tool and a routine's steps both end here.
import Big from 'big.js'
import type { Table } from '../../../shared/results/content.ts'
import { quoted } from '../../../shared/results/inert.ts'
import type { Figure, QueryResult } from '../../../shared/tables/computed.ts'
import { comparesOrder, withWords, type Condition, type TableQuery } from '../../../shared/tables/query.ts'
import { caseless, essence } from '../../../shared/text/words.ts'
import { mixedUnits, quantityOf, sumOf } from './amounts.ts'
import { Columns, compareRanks, indexOfColumn, isBlank, type Column, type Row } from './columns.ts'
import { rowsMeeting } from './conditions.ts'
import { Labels } from './labels.ts'
import { totalsIn } from './totals.ts'

const MOST_TERMS = 8

function atExtreme(columns: Columns, rows: Row[], { extreme }: TableQuery): Row[] {
  if (!extreme) return rows
  const ranks = columns.named(extreme.column).ranksOf(rows)
  const end = [...ranks.values()].toSorted(compareRanks).at(extreme.end === 'lowest' ? 0 : -1)
  return rows.filter((row) => ranks.has(row) && compareRanks(ranks.get(row)!, end!) === 0)
}

/** A row with nothing to sort by comes last, whichever the direction. */
function sorted(column: Column, rows: Row[], descending: boolean): Row[] {
  const byText = (): Map<Row, string> =>
    new Map(rows.flatMap((row) => (column.text(row) ? [[row, column.text(row)]] : [])))
  const ranks = column.kind === 'text' ? byText() : column.ranksOf(rows)
  const ranked = [...ranks].toSorted(([, a], [, b]) => compareRanks(a, b) * (descending ? -1 : 1))
  return [...ranked.map(([row]) => row), ...rows.filter((row) => !ranks.has(row))]
}

/** The figure that was asked for, and then the number of its rows. A group with no number has only that. */
function figuresOf(columns: Columns, rows: Row[], query: TableQuery, labels: Labels, group?: Condition): Figure[] {
  const { does } = query
  const scope = { group, rows: rows.length, labels: labels.of(rows) }
  const count: Figure = { ...quantityOf({ size: new Big(rows.length), decimals: 0 }), does: 'count', ...scope }
  if (does === 'read' || does === 'count') return [count]
  const column = columns.named(query.columns[0]!)
  const amounts = column.amountsOf(rows)
  if (amounts.size === 0 && (rows.length > 0 || does === 'average')) {
    if (group) return [count]
    const odd = rows.find((row) => !isBlank(column.text(row)))
    if (odd) throw new Error(`${quoted(column.text(odd))} in the column ${quoted(column.name)} is not a plain number.`)
    if (does === 'average') throw new Error(`No row that was picked has a number in the column ${quoted(column.name)}.`)
  }
  const sum = sumOf([...amounts.values()])
  const size = does === 'sum' ? sum.size : sum.size.div(amounts.size)
  const terms =
    amounts.size > 1 && amounts.size <= MOST_TERMS ? [...amounts.keys()].map((row) => column.text(row)) : undefined
  return [{ ...quantityOf({ ...sum, size }), does, ...scope, rows: amounts.size, terms }, count]
}

type Outcome = Pick<QueryResult, 'columns' | 'rows' | 'picked' | 'figures'>

function ofGroups(columns: Columns, groups: Row[][], query: TableQuery, labels: Labels): Outcome {
  const { does, sort, first } = query
  const by = columns.named(query.groupBy!)
  const all = groups.map((rows) => {
    const name = by.text(rows[0]!)
    const figures = figuresOf(columns, rows, query, labels, { column: by.name, test: 'is', values: [name] })
    const figure = figures.find((each) => each.does === does)
    return {
      rows,
      figures,
      figure,
      cells: [name, ...(does === 'count' ? [] : [figure?.text ?? '']), String(rows.length)],
    }
  })
  const header = [
    by.name,
    ...(does === 'count' ? [] : [`${does === 'sum' ? 'Sum' : 'Average'} of ${query.columns[0]}`]),
    'Count',
  ]
  let ordered = all
  if (sort && essence(sort.column) === essence(by.name)) {
    const byFirstRow = new Map(all.map((group) => [group.rows[0]!, group]))
    ordered = sorted(by, [...byFirstRow.keys()], sort.descending).map((row) => byFirstRow.get(row)!)
  } else if (sort) {
    const isByCount = /^(count|rows)$/i.test(sort.column)
    if (!isByCount && indexOfColumn({ columns: [...header, does, ...query.columns] }, sort.column) < 0)
      throw new Error(`Groups are sorted by one of ${header.map(quoted).join(', ')}, not by ${quoted(sort.column)}.`)
    const ranked = all.flatMap((group) => {
      const figure = isByCount ? group.figures.at(-1) : group.figure
      return figure ? { group, size: new Big(figure.exact), unit: figure.unit, decimals: 0 } : []
    })
    if (mixedUnits(ranked)) throw new Error('The groups are in different currencies or units, so they have no order.')
    ranked.sort((a, b) => a.size.cmp(b.size) * (sort.descending ? -1 : 1))
    ordered = [...new Set([...ranked.map(({ group }) => group), ...all])]
  }
  const kept = ordered.slice(0, first)
  const named = all.filter(({ cells }) => !isBlank(cells[0])).map(({ rows }) => rows)
  const size = new Big(named.length)
  const total: Figure = {
    ...quantityOf({ size, decimals: 0 }),
    does: 'groups',
    rows: groups.flat().length,
    labels: labels.of(named.flat()),
  }
  return {
    columns: header,
    rows: kept.map(({ cells }) => cells),
    picked: kept.reduce((sum, { rows }) => sum + rows.length, 0),
    figures: [...kept.flatMap(({ figures }) => figures), total],
  }
}

function ofRows(columns: Columns, all: Row[], query: TableQuery, labels: Labels): Outcome {
  const { does, sort, first } = query
  const rows = (sort ? sorted(columns.named(sort.column), all, sort.descending) : all).slice(0, first)
  const figures = figuresOf(columns, rows, query, labels)
  if (does !== 'read') return { columns: [], rows: [], picked: rows.length, figures }
  if (query.columns.length === 0) return { columns: columns.table.columns, rows, picked: rows.length, figures }
  const places = query.columns.map((name) => columns.named(name).at)
  const cells = rows.map((row) => places.map((at) => row[at] ?? ''))
  return { columns: query.columns, rows: cells, picked: rows.length, figures }
}

/** Whether the query only picks rows by their words, so that a row of totals can do no harm. */
function onlyReads({ does, where = [], extreme, sort }: TableQuery): boolean {
  return does === 'read' && !extreme && !sort && !where.some(comparesOrder)
}

/** It throws an error that says what is wrong, if the query does not fit the table. */
export function evaluate(table: Table, asked: TableQuery, now = new Date()): QueryResult {
  const columns = new Columns(table, now)
  const isOfGroups = asked.groupBy !== undefined && asked.does !== 'read'
  // Groups are sorted by a column of their own.
  const query = withWords({ ...asked, sort: isOfGroups ? undefined : asked.sort }, (name) => columns.named(name).name)
  query.sort ??= asked.sort
  const { where = [], groupBy } = query

  const totals = totalsIn(columns)
  const sought = new Set(where.flatMap(({ test, values }) => (test === 'is' ? values.map(essence) : [])))
  const isAskedFor = (row: Row): boolean =>
    sought.size > 0 && sought.has(essence(row.find((cell) => !isBlank(cell)) ?? ''))
  const usable = table.rows.filter((row) => !totals.has(row) || onlyReads(query) || isAskedFor(row))
  const labels = new Labels(
    columns,
    table.rows.filter((row) => !totals.has(row)),
  )

  const met = where.reduce((rows, condition) => rowsMeeting(columns, rows, condition), usable)
  const groups = new Map<string, Row[]>()
  const by = groupBy === undefined ? undefined : columns.named(groupBy)
  for (const row of met) {
    const key = caseless(by?.text(row) ?? '')
    if (!groups.get(key)?.push(row)) groups.set(key, [row])
  }
  const picked = [...groups.values()].map((rows) => atExtreme(columns, rows, query)).filter((rows) => rows.length > 0)
  const outcome = isOfGroups ? ofGroups(columns, picked, query, labels) : ofRows(columns, picked.flat(), query, labels)
  // A count of rows that has the totals among them counts no records.
  if (onlyReads(query) && met.some((row) => totals.has(row))) outcome.figures = []
  return {
    query,
    ...outcome,
    labels: labels.all,
    amounts: columns.all.flatMap(({ name, isMeasured }) => (isMeasured ? name : [])),
    leftOut: { totals: table.rows.length - usable.length, cells: columns.leftOut },
  }
}
