import { has } from '../../shared/results/result.ts'
import type { ResultShape } from '../../shared/tasks/limit.ts'
import { keyActionsOf, latestRunAt, onlyComputes } from '../../shared/tasks/recap.ts'
import { neverSent } from '../../shared/tasks/receipt.ts'
import { partsInTable } from '../../shared/tasks/split-task.ts'
import { describeUnbacked, type TaskResult, type UnbackedChange } from '../../shared/tasks/result.ts'
import type { Task } from '../../shared/tasks/task.ts'
import { clip } from '../../shared/text/strings.ts'
import { scan } from '../../shared/text/values/scan.ts'
import type { TaskContext, Ending } from '../tasks/runner/task-context.ts'

/** Something wrong with an answer, as the model is told it. */
export interface Objection {
  text: string
  /** Set when the task cannot be done while this holds. It is what the user is told. */
  verdict?: string
}

const MOST_LISTED_VALUES = 12

/** Whether a value that is not verified could be the result of a query or a calculation. */
export function lacksFigure({ unverified }: TaskResult): boolean {
  return unverified.some((value) => scan(value).some(({ kind, text }) => text === value && /number|date/.test(kind)))
}

function objectionToChange(change: UnbackedChange, task: Task, { lacksChange }: TaskResult): Objection | false {
  const { kind, state, isDeclared } = change
  // The model has heard of these. Asking again could make it repeat what may have happened.
  if (state === 'unknown' || state === 'rejected') return false
  const claim = describeUnbacked(change)
  const hasActed = keyActionsOf(task).length > 0
  const wasUsersTurn = task.pauses.some(
    ({ request, answer }) => request.kind === 'handover' || answer?.kind === 'took_over',
  )
  // A page may keep a change to itself, and what the user does has no receipt. The claim then stays in doubt.
  const mayBeUnseen = wasUsersTurn || (state === undefined && hasActed && kind !== 'pay' && kind !== 'send')
  if (mayBeUnseen) return false
  const why = state === 'blocked' ? 'it was blocked' : 'Errand saw nothing like it leave the page'
  // Words can be misread, and so can a button that pays, so they fail only a task that was to change something and did not.
  const hasOtherChange = task.receipts.some((receipt) => receipt.state !== 'blocked' && receipt.at >= latestRunAt(task))
  const isSure = !hasOtherChange && (isDeclared || (lacksChange === true && (!hasActed || state === 'blocked')))
  return {
    text: `You claim ${claim}, but ${why}. If it is not done, do it or use status failed. Never do it twice. If these are someone else's words, quote them.`,
    verdict: isSure ? `The answer claims ${claim}, but ${why}.` : undefined,
  }
}

export function objectionsTo({ status, result }: Ending, task: Task, shape: ResultShape | undefined): Objection[] {
  if (status !== 'done') return []
  const { steps, files } = task
  const { answer, unverified, marks = [] } = result
  const last = steps.findLast((step) => !onlyComputes(step))
  const listed = unverified.slice(0, MOST_LISTED_VALUES).map((value) => {
    const why = marks.find((mark) => mark.value === value && mark.verdict === 'unverified')?.note
    return clip(value, 80) + (why ? ` (${why})` : '')
  })
  const unsent = neverSent(task.receipts, latestRunAt(task))
  const objections: (Objection | false)[] = [
    unsent !== undefined && { text: `${unsent} See whether the page wants something more.`, verdict: unsent },
    ...(result.unbacked ?? []).map((change) => objectionToChange(change, task, result)),
    !steps.some(({ state, page, items }) => state === 'ok' && (page ?? has(items, 'queried'))) && {
      text: 'You have seen no page, so nothing shows that the errand is done.',
      verdict: 'No page was read, so nothing backs this answer.',
    },
    last?.state === 'failed' && { text: 'Your last step failed. If the errand was not done, use status failed.' },
    shape === 'file' &&
      files.length === 0 && {
        text: 'The user asked for a file, and none was saved. Download it, or extract with format csv or xlsx.',
        verdict: 'You asked for a file, and none was saved.',
      },
    shape === 'table' &&
      partsInTable(task).length === 0 &&
      files.length === 0 &&
      !/^\s*\|?[ :-]*-[ :-]*\|/m.test(answer) && { text: 'The user asked for a table. Give a Markdown table.' },
    unverified.length > 0 && {
      text: `No page showed: ${listed.join('; ')}. Check or correct these.${lacksFigure(result) ? ' Get a count, total or other figure from query_table or calculate.' : ''}`,
    },
  ]
  return objections.filter((objection) => objection !== false)
}

/** The ending once the model has had its one chance to answer the objections. */
export function despite(ending: Ending, objections: Objection[], context: TaskContext): Ending {
  const verdict = objections.find((objection) => objection.verdict)?.verdict
  return verdict
    ? { status: 'failed', result: context.check(`${verdict} The model said:\n\n${ending.result.answer}`) }
    : ending
}
