import type { ElementQuery } from '../../../shared/page/element-query.ts'
import type { ContentLine, Table } from '../../../shared/results/content.ts'
import { itemOf } from '../../../shared/results/result.ts'
import type { Queried, TableOrigin } from '../../../shared/tables/computed.ts'
import { summaryOf } from '../../../shared/tables/describe.ts'
import { withWords, type TableQuery } from '../../../shared/tables/query.ts'
import { holdsWords, writtenWords } from '../../../shared/text/words.ts'
import { evaluate } from '../../tasks/compute/evaluate.ts'
import { tablesShown, type ShownTable } from '../../tasks/compute/shown-tables.ts'
import type { TableReading } from '../language/instruction.ts'
import { literal } from '../language/placeholders.ts'
import { inHeadings } from '../replay/list-columns.ts'
import type { Computation } from './computations.ts'
import { startsDownload, type PlacedReading, type SeenStep } from './seen-steps.ts'
import type { Templater } from './templater.ts'

type Filter = Pick<TableReading, 'where' | 'extreme' | 'first'>

const EXTREMES = {
  lowest: /\b(cheapest|lowest|least|smallest|fewest|shortest|minimum)\b/i,
  highest: /\b(highest|largest|biggest|most(?! recent)|longest|maximum|dearest)\b/i,
}
/** A task with these words is about whichever record wins today. */
export const COMPARES = new RegExp(
  `${EXTREMES.lowest.source}|${EXTREMES.highest.source}|\\b(best|worst|compare)\\b`,
  'i',
)
export const LEADING = /\b(first|top|latest|newest|recent)\b/i
const LISTS = /^ *(?:\||[-*] |\d+\. )/m
const COUNTS = /\b(how many|count|number of)\b/i

type SeenTable = ShownTable<SeenStep>

/** Reads all of the table or list that `target` names, or else of the page's main one. */
export function tableAt(target: ElementQuery | undefined): TableReading {
  const main: TableReading = { kind: 'table', does: 'read', columns: [], everyPage: false }
  if (target?.kind !== 'table' && target?.kind !== 'list') return main
  if (target.name || target.ordinal) return { ...main, target }
  return target.kind === 'list' ? { ...main, isList: true } : main
}

/** Whether `extract` read only one page of a list that goes on. */
export function leftRowsOut({ items }: SeenStep): boolean {
  return itemOf(items, 'table')?.coverage.end === 'more'
}

/** One of several tables on a page goes by its heading. */
function targetOf({ step, title }: SeenTable, all: SeenTable[], templater: Templater): ElementQuery | undefined {
  if (step.action === 'extract')
    return step.target?.name ? { ...step.target, name: literal(step.target.name) } : step.target
  const isAnother = (other: SeenTable): boolean =>
    other.step.page!.url === step.page!.url && other.title !== undefined && other.title !== title
  // A heading with a number in it, such as "3 results", will not last.
  if (!title || /\d/.test(title) || !all.some(isAnother)) return undefined
  return { kind: 'table', name: templater.template(title), quoted: true }
}

function column({ rows }: Table, at: number): string[] {
  return rows.map((row) => row[at] ?? '')
}

/** Finds a filter that picks the cited rows and that the task's words support. Without one, every row is read. */
function filterFor(table: Table, cited: string[][], said: string): Filter {
  const picksThem = (filter: Filter): boolean => {
    try {
      const { rows } = evaluate(table, { ...filter, does: 'read', columns: [] })
      return rows.length === cited.length && rows.every((row) => cited.includes(row))
    } catch {
      return false
    }
  }
  const asked = new Set(writtenWords(said).filter((word) => word.length > 3))
  const isAsked = (value: string): boolean =>
    holdsWords(said, value) || (cited.length > 1 && writtenWords(value).some((word) => asked.has(word)))
  const filters: Filter[] = [
    ...table.columns.flatMap((name, at) =>
      name && isAsked(cited[0]![at] ?? '')
        ? { where: [{ column: name, test: 'is' as const, values: [cited[0]![at]!] }] }
        : [],
    ),
    ...(['lowest', 'highest'] as const).flatMap((end) =>
      EXTREMES[end].test(said) ? table.columns.toReversed().map((name) => ({ extreme: { column: name, end } })) : [],
    ),
    ...(LEADING.test(said) ? [{ first: cited.length }] : []),
  ]
  return filters.find(picksThem) ?? {}
}

/** The query with the task's own values as parameters. */
function templated(reading: TableReading, templater: Templater): TableReading {
  return withWords(reading, literal, (value, name) => {
    templater.offer(value, name)
    return templater.template(value)
  })
}

