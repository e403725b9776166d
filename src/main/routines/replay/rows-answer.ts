// Writes what a run has read and done, with a table for the rows of a CSV file or of a loop.
import { toCsv } from '../../../shared/text/csv.ts'
import { asTable, asText } from '../../../shared/text/markdown.ts'
import { count } from '../../../shared/text/strings.ts'
import type { TaskContext } from '../../tasks/runner/task-context.ts'
import { withRounds, type Found, type RowRun } from './row-run.ts'

/** The file that has each table's rows. */
type Files = Map<RowRun[], string>

const MOST_SHOWN_ROWS = 50
const UNDONE = ['Failed', 'Not confirmed', 'Stopped', 'Not run']

function statusOf({ status, startedAt, doubt, wasSkipped }: RowRun): string {
  if (status === 'waiting') return startedAt === undefined ? 'Not run' : 'Stopped'
  return status === 'failed' ? 'Failed' : wasSkipped ? 'Skipped' : doubt ? 'Not confirmed' : 'Done'
}

function tallyOf(rowRuns: RowRun[]): string {
  const having = (status: string): number => rowRuns.filter((rowRun) => statusOf(rowRun) === status).length
  const others = ['Skipped', ...UNDONE].filter((status) => having(status) > 0)
  const parts = others.map((status) => `${having(status)} ${status.toLowerCase()}.`)
  return [`${having('Done')} of ${count(rowRuns.length, 'row')} done.`, ...parts].join(' ')
}

/** What the steps gave, in their order. The rounds of a loop over a list stay together, and others are told one by one. */
function partsOf({ found, loops = {} }: RowRun): (Found | RowRun[])[] {
  // An object keeps the keys that are indexes in order.
  return Object.values({ ...loops, ...found }).flatMap((part): (Found | RowRun[])[] => {
    if (!('rounds' in part)) return [part]
    return part.columns ? [part.rounds] : part.rounds.flatMap(partsOf)
  })
}

function resultOf(rowRun: RowRun): string {
  const { status, problem, doubt, files, isUnsure, wasSkipped } = rowRun
  if (status === 'waiting' && isUnsure) return 'Its last step was begun, and may have happened.'
  if (wasSkipped) return 'It had changed, and no longer fitted.'
  const told = (round: RowRun): string[] =>
    [Object.values(round.values)[0], resultOf(round)].filter((text) => !!text) as string[]
  const parts = partsOf(rowRun).flatMap((part) =>
    Array.isArray(part) ? [tallyOf(part), ...part.filter(resultOf).map((round) => told(round).join(': '))] : part.plain,
  )
  return [problem, ...(problem && !rowRun.loops ? [] : [doubt, ...parts, ...files])].filter(Boolean).join('; ')
}

function cellsOf(rowRuns: RowRun[]): string[][] {
  const names = [...new Set(rowRuns.flatMap(({ values }) => Object.keys(values)))]
  const rows = rowRuns.map((rowRun) => [
    String(rowRun.row),
    ...names.map((each) => rowRun.values[each] ?? ''),
    statusOf(rowRun),
    resultOf(rowRun),
  ])
  return [['Row', ...names, 'Status', 'Result'], ...rows]
}

function tableOf(rowRuns: RowRun[], files: Files | undefined, reason?: string): string {
  const earlier = rowRuns.filter(({ wasDoneEarlier }) => wasDoneEarlier).length
  const tally = [
    reason && asText(reason),
    tallyOf(rowRuns),
    earlier > 0 && `This run left out ${count(earlier, 'row')} that an earlier one had done.`,
    rowRuns.some(({ status }) => status !== 'done') && 'Going on leaves out the rows that are done.',
  ]
  // A row that needs a look is shown however late it comes.
  const needsLook = (rowRun: RowRun): number => Number(UNDONE.slice(0, -1).includes(statusOf(rowRun)))
  const chosen = new Set(rowRuns.toSorted((a, b) => needsLook(b) - needsLook(a)).slice(0, MOST_SHOWN_ROWS))
  const [columns, ...rows] = cellsOf(rowRuns.filter((rowRun) => chosen.has(rowRun)))
  const path = files?.get(rowRuns)
  return [
    tally.filter(Boolean).join(' '),
    asTable({ columns: columns!, rows: rows.map((row) => row.map((cell) => cell.slice(0, 300))) }),
    path
      ? `Every row's result is in \`${path}\``
      : chosen.size < rowRuns.length && `The table has ${chosen.size} of the rows.`,
  ]
    .filter(Boolean)
    .join('\n\n')
}

function isSheet(rowRuns: RowRun[]): boolean {
  return rowRuns[0]!.row !== undefined
}

/** Whether the run has a table to show for itself, however early it ends. */
export function hasRows(rowRuns: RowRun[]): boolean {
  return isSheet(rowRuns) || rowRuns[0]!.loops !== undefined
}

/** Saves each row's result for a CSV file, and for a loop with more rows than the answer shows. */
export async function saveResults(context: TaskContext, rowRuns: RowRun[]): Promise<Files> {
  const long = partsOf(rowRuns[0]!).filter(
    (part): part is RowRun[] => Array.isArray(part) && part.length > MOST_SHOWN_ROWS,
  )
  const files: Files = new Map()
  for (const rows of isSheet(rowRuns) ? [rowRuns] : long)
    files.set(rows, (await context.saveFile(`${context.task().routine!.name} results.csv`, toCsv(cellsOf(rows)))).path)
  return files
}

/** `reason` says why the run ended early. */
export function answerOf(rowRuns: RowRun[], reason: string | undefined, saved?: Files): string {
  if (isSheet(rowRuns)) return tableOf(rowRuns, saved, reason)
  const rowRun = rowRuns[0]!
  const all = withRounds(rowRun)
  const results = [
    ...partsOf(rowRun).map((part) => (Array.isArray(part) ? tableOf(part, saved) : part.markdown)),
    ...all.flatMap(({ row, files }) => (row === undefined ? files.map((path) => `Saved \`${path}\``) : [])),
  ]
  const problem = reason ?? rowRun.problem
  const opening = problem ? [asText(problem)] : results.length === 0 ? ['Every step was done.'] : []
  const notes = [...new Set(all.flatMap((each) => each.notes))]
  return [...opening, ...results, ...notes.map((note) => `Note: ${asText(note)}`)].join('\n\n')
}
