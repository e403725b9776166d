import type { TaskResult } from '../../../shared/tasks/result.ts'
import { messageOf } from '../../../shared/text/strings.ts'
import type { Ending, Stopped, TaskContext } from '../../tasks/runner/task-context.ts'
import { Interruption } from '../../tasks/task-log.ts'
import { nameRow, settled, type RowRun } from './row-run.ts'
import type { Replay, Scope } from './row-runner.ts'
import { answerOf, hasRows, saveResults } from './rows-answer.ts'
import { runRows } from './rows.ts'

/** Code copied the answer's values from the page. The rest, such as a line number, is Errand's own and needs no evidence. */
function evidenceFor(context: TaskContext, answer: string): TaskResult {
  const result = context.check(answer)
  return { ...result, unverified: [], marks: result.marks?.filter(({ verdict }) => verdict !== 'unverified') }
}

/** Runs the rows that are not done yet. `isPageKept` says that the page is still as the interrupted row left it. */
export async function replaySteps(replay: Replay, isPageKept: boolean): Promise<Ending | Stopped> {
  const { context, rowRuns, program, secrets } = replay
  const stretch = { start: 0, end: program.lines.length }
  const scopeOf = (rowRun: RowRun): Scope => ({
    ...stretch,
    values: rowRun.values,
    secrets: { ...secrets[rowRuns.indexOf(rowRun)] },
    name: rowRun.row === undefined ? undefined : nameRow(rowRun),
  })
  let reason
  let isStopped = false
  try {
    reason = await runRows(replay, { ...stretch, rowRuns, scopeOf }, isPageKept)
  } catch (error) {
    if (!context.signal.aborted || !hasRows(rowRuns)) throw error
    reason = messageOf(context.signal.reason)
    isStopped = true
  }
  const now = rowRuns.map((rowRun) => settled(rowRun, context.task()))
  // When Errand quits, there is no time left to write a file or to look for evidence.
  if (context.signal.reason instanceof Interruption && isStopped)
    return { status: 'stopped', result: { answer: answerOf(now, reason), evidence: [], unverified: [] } }
  const result = evidenceFor(context, answerOf(now, reason, await saveResults(context, now)))
  if (isStopped) return { status: 'stopped', result }
  return { status: rowRuns.every(({ status }) => status === 'done') ? 'done' : 'failed', result }
}
