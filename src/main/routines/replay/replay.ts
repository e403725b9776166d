import type { TaskResult } from '../../../shared/tasks/result.ts'
import { toCsv } from '../../../shared/text/csv.ts'
import { count, messageOf } from '../../../shared/text/strings.ts'
import type { Ending, TaskContext } from '../../tasks/runner/task-context.ts'
import type { ProgramLine } from '../language/program.ts'
import { asTable, asText } from '../../../shared/text/markdown.ts'
import { wayBack, withStatus, type RowRun } from './row-run.ts'
import { FailedAfter, RowRunner, type Replay } from './row-runner.ts'
import { required } from './step-executor.ts'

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

async function runRow(replay: Replay, rowRun: RowRun, isPageKept: boolean): Promise<void> {
  const { context } = replay
  const { lines } = replay.program
  // A row that cannot be tried again keeps the reason that it failed for.
  const isStuck = rowRun.isUnsure || rowRun.wasRejected || !wayBack(rowRun, lines)
  if (rowRun.row !== undefined && rowRun.status === 'failed' && isStuck) return
  try {
    if (rowRun.isUnsure) await resolveDoubt(context, rowRun, lines[rowRun.next]!)
    if (!isPageKept) {
      const way = wayBack(rowRun, lines)
      if (!way)
        throw new Error('Its page is gone, and getting back there would repeat a step that may have changed something.')
      if (way.url) required(await context.act({ action: 'navigate', args: { url: way.url } }))
      rowRun.next = way.next
    }
    context.rowName =
      rowRun.row === undefined
        ? undefined
        : `row ${rowRun.row} (${Object.values(rowRun.values).slice(0, 3).join(', ')})`
    await new RowRunner(replay, rowRun).finish()
    Object.assign(rowRun, { status: 'done', problem: undefined })
  } catch (error) {
    context.signal.throwIfAborted()
    const line = error instanceof FailedAfter ? error.line : (lines[rowRun.next] ?? lines.at(-1)!)
    Object.assign(rowRun, { status: 'failed', problem: `Stopped at ${nameStep(line)}. ${messageOf(error)}` })
  }
  replay.save(rowRun)
}

function answerOf({ found, files, notes, problem }: RowRun): string {
  const results = [...Object.values(found).map(({ markdown }) => markdown), ...files.map((path) => `Saved \`${path}\``)]
  const opening = problem ? [asText(problem)] : results.length === 0 ? ['Every step was done.'] : []
  return [...opening, ...results, ...notes.map((note) => `Note: ${asText(note)}`)].join('\n\n')
}

async function answerOfRows({ context, rowRuns }: Replay): Promise<string> {
  const names = [...new Set(rowRuns.flatMap(({ values }) => Object.keys(values)))]
  const STATUSES = { done: 'Done', failed: 'Failed', waiting: 'Not run' }
  const columns = ['Row', ...names, 'Status', 'Result']
  const rows = rowRuns.map(({ row, values, status, problem, found, files }) => [
    String(row),
    ...names.map((each) => values[each] ?? ''),
    STATUSES[status],
    problem ?? [...Object.values(found).map(({ plain }) => plain), ...files].join('; '),
  ])
  const { path } = await context.saveFile(`${context.task().routine!.name} results.csv`, toCsv([columns, ...rows]))
  const having = (status: RowRun['status']): number => withStatus(rowRuns, status).length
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

/** Runs the rows that are not done yet. `isPageKept` says that the page is still as the interrupted row left it. */
export async function replaySteps(replay: Replay, isPageKept: boolean): Promise<Ending> {
  const { context, rowRuns } = replay
  const isSheet = rowRuns[0]!.row !== undefined
  let failures = 0
  // The row that was interrupted goes first, while its page is there.
  for (const [turn, rowRun] of [...withStatus(rowRuns, 'waiting'), ...withStatus(rowRuns, 'failed')].entries()) {
    const isFresh = rowRun.status === 'waiting'
    await runRow(replay, rowRun, isPageKept && turn === 0 && (isFresh || !isSheet))
    failures = rowRun.status === 'failed' && isFresh ? failures + 1 : 0
    if (failures === MOST_FAILURES_IN_A_ROW) break
  }
  return {
    status: rowRuns.every(({ status }) => status === 'done') ? 'done' : 'failed',
    result: evidenceFor(context, isSheet ? await answerOfRows(replay) : answerOf(rowRuns[0]!)),
  }
}
