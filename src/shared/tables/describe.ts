// Says in words what was computed: for the model, for the timeline and as a value's evidence.
import { inert, quoted } from '../results/inert.ts'
import { clip, count } from '../text/strings.ts'
import type { Calculated, Figure, LeftOut, Queried, TableOrigin } from './computed.ts'
import { clausesOf, type Selection } from './query.ts'

const MOST_LISTED_LABELS = 8
const VERBS = { read: 'Pick', count: 'Count', sum: 'Add up', average: 'Average' }

const named = (text: string): string => `“${inert(clip(text, 80))}”`

function describeTables({ origin, join }: Queried): string {
  return named(origin.name) + (join ? ` joined with ${named(join.origin.name)}` : '')
}

/** Such as "all 4 rows of “Orders”" and "the rows of “Orders” where “Status” is “Paid”". */
function describeRows(item: Queried, { first, ...selection }: Selection, amount?: number): string {
  const clauses = clausesOf(selection, named)
  const isAll = clauses.length === 0 && (amount ?? item.picked) === item.picked
  const rows = amount === undefined ? 'rows' : count(amount, 'row')
  const isOfGroups = selection.groupBy !== undefined && item.query.does !== 'read'
  const which =
    first && !isOfGroups ? `the first ${first === 1 ? 'row' : `${first} rows`}` : `${isAll ? 'all' : 'the'} ${rows}`
  return [which, 'of', describeTables(item), ...clauses].join(' ') + (first && isOfGroups ? `, keeping ${first}` : '')
}

/** The step's line in the timeline. */
export function summaryOf(item: Queried | Calculated): string {
  if (item.kind === 'calculated') return `Calculate ${clip(item.working, 200)}`
  const { does, columns } = item.query
  const column = does === 'sum' || does === 'average' ? ` ${named(columns[0]!)} in` : ''
  return `${VERBS[does]}${column} ${describeRows(item, item.query)}`
}

/** Which rows and which column a figure is of. */
export function describeFigure(item: Queried, { does, group, rows, terms }: Figure): string {
  const { where = [], extreme, columns } = item.query
  if (does === 'groups')
    return `The number of different ${named(item.query.groupBy!)} in ${describeRows(item, { where })}`
  const selection = group ? { where: [...where, group], extreme } : item.query
  if (does === 'count') return `The count of ${describeRows(item, selection)}`
  const added = terms?.map(inert).join(' + ')
  const working = added && (does === 'sum' ? `: ${added}` : `: (${added}) ÷ ${terms!.length}`)
  return `The ${does} of ${named(columns[0]!)} in ${describeRows(item, selection, rows)}${working ?? ''}`
}

function describePart({ name, rows, stated }: TableOrigin): string {
  return stated
    ? `It covers only ${rows} of the ${stated} rows of ${named(name)}.`
    : `It covers ${count(rows, 'row')} of ${named(name)}, and nothing shows that these are all.`
}

/** Says so if a table is not known to be whole. */
export function describeParts({ origin, join, query, picked }: Queried): string[] {
  // The first rows are the first, whatever follows them.
  if (picked === query.first && !query.sort && !query.extreme && query.groupBy === undefined && !join) return []
  return [origin, join?.origin].flatMap((each) => (each && !each.isComplete ? describePart(each) : []))
}

export function describeLeftOut({ totals, cells }: LeftOut): string[] {
  const parts = [
    totals > 0 && count(totals, 'row of totals', 'rows of totals'),
    ...cells.flatMap(({ column, blank, unreadable, example = '' }) => [
      blank > 0 && `${count(blank, 'blank cell')} of ${named(column)}`,
      unreadable > 0 && `${count(unreadable, 'unreadable cell')} of ${named(column)}, such as ${named(example)}`,
    ]),
  ].filter(Boolean)
  return parts.length > 0 ? [`Left out: ${parts.join('; ')}.`] : []
}

/** All that qualifies a query's result. */
export function caveatsOf(item: Queried): string[] {
  const { unmatched = 0, repeated = 0 } = item.join ?? {}
  return [
    ...describeParts(item),
    ...(item.origin.mayHaveChanged
      ? [`The table is as step ${item.origin.step} read it, and may have changed since.`]
      : []),
    ...describeLeftOut(item.leftOut),
    ...(unmatched > 0
      ? [`${count(unmatched, 'row')} met no row of the second table, whose cells are blank there.`]
      : []),
    ...(repeated > 0
      ? [`${count(repeated, 'row')} met several rows of the second table, and count once for each.`]
      : []),
  ]
}

/** A value that no row has is often a misspelling, so the model is shown those that there are. */
function hintsFor({ picked, query, labels }: Queried): string[] {
  return (picked === 0 ? (query.where ?? []) : []).flatMap(({ column }) => {
    const texts = labels.flatMap((label) => (label.column === column ? quoted(label.text) : []))
    return texts.length > 0
      ? `${named(column)} has values such as ${texts.slice(0, MOST_LISTED_LABELS).join(', ')}.`
      : []
  })
}

export function renderQueried(item: Queried): string[] {
  const { query, columns, rows, figures, more } = item
  const line = (cells: string[]): string => `|${cells.map((cell) => inert(cell).replaceAll('|', '\\|')).join('|')}|`
  const isFigure = query.does !== 'read' && query.groupBy === undefined
  const body = isFigure
    ? [`${inert(figures[0]!.text)} = ${describeFigure(item, figures[0]!)}`]
    : [
        `${summaryOf(item)}: ${count(rows.length + more, 'row')}.`,
        ...(rows.length > 0 ? [columns, ...rows].map(line) : []),
      ]
  const advice = describeParts(item).length > 0 ? ['Use extract with all and ask again, or say that it is a part.'] : []
  return [
    ...body,
    ...(more > 0 ? [`more: ${count(more, 'row')}. Ask for fewer rows or columns.`] : []),
    ...[...caveatsOf(item), ...hintsFor(item), ...advice].map((text) => `note: ${text}`),
  ]
}

export function describeUnseen({ unseen }: Calculated): string {
  return `No page or result showed ${unseen.map(inert).join(', ')}, so the calculation proves nothing.`
}

export function renderCalculated(item: Calculated): string[] {
  return [inert(`${item.text} = ${item.working}`), ...(item.unseen.length > 0 ? [`note: ${describeUnseen(item)}`] : [])]
}
