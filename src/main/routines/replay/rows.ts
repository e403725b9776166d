// Takes the rows of a CSV file, or those of a loop, through their steps one after another.
import { messageOf } from '../../../shared/text/strings.ts'
import type { TaskContext } from '../../tasks/runner/task-context.ts'
import type { ProgramLine } from '../language/program.ts'
import { FailedAfter } from './row-changes.ts'
import { hasCommitted, nameRow, wayBack, withStatus, type RowRun, type Stretch } from './row-run.ts'
import { RowRunner, type Replay, type Scope } from './row-runner.ts'
import { NotFound, required } from './step-executor.ts'
import { askYesOrNo, YES_OR_NO } from './yes-or-no.ts'

export interface Rows extends Stretch {
  rowRuns: RowRun[]
  scopeOf(rowRun: RowRun): Scope
  /** Gets the page ready for a row's first step. It says no if the row is to be passed over. */
  arrive?(rowRun: RowRun): Promise<boolean>
  leave?(rowRun: RowRun): Promise<void>
}

const MOST_FAILURES_IN_A_ROW = 3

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

/** A receipt is logged before its change leaves, so a row with none since its start has changed nothing. */
function isUntouched(context: TaskContext, { startedAt = Infinity, isUnsure }: RowRun): boolean {
  return !isUnsure && !context.task().receipts.some(({ at }) => at >= startedAt)
}

export async function runRow(replay: Replay, rows: Rows, rowRun: RowRun, isPageKept: boolean): Promise<void> {
  const { context } = replay
  const { lines } = replay.program
  if (rowRun.row !== undefined) context.beginRow(rows.scopeOf(rowRun).name, isUntouched(context, rowRun))
  let line: ProgramLine | undefined
  try {
    if (rowRun.isUnsure) await resolveDoubt(context, rowRun, lines[rowRun.next]!)
    if (!isPageKept) {
      const way = wayBack(rowRun, lines, rows)
      if (!way)
        throw new Error('Its page is gone, and getting back there would repeat a step that may have changed something.')
      if (way.url) required(await context.act({ action: 'navigate', args: { url: way.url } }))
      rowRun.next = way.next
    }
    line = lines[rows.start - 1]
    rowRun.wasSkipped = rowRun.next === rows.start && (await rows.arrive?.(rowRun)) === false
    line = undefined
    if (!rowRun.wasSkipped) await new RowRunner(replay, rowRun, rows.scopeOf(rowRun)).finish(isPageKept)
    Object.assign(rowRun, { status: 'done', problem: undefined })
  } catch (error) {
    context.signal.throwIfAborted()
    line ??= error instanceof FailedAfter ? error.line : lines[Math.min(rowRun.next, rows.end - 1)]!
    const problem = error instanceof RoundFailed ? error.message : `Stopped at ${nameStep(line)}. ${messageOf(error)}`
    Object.assign(rowRun, { status: 'failed', problem, isLost: error instanceof NotFound })
  }
  replay.save(rowRun)
  await rows.leave?.(rowRun)
}

/** A step inside a loop failed, and the message names its line already. */
export class RoundFailed extends Error {}

/** A row that cannot be tried again keeps the reason that it failed for. */
function isStuck(rowRun: RowRun, lines: ProgramLine[], stretch: Stretch): boolean {
  // With no step left, nothing could make up for a change that was turned down.
  if (rowRun.row === undefined) return Boolean(rowRun.wasRejected) && rowRun.next >= stretch.end
  return Boolean(rowRun.isUnsure || rowRun.wasRejected) || !wayBack(rowRun, lines, stretch)
}

/** The next row would build on whatever the failed one left behind, and only the user can tell if that matters. */
async function mayGoOn(context: TaskContext, failed: RowRun, next: RowRun): Promise<boolean> {
  const left = hasCommitted(failed) ? ' What it did before, such as filling a cart, has not been undone.' : ''
  return askYesOrNo(context, `Row ${failed.row} was not done. ${failed.problem}${left} Go on with ${nameRow(next)}?`)
}

/** Runs the rows that are not done yet. Says why, if it ends before the last. */
export async function runRows(replay: Replay, rows: Rows, isPageKept: boolean): Promise<string | undefined> {
  const { context, program, isAttended } = replay
  // The row that was interrupted goes first, while its page is there.
  const waiting = withStatus(rows.rowRuns, 'waiting').toSorted((a, b) => (b.startedAt ?? 0) - (a.startedAt ?? 0))
  const queue = [
    ...waiting,
    ...withStatus(rows.rowRuns, 'failed').filter((each) => !isStuck(each, program.lines, rows)),
  ]
  let failures = 0
  for (const [turn, rowRun] of queue.entries()) {
    const isFresh = rowRun.status === 'waiting'
    await runRow(replay, rows, rowRun, isPageKept && turn === 0 && (isFresh || rowRun.row === undefined))
    failures = rowRun.status === 'failed' && isFresh ? failures + 1 : 0
    const next = queue[turn + 1]
    if (!next || rowRun.status === 'done') continue
    if (isAttended && !(await mayGoOn(context, rowRun, next))) return `You ended the run after row ${rowRun.row}.`
    if (!isAttended && failures === MOST_FAILURES_IN_A_ROW) return 'The run ended because three rows in a row failed.'
  }
  return undefined
}
