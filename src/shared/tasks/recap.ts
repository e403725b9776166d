// What a task did, in the words that both the window and an export use.
import { has } from '../results/result.ts'
import { count } from '../text/strings.ts'
import { readsSource } from './asked.ts'
import type { Answer } from './pause.ts'
import { reportedChange, type Receipt, type ReportedChange } from './receipt.ts'
import { partsInTable } from './split-task.ts'
import { describeUnbacked } from './result.ts'
import type { PauseRecord, Remark, Step, Task } from './task.ts'

export type Entry = { key: string } & (
  { kind: 'step'; step: Step } | { kind: 'pause'; pause: PauseRecord } | { kind: 'remark'; remark: Remark }
)

export const STEP_WORDS: Record<Step['state'], { words: string; withoutOutput: string }> = {
  running: { words: 'Under way', withoutOutput: 'This step is still under way.' },
  ok: { words: 'Succeeded', withoutOutput: 'This step had nothing to report.' },
  failed: { words: 'Failed', withoutOutput: 'This step gave no reason.' },
  unknown: {
    words: 'Outcome unknown',
    withoutOutput: 'The task ended during this step, so it may or may not have happened.',
  },
}

const ONLY_LOOKS = new Set(
  'navigate snapshot find find-best read extract get-ref scroll hover wait tabs split'.split(' '),
)

/** A query or a calculation touches no page. */
export function onlyComputes({ items }: Step): boolean {
  return has(items, 'queried') || has(items, 'calculated')
}

export function onlyLooks(step: Step): boolean {
  return ONLY_LOOKS.has(step.action) || onlyComputes(step) || readsSource(step)
}

function placeOf(entry: Entry): { afterSteps: number; at: number } {
  if (entry.kind === 'step') return { afterSteps: entry.step.number, at: 0 }
  return entry.kind === 'pause' ? entry.pause : entry.remark
}

export function timelineOf({ steps, pauses, remarks }: Task): Entry[] {
  const entries = [
    ...steps.map((step): Entry => ({ key: `s${step.number}`, kind: 'step', step })),
    ...pauses.map((pause, index): Entry => ({ key: `p${index}`, kind: 'pause', pause })),
    ...remarks.map((remark, index): Entry => ({ key: `r${index}`, kind: 'remark', remark })),
  ]
  return entries.toSorted((a, b) => placeOf(a).afterSteps - placeOf(b).afterSteps || placeOf(a).at - placeOf(b).at)
}

/** The steps that did something to a page, or may have, and those that saved a file. */
export function keyActionsOf({ steps }: Task): Step[] {
  return steps.filter((step) => step.state !== 'failed' && (!onlyLooks(step) || has(step.items, 'download')))
}

export function approvalsOf({ pauses }: Task): PauseRecord[] {
  return pauses.filter(({ request }) => request.kind === 'approval')
}

/** When the user last set the task going. */
export function latestRunAt({ startedAt, remarks }: Task): number {
  return remarks.findLast(({ follows }) => follows)?.at ?? startedAt
}

/** The user's own Deny is why the task is not done, which is no fault of anything. */
export function wasDenied(task: Task): boolean {
  const last = task.pauses.at(-1)
  return task.status === 'failed' && last?.answer?.kind === 'denied' && last.at >= latestRunAt(task)
}

/** An empty list says that nothing was changed, so a task that kept no receipts has no list. */
export function changesOf({ receipts, keepsReceipts }: Task): ReportedChange[] | undefined {
  return keepsReceipts || receipts.length > 0 ? receipts.map(reportedChange) : undefined
}

/** What the receipts alone do not say. */
export function noteOnChanges({ receipts, keepsReceipts }: Task): string | undefined {
  if (!keepsReceipts) return 'This task began in a version of Errand that kept no record of changes. See its steps.'
  return receipts.length === 0 ? 'Errand saw no change made on any site.' : undefined
}

/** Qualifies "Done", such as "1 change not confirmed". */
export function doubtAbout(task: Task): string | undefined {
  const left = partsInTable(task).filter(({ state }) => state === 'failed' || state === 'stopped').length
  return (
    [doubtAboutChanges(task), left > 0 && `${count(left, 'part')} not done`].filter(Boolean).join(', ') || undefined
  )
}

/** A change that was made again and confirmed is no longer in doubt. */
function doubtAboutChanges({ receipts, result }: Task): string | undefined {
  const confirmedAt = new Map(
    receipts.flatMap(({ state, likenessId, at }) => (state === 'confirmed' && likenessId ? [[likenessId, at]] : [])),
  )
  const isOpen = ({ state, likenessId = '', at }: Receipt): boolean =>
    (state === 'rejected' || state === 'unknown') && at >= (confirmedAt.get(likenessId) ?? 0)
  const open = receipts.filter(isOpen)
  const unbacked = result?.unbacked?.map(describeUnbacked)
  if (open.length === 0) return unbacked && `${count(unbacked.length, 'claim')} with no receipt: ${unbacked.join(', ')}`
  return `${count(open.length, 'change')} ${open.every(({ state }) => state === 'rejected') ? 'rejected' : 'not confirmed'}`
}

/** The shield says that each marked value and each change asked for has its evidence. It does not vouch for words. */
export function isFullyBacked(task: Task): boolean {
  const { marks = [], unverified = [], unbacked, lacksChange } = task.result ?? {}
  const hasEvidence =
    marks.some(({ verdict }) => verdict === 'found' || verdict === 'computed') ||
    task.receipts.some(({ state }) => state === 'confirmed')
  return hasEvidence && marks.length > 0 && unverified.length === 0 && !unbacked && !lacksChange && !doubtAbout(task)
}

export function describeAnswer(answer: Answer | undefined): string {
  switch (answer?.kind) {
    case 'approved':
      return 'You approved'
    case 'denied':
      return answer.note ? `You denied: ${answer.note}` : 'You denied'
    case 'withdrawn':
      return 'No longer needed'
    case 'took_over':
      return 'You took over'
    case 'handed_back':
      return 'You handed back'
    case 'replied':
      return `You answered: ${answer.text}`
    case undefined:
      return 'Not answered'
  }
}

function describeTime({ startedAt, endedAt = Date.now(), remarks }: Task): string {
  const idle = remarks.reduce((sum, { at, follows }) => sum + (follows ? at - follows.endedAt : 0), 0)
  const seconds = Math.max(1, Math.round((endedAt - startedAt - idle) / 1000))
  const minutes = Math.floor(seconds / 60)
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`
  return minutes > 0 ? `${minutes} min ${seconds % 60} s` : `${seconds} s`
}

function describeCost(cost: number | undefined): string {
  if (cost === undefined) return 'Not known'
  if (cost === 0) return 'Free'
  return cost < 0.0001 ? 'Under $0.0001' : `$${cost.toFixed(cost < 0.1 ? 4 : 2)}`
}

export function usageOf(task: Task): [label: string, value: string][] {
  const { modelCalls, inputTokens, cachedTokens, outputTokens, cost } = task.usage
  const [calls, read, cached, written] = [modelCalls, inputTokens, cachedTokens, outputTokens].map((amount) =>
    amount.toLocaleString('en'),
  )
  const time: [string, string] = ['Time', describeTime(task)]
  if (modelCalls === 0) return task.routine ? [time, ['Model', 'None']] : [time]
  return [
    time,
    ['Model', `${task.model}, ${calls} ${modelCalls === 1 ? 'call' : 'calls'}`],
    ['Tokens', `${read} in (${cached} cached), ${written} out`],
    ['Cost', describeCost(cost)],
  ]
}
