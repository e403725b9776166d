import { conventionOf, scan } from '../../../shared/text/values/scan.ts'
import { holdsWords, writtenWords } from '../../../shared/text/words.ts'
import { quote } from '../../page/locate/phrases/phrase.ts'
import { leftRowsOut, showsNewPage } from '../../../shared/tasks/step-output.ts'
import type { TableReading } from '../language/instruction.ts'
import { literal } from '../language/placeholders.ts'
import type { Sighting } from './line-words.ts'
import type { ReadingStep } from './record-readings.ts'
import { tablesIn, type ShownLine, type Table } from '../replay/shown.ts'
import { amountsIn, rowsKept } from '../replay/tables.ts'
import type { Templater } from './templater.ts'

type Filter = Pick<TableReading, 'where' | 'extreme' | 'first'>

const EXTREMES = {
  lowest: /\b(cheapest|lowest|least|smallest|fewest|shortest|minimum)\b/i,
  highest: /\b(highest|largest|biggest|most(?! recent)|longest|maximum|dearest)\b/i,
}
/** Such a task is about whichever record wins today. */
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
  sighting: Sighting
  table: Table
  /** The heading above it, if that was shown. */
  title?: string
}

/** Each table that the task saw. Rows that came as a step's changes get the header that was shown before. */
function tablesSeen(sightings: Sighting[]): SeenTable[] {
  const headers: string[][] = []
  return sightings.flatMap((sighting) => {
    const { step, lines } = sighting
    const isExtract = step.action === 'extract'
    const isWhole = showsNewPage(step.output) || isExtract || step.action === 'find'
    return tablesIn(lines).flatMap(({ columns, rows }) => {
      const start = lines.findIndex(({ cells }) => cells === columns)
      const title = lines.slice(0, start).findLast(({ isHeading }) => isHeading)?.text
      // A footer may repeat the header.
      const seen = (header: string[], all: string[][]): SeenTable => ({
        sighting,
        title,
        table: { columns: header, rows: all.filter((row) => row.join() !== header.join()) },
      })
      const mayBeRow =
        rows.length === 0 || headers.some((each) => each.length === columns.length && each.join() !== columns.join())
      if (isExtract || (isHeader(columns) && (isWhole || !mayBeRow))) {
        headers.push(columns)
        // Two columns are as often labels and their values, which are read as lines.
        const isTable = columns.length > 2 || isExtract || amountsIn(rows.map((row) => row[1] ?? '')).every(Boolean)
        return isTable ? seen(columns, rows) : []
      }
      const header = isWhole ? undefined : headers.findLast((each) => each.length === columns.length)
      return header ? seen(header, [columns, ...rows]) : []
    })
  })
}

/** "The table" is the page's main one, so one of several goes by its heading. */
function nameOf({ sighting: { step }, title }: SeenTable, all: SeenTable[], templater: Templater): string {
  const target = step.recorded?.target ?? ''
  if (step.action === 'extract') return /\b(table|list)\b/.test(target) ? target : 'the table'
  const isAnother = (other: SeenTable): boolean =>
    other.sighting.step.page!.url === step.page!.url && other.title !== undefined && other.title !== title
  // A heading with a number in it, such as "3 results", will not last.
  return title && !/\d/.test(title) && all.some(isAnother)
    ? `the table ${quote(templater.template(title))}`
    : 'the table'
}

function column({ rows }: Table, at: number): string[] {
  return rows.map((row) => row[at] ?? '')
}

/** A rule that picks the cited rows and that the task's words back. Without one, every row is read. */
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

function clausesOf({ where, extreme }: Filter, templater: Templater): string {
  if (extreme) return ` with the ${extreme.end} ${quote(literal(extreme.column))}`
  if (!where) return ''
  templater.offer(where.value, where.column)
  return ` where ${quote(literal(where.column))} is ${quote(templater.template(where.value))}`
}

/** A step with a condition reads every page unless it says otherwise, and any other step reads one. */
function pagesOf({ step }: Sighting, hasCondition: boolean): string {
  if (leftRowsOut(step.output)) return hasCondition ? ' on this page' : ''
  return step.action === 'extract' && !hasCondition ? ' on every page' : ''
}

function readingOf(own: SeenTable, all: SeenTable[], answer: string, templater: Templater): string | undefined {
  const { sighting, table } = own
  const { said } = templater
  const isTold = (cell: string): boolean => /[\p{L}\p{N}]/u.test(cell) && holdsWords(answer, cell)
  const tellsRow = (cell: string, at: number): boolean =>
    isTold(cell) &&
    (cell.length > 2 || !COUNTS.test(said)) &&
    column(table, at).filter((each) => each === cell).length === 1
  const cited = table.rows.filter((row) => row.some(tellsRow))
  const computed = computation(table, answer, said)
  if (cited.length === 0 && !computed) return undefined

  const name = nameOf(own, all, templater)
  if (computed && (computed.sum || cited.length === 0)) {
    const rows = `${name}${clausesOf(computed, templater)}`
    return computed.sum ? `Add up ${quote(literal(computed.sum))} in ${rows}` : `Count the rows of ${rows}`
  }
  const filter = filterFor(table, cited, said)
  const isShown = (_: string, at: number): boolean =>
    cited.filter((row) => isTold(row[at] ?? '')).length * 2 > cited.length
  const shown = table.columns.filter((each, at) => each && (isShown(each, at) || each === filter.extreme?.column))
  // One column alone would not say what its values belong to.
  const columns = shown.length > 1 ? ` with the columns ${shown.map((each) => quote(literal(each))).join(', ')}` : ''
  const rows = filter.first ? `the first ${filter.first === 1 ? 'row' : `${filter.first} rows`} of ` : ''
  const clauses = clausesOf(filter, templater)
  const pages = filter.first ? '' : pagesOf(sighting, clauses !== '')
  return `Read ${rows}${name}${clauses}${columns}${pages}`
}

/** The steps that read again the tables that an answer drew on, a test for their lines, and the rest of the answer. */
export function tableReadings(
  sightings: Sighting[],
  answer: string,
  templater: Templater,
): { readings: ReadingStep[]; isInTable: (line: ShownLine) => boolean; rest: string } {
  const seen = tablesSeen(sightings)
  const readings: ReadingStep[] = []
  const covered = new Set<string>()
  let rest = answer
  // The latest sight of a table is the one that the answer was written from.
  for (const own of seen.toReversed()) {
    const { sighting, table } = own
    const isSaved = sighting.step.recorded?.args.format === 'csv'
    const text = isSaved ? undefined : readingOf(own, seen, rest, templater)
    if (!text) continue
    readings.unshift({ after: sighting.step.number, text })
    const cells = table.rows.flat().filter((cell) => cell.length > 2)
    rest = /^(Add|Count)/.test(text)
      ? ''
      : cells
          .toSorted((a, b) => b.length - a.length)
          .reduce((left, cell) => left.replaceAll(cell, ' '), rest)
          .replace(/\b\d\d?\b/g, ' ')
  }
  if (readings.length > 0)
    for (const { table } of seen) for (const row of [table.columns, ...table.rows]) covered.add(row.join('|'))
  return { readings, rest, isInTable: ({ cells }) => cells !== undefined && covered.has(cells.join('|')) }
}
