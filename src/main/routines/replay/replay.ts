import type { TaskResult } from '../../../shared/tasks/result.ts'
import { toCsv } from '../../../shared/text/csv.ts'
import { count, messageOf } from '../../../shared/text/strings.ts'
import type { Ending, TaskContext } from '../../tasks/runner/task-context.ts'
import type { ProgramLine } from '../language/program.ts'
import { asTable, asText } from './markdown.ts'
import { wayBack, type RowRun } from './row-run.ts'
import { FailedAfter, RowRunner, type RowRunnerDependencies } from './row-runner.ts'
import { required } from './step-executor.ts'

export interface Replay extends Omit<RowRunnerDependencies, 'context' | 'save' | 'secrets'> {
  name: string
  rowRuns: RowRun[]
  /** The secrets that a row was given. */
  secrets: (position: number) => RowRunnerDependencies['secrets']
  /** The Space's page is still as the interrupted row left it. */
  isPageKept: boolean
  save: (position: number) => void
}

const MOST_FAILURES_IN_A_ROW = 3
const MOST_SHOWN_ROWS = 50

function nameStep({ number, text }: ProgramLine): string {
  return `line ${number} (${text})`
}

/** Only the user can tell whether a step that was cut short happened. */
async function resolveDoubt(context: TaskContext, rowRun: RowRun, line: ProgramLine): Promise<void> {
  const doubt = `The step on ${nameStep(line)} was begun, and may have happened.`
  if (rowRun.row !== undefined) throw new Error('It was begun before and may have happened, so it was not repeated.')
  const reply = await context.askUser(`${doubt} Did it? Answer yes to go on after it, or no to do it now.`)
  if (!/^\s*(y|yes|n|no)\W*$/i.test(reply)) throw new Error('It may have happened, so it was not repeated.')
  if (/y/i.test(reply)) Object.assign(rowRun, { committed: rowRun.next, next: rowRun.next + 1 })
  rowRun.isUnsure = false
}

async function runRow(context: TaskContext, replay: Replay, position: number, isPageKept: boolean): Promise<void> {
  const rowRun = replay.rowRuns[position]!
  const { lines } = replay.program
  const save = (): void => replay.save(position)
  // A row that cannot be tried again keeps the reason that it failed for.
  if (rowRun.row !== undefined && rowRun.status === 'failed' && (rowRun.isUnsure || !wayBack(rowRun, lines))) return
  try {
    if (rowRun.isUnsure) await resolveDoubt(context, rowRun, lines[rowRun.next]!)
    if (!isPageKept) {
      const way = wayBack(rowRun, lines)
      if (!way)
        throw new Error('Its page is gone, and getting back there would repeat a step that may have changed something.')
      if (way.url) required(await context.act({ action: 'navigate', args: { url: way.url } }))
      rowRun.next = way.next
    }
    await new RowRunner({ ...replay, context, save, secrets: replay.secrets(position) }, rowRun).finish()
    Object.assign(rowRun, { status: 'done', problem: undefined })
  } catch (error) {
    context.signal.throwIfAborted()
    const line = error instanceof FailedAfter ? error.line : (lines[rowRun.next] ?? lines.at(-1)!)
    Object.assign(rowRun, { status: 'failed', problem: `Stopped at ${nameStep(line)}. ${messageOf(error)}` })
  }
  save()
}

function answerOf({ found, files, notes, problem }: RowRun): string {
  const results = [...Object.values(found).map(({ markdown }) => markdown), ...files.map((path) => `Saved \`${path}\``)]
  const opening = problem ? [asText(problem)] : results.length === 0 ? ['Every step was done.'] : []
  return [...opening, ...results, ...notes.map((note) => `Note: ${asText(note)}`)].join('\n\n')
}

async function answerOfRows(context: TaskContext, { name, rowRuns }: Replay): Promise<string> {
  const names = [...new Set(rowRuns.flatMap(({ values }) => Object.keys(values)))]
  const STATUSES = { done: 'Done', failed: 'Failed', waiting: 'Not run' }
  const columns = ['Row', ...names, 'Status', 'Result']
  const rows = rowRuns.map(({ row, values, status, problem, found, files }) => [
    String(row),
    ...names.map((each) => values[each] ?? ''),
    STATUSES[status],
    problem ?? [...Object.values(found).map(({ plain }) => plain), ...files].join('; '),
  ])
  const { path } = await context.saveFile(`${name} results.csv`, toCsv([columns, ...rows]))
  const having = (status: RowRun['status']): number => rowRuns.filter((rowRun) => rowRun.status === status).length
  const tally = [
    `${having('done')} of ${count(rowRuns.length, 'row')} done.`,
    having('failed') > 0 && `${having('failed')} failed.`,
    having('waiting') > 0 && `The other ${having('waiting')} were not run, because the last few all failed.`,
    having('done') < rowRuns.length && 'Going on leaves out the rows that are done.',
  ]
  const shown = rows.slice(0, MOST_SHOWN_ROWS).map((row) => row.map((cell) => cell.slice(0, 300)))
  return [
    tally.filter(Boolean).join(' '),
    asTable({ columns, rows: shown }),
    `Every row's result is in \`${path}\``,
  ].join('\n\n')
}

/** Code copied the answer's values from the page. The rest, such as a line number, is Errand's own and needs no evidence. */
function evidenceFor(context: TaskContext, answer: string): TaskResult {
  const result = context.check(answer)
  return { ...result, unverified: [], marks: result.marks?.filter(({ verdict }) => verdict !== 'unverified') }
}

/** Runs the rows that are not done yet. */
export async function replaySteps(context: TaskContext, replay: Replay): Promise<Ending> {
  const { rowRuns } = replay
  const isSheet = rowRuns[0]!.row !== undefined
  const waiting = [...rowRuns.keys()].filter((position) => rowRuns[position]!.status === 'waiting')
  const failed = [...rowRuns.keys()].filter((position) => rowRuns[position]!.status === 'failed')
  let failures = 0
  // The row that was interrupted goes first, while its page is there.
  for (const [turn, position] of [...waiting, ...failed].entries()) {
    const rowRun = rowRuns[position]!
    const isFresh = rowRun.status === 'waiting'
    await runRow(context, replay, position, replay.isPageKept && turn === 0 && (isFresh || !isSheet))
    failures = rowRun.status === 'failed' && isFresh ? failures + 1 : 0
    if (failures === MOST_FAILURES_IN_A_ROW) break
  }
  return {
    status: rowRuns.every(({ status }) => status === 'done') ? 'done' : 'failed',
    result: evidenceFor(context, isSheet ? await answerOfRows(context, replay) : answerOf(rowRuns[0]!)),
  }
}
