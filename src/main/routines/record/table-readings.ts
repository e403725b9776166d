import type { ElementQuery } from '../../../shared/page/element-query.ts'
import { tablesIn, type ContentLine, type Table } from '../../../shared/results/content.ts'
import { itemOf } from '../../../shared/results/result.ts'
import { conventionOf, scan } from '../../../shared/text/values/scan.ts'
import { holdsWords, writtenWords } from '../../../shared/text/words.ts'
import type { TableReading } from '../language/instruction.ts'
import { literal } from '../language/placeholders.ts'
import { amountsIn, rowsKept } from '../replay/tables.ts'
import type { PlacedReading, SeenStep } from './seen-steps.ts'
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
const COUNTS = /\b(how many|count|number of)\b/i

function isHeader(cells: string[]): boolean {
  return (
    cells.filter(Boolean).length > 1 && cells.every((cell) => !/\d/.test(cell) || /^Column \d+|\p{L} \d$/u.test(cell))
  )
}

interface SeenTable {
  step: SeenStep
  table: Table
  /** The heading above it, if that was shown. */
  title?: string
}

/** Each table that the task saw. Rows that came as a step's changes get the header that was shown before. */
function tablesSeen(steps: SeenStep[]): SeenTable[] {
  const headers: string[][] = []
  return steps.flatMap((step) => {
    const { action, lines, isNewPage } = step
    const isExtract = action === 'extract'
    const isWhole = isNewPage || isExtract || action === 'find'
    return tablesIn(lines).flatMap(({ columns, rows }) => {
      const start = lines.findIndex(({ cells }) => cells === columns)
      const title = lines.slice(0, start).findLast(({ isHeading }) => isHeading)?.text
      // A footer may repeat the header.
      const seen = (header: string[], all: string[][]): SeenTable => ({
        step,
        title,
        table: { columns: header, rows: all.filter((row) => row.join() !== header.join()) },
      })
      const mayBeRow =
        rows.length === 0 || headers.some((each) => each.length === columns.length && each.join() !== columns.join())
      if (isExtract || (isHeader(columns) && (isWhole || !mayBeRow))) {
        headers.push(columns)
        // Two columns often hold labels and their values, and those are read as lines.
        const isTable = columns.length > 2 || isExtract || amountsIn(rows.map((row) => row[1] ?? '')).every(Boolean)
        return isTable ? seen(columns, rows) : []
      }
      const header = isWhole ? undefined : headers.findLast((each) => each.length === columns.length)
      return header ? seen(header, [columns, ...rows]) : []
    })
  })
}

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
      const { rows } = rowsKept(table, filter)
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
        ? { where: { column: name, test: 'is' as const, value: cited[0]![at]! } }
        : [],
    ),
    ...(['lowest', 'highest'] as const).flatMap((end) =>
      EXTREMES[end].test(said) ? table.columns.toReversed().map((name) => ({ extreme: { column: name, end } })) : [],
    ),
    ...(LEADING.test(said) ? [{ first: cited.length }] : []),
  ]
  return filters.find(picksThem) ?? {}
}

/** A count or a sum that the answer gives, over all rows or over those with a value that the task names. */
function computation(table: Table, answer: string, said: string): (Filter & { sum?: string }) | undefined {
  const told = scan(answer, conventionOf(answer)).flatMap(({ number }) => number ?? [])
  const named = table.columns.flatMap((name, at) =>
    [...new Set(column(table, at))]
      .filter((value) => holdsWords(said, value))
      .map((value): Filter => ({ where: { column: name, test: 'is', value } })),
  )
  for (const filter of [...named, {}]) {
    const kept = rowsKept(table, filter)
    const sum = table.columns.find((_, at) => {
      const amounts = amountsIn(column(kept, at))
      const total = amounts.reduce<number>((so, amount) => so + (amount?.number ?? NaN), 0)
      return kept.rows.length > 1 && told.some((amount) => Math.abs(amount - total) < 0.005)
    })
    if (sum) return { ...filter, sum }
    if (COUNTS.test(said) && told.includes(kept.rows.length)) return filter
  }
  return undefined
}

function templated({ where, extreme, first }: Filter, templater: Templater): Filter {
  if (extreme) return { extreme: { ...extreme, column: literal(extreme.column) } }
  if (!where) return { first }
  templater.offer(where.value, where.column)
  return { where: { ...where, column: literal(where.column), value: templater.template(where.value) } }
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
  const computed = computation(table, answer, said)
  if (cited.length === 0 && !computed) return undefined

  const whole = tableAt(targetOf(own, all, templater))
  if (computed && (computed.sum || cited.length === 0)) {
    const columns = computed.sum ? [literal(computed.sum)] : []
    return {
      ...whole,
      ...templated(computed, templater),
      does: computed.sum ? 'sum' : 'count',
      columns,
      everyPage: true,
    }
  }
  const filter = filterFor(table, cited, said)
  const isShown = (_: string, at: number): boolean =>
    cited.filter((row) => isTold(row[at] ?? '')).length * 2 > cited.length
  const shown = table.columns.filter((each, at) => each && (isShown(each, at) || each === filter.extreme?.column))
  // One column alone would not say what its values belong to.
  const columns = shown.length > 1 ? shown.map(literal) : []
  const needsAllRows = !filter.first && Boolean(filter.where || filter.extreme || step.action === 'extract')
  return { ...whole, ...templated(filter, templater), columns, everyPage: needsAllRows && !leftRowsOut(step) }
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
  templater: Templater,
): { readings: PlacedReading[]; isInTable: (line: ContentLine) => boolean; rest: string } {
  const seen = tablesSeen(steps)
  const readings: PlacedReading[] = []
  let rest = answer
  // When a table was shown twice, the answer was written from the later showing.
  for (const own of seen.toReversed()) {
    const { step, table } = own
    const instruction = step.args.format === 'csv' ? undefined : readingOf(own, seen, rest, templater)
    if (!instruction) continue
    readings.unshift({ after: step.number, instruction })
    // A count or a sum accounts for the whole answer.
    rest = instruction.does === 'read' ? withoutCells(rest, table) : ''
  }
  const rows = readings.length > 0 ? seen.flatMap(({ table }) => [table.columns, ...table.rows]) : []
  const covered = new Set(rows.map((row) => row.join('|')))
  return { readings, rest, isInTable: ({ cells }) => cells !== undefined && covered.has(cells.join('|')) }
}
