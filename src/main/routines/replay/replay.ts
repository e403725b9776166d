import type { TaskResult } from '../../../shared/tasks/result.ts'
import { messageOf } from '../../../shared/text/strings.ts'
import type { Ending, Stopped, TaskContext } from '../../tasks/runner/task-context.ts'
import { Interruption } from '../../tasks/task-log.ts'
import type { ProgramLine } from '../language/program.ts'
import { asText } from '../../../shared/text/markdown.ts'
import { nameRow, wayBack, withStatus, type RowRun } from './row-run.ts'
import { FailedAfter } from './row-changes.ts'
import { RowRunner, type Replay } from './row-runner.ts'
import { answerOfRows } from './rows-answer.ts'
import { required } from './step-executor.ts'

const MOST_FAILURES_IN_A_ROW = 3
const YES_OR_NO = /^\s*(y|yes|n|no)\W*$/i

function nameStep({ number, text }: ProgramLine): string {
  return `line ${number} (${text})`
}

/** Only the user can tell whether a step that was cut short happened. */
async function resolveDoubt(context: TaskContext, rowRun: RowRun, line: ProgramLine): Promise<void> {
  const doubt = `The step on ${nameStep(line)} was begun, and may have happened.`
  if (rowRun.row !== undefined) throw new Error('It was begun before and may have happened, so it was not repeated.')
  const reply = await context.askUser(`${doubt} Did it? Answer yes to go on after it, or no to do it now.`)
  if (!YES_OR_NO.test(reply)) throw new Error('It may have happened, so it was not repeated.')
  if (/y/i.test(reply)) Object.assign(rowRun, { committed: rowRun.next, next: rowRun.next + 1 })
  rowRun.isUnsure = false
}

async function runRow(replay: Replay, rowRun: RowRun, isPageKept: boolean): Promise<void> {
  const { context } = replay
  const { lines } = replay.program
  if (rowRun.row !== undefined) context.beginRow(nameRow(rowRun), rowRun.startedAt === undefined)
  try {
    if (rowRun.isUnsure) await resolveDoubt(context, rowRun, lines[rowRun.next]!)
    if (!isPageKept) {
      const way = wayBack(rowRun, lines)
      if (!way)
        throw new Error('Its page is gone, and getting back there would repeat a step that may have changed something.')
      if (way.url) required(await context.act({ action: 'navigate', args: { url: way.url } }))
      rowRun.next = way.next
    }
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

/** Code copied the answer's values from the page. The rest, such as a line number, is Errand's own and needs no evidence. */
function evidenceFor(context: TaskContext, answer: string): TaskResult {
  const result = context.check(answer)
  return { ...result, unverified: [], marks: result.marks?.filter(({ verdict }) => verdict !== 'unverified') }
}

/** A row that cannot be tried again keeps the reason that it failed for. */
function isStuck(rowRun: RowRun, lines: ProgramLine[]): boolean {
  // With no step left, nothing could make up for a change that was turned down.
  if (rowRun.row === undefined) return Boolean(rowRun.wasRejected) && rowRun.next >= lines.length
  return Boolean(rowRun.isUnsure || rowRun.wasRejected) || !wayBack(rowRun, lines)
}

/** The next row would build on whatever the failed one left behind, and only the user can tell if that matters. */
async function mayGoOn(context: TaskContext, failed: RowRun, next: RowRun): Promise<boolean> {
  const left = failed.committed >= 0 ? ' What it did before, such as filling a cart, has not been undone.' : ''
  const question = `Row ${failed.row} was not done. ${failed.problem}${left} Go on with ${nameRow(next)}? Answer yes or no.`
  for (;;) {
    const reply = await context.askUser(question, false)
    if (YES_OR_NO.test(reply)) return /y/i.test(reply)
  }
}

/** Says why, if it ends before the last row. */
async function runRows(replay: Replay, isPageKept: boolean): Promise<string | undefined> {
  const { context, rowRuns, program, isAttended } = replay
  // The row that was interrupted goes first, while its page is there.
  const waiting = withStatus(rowRuns, 'waiting').toSorted((a, b) => (b.startedAt ?? 0) - (a.startedAt ?? 0))
  const queue = [...waiting, ...withStatus(rowRuns, 'failed').filter((each) => !isStuck(each, program.lines))]
  let failures = 0
  for (const [turn, rowRun] of queue.entries()) {
    const isFresh = rowRun.status === 'waiting'
    await runRow(replay, rowRun, isPageKept && turn === 0 && (isFresh || rowRun.row === undefined))
    failures = rowRun.status === 'failed' && isFresh ? failures + 1 : 0
    const next = queue[turn + 1]
    if (!next || rowRun.status === 'done') continue
    if (isAttended && !(await mayGoOn(context, rowRun, next))) return `You ended the run after row ${rowRun.row}.`
    if (!isAttended && failures === MOST_FAILURES_IN_A_ROW) return 'The run ended because three rows in a row failed.'
  }
  return undefined
}

/** Runs the rows that are not done yet. `isPageKept` says that the page is still as the interrupted row left it. */
export async function replaySteps(replay: Replay, isPageKept: boolean): Promise<Ending | Stopped> {
  const { context, rowRuns } = replay
  const isSheet = rowRuns[0]!.row !== undefined
  let reason
  try {
    reason = await runRows(replay, isPageKept)
  } catch (error) {
    // When Errand quits, there is no time left to write a file.
    if (!isSheet || !context.signal.aborted || context.signal.reason instanceof Interruption) throw error
    const answer = await answerOfRows(replay, messageOf(context.signal.reason))
    return { status: 'stopped', result: evidenceFor(context, answer) }
  }
  return {
    status: rowRuns.every(({ status }) => status === 'done') ? 'done' : 'failed',
    result: evidenceFor(context, isSheet ? await answerOfRows(replay, reason) : answerOf(rowRuns[0]!)),
  }
}