function readingOf(own: SeenTable, all: SeenTable[], answer: string, templater: Templater): TableReading | undefined {
  const { step, table } = own
  const { said } = templater
  const isTold = (cell: string): boolean => /[\p{L}\p{N}]/u.test(cell) && holdsWords(answer, cell)
  const tellsRow = (cell: string, at: number): boolean =>
    isTold(cell) &&
    (cell.length > 2 || !COUNTS.test(said)) &&
    column(table, at).filter((each) => each === cell).length === 1
  const cited = table.rows.filter((row) => row.some(tellsRow))
  if (cited.length === 0) return undefined

  const filter = filterFor(table, cited, said)
  const isShown = (_: string, at: number): boolean =>
    cited.filter((row) => isTold(row[at] ?? '')).length * 2 > cited.length
  const shown = table.columns.filter((each, at) => each && (isShown(each, at) || each === filter.extreme?.column))
  // One column alone would not say what its values belong to.
  const columns = shown.length > 1 ? shown : []
  const needsAllRows = !filter.first && Boolean(filter.where || filter.extreme || step.action === 'extract')
  const everyPage = needsAllRows && !leftRowsOut(step)
  const reading = { ...tableAt(targetOf(own, all, templater)), ...filter, columns, everyPage }
  return templated(inHeadings(reading, table), templater)
}

/** The step that asks a query again, of the table that a step showed. A file's table has none. */
function copyOf(query: TableQuery, origin: TableOrigin, seen: SeenTable[], templater: Templater): PlacedReading[] {
  const ofStep = seen.filter(({ step }) => step.number === origin.step)
  const own =
    ofStep.find(({ title }) => title === origin.name) ??
    ofStep.find(({ table }) => table.columns.join() === origin.columns.join()) ??
    ofStep.find(({ step }) => step.action === 'extract')
  if (!own) return []
  const reading = { ...tableAt(targetOf(own, seen, templater)), ...query, everyPage: !leftRowsOut(own.step) }
  return [{ after: own.step.number, instruction: templated(inHeadings(reading, own.table), templater) }]
}

/** A copy of each query that the answer drew on, and a remark for each computation that a routine has no words for. */
function copiesOf(used: Computation[], seen: SeenTable[], templater: Templater): PlacedReading[] {
  return used.flatMap(({ item, step }): PlacedReading[] => {
    const remark: PlacedReading = { after: step, instruction: { kind: 'not_repeated', summary: summaryOf(item) } }
    if (item.kind === 'calculated') return [remark]
    const origins = item.join ? [item.origin, item.join.origin] : [item.origin]
    const query: TableQuery = item.join ? { does: 'read', columns: [] } : item.query
    const copies = origins.flatMap((origin) => copyOf(query, origin, seen, templater))
    return item.join || copies.length === 0 ? [...copies, remark] : copies
  })
}

function withoutCells(answer: string, { rows }: Table): string {
  const cells = rows.flat().filter((cell) => cell.length > 2)
  const longestFirst = cells.toSorted((a, b) => b.length - a.length)
  return longestFirst.reduce((left, cell) => left.replaceAll(cell, ' '), answer).replace(/\b\d\d?\b/g, ' ')
}

/** The steps that read again the tables that an answer drew on, a test for their lines, and the rest of the answer. */
export function tableReadings(
  steps: SeenStep[],
  answer: string,
  used: Computation[],
  templater: Templater,
): { readings: PlacedReading[]; isInTable: (line: ContentLine) => boolean; rest: string } {
  const seen = tablesShown(steps)
  const readings = copiesOf(used, seen, templater)
  const queries = used.flatMap(({ item }) => (item.kind === 'queried' ? item : []))
  // A query accounts for what the answer says of its table, unless that lists rows beside a lone figure.
  const givesRows = ({ query }: Queried): boolean => query.does === 'read' || query.groupBy !== undefined
  const accounting = LISTS.test(answer) ? queries.filter(givesRows) : queries
  const origins = accounting.flatMap(({ origin, join }) => (join ? [origin, join.origin] : origin))
  const isQueried = ({ table }: SeenTable): boolean =>
    origins.some(({ columns }) => table.columns.every((name) => !name || columns.includes(name)))
  let rest = [...seen.filter(isQueried).map(({ table }) => table), ...queries].reduce(withoutCells, answer)
  // When a table was shown twice, the answer was written from the later showing.
  for (const own of seen.toReversed()) {
    const { step, table } = own
    const instruction =
      (step.action === 'extract' && startsDownload(step)) || isQueried(own)
        ? undefined
        : readingOf(own, seen, rest, templater)
    if (!instruction) continue
    readings.unshift({ after: step.number, instruction })
    rest = withoutCells(rest, table)
  }
  // The words around a figure only say what it is.
  if (queries.some(({ query }) => query.does !== 'read')) rest = ''
  const rows = readings.length > 0 ? seen.flatMap(({ table }) => [table.columns, ...table.rows]) : []
  const covered = new Set(rows.map((row) => row.join('|')))
  return { readings, rest, isInTable: ({ cells }) => cells !== undefined && covered.has(cells.join('|')) }
}
