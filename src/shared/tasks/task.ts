import type { ElementQuery } from '../page/element-query.ts'
import type { ResultItem } from '../results/items.ts'

import type { PageVisit, SavedFile } from '../results/sources.ts'
import type { AskedTab } from './asked-tab.ts'
import type { Limit } from './limit.ts'
import type { ModelWait } from './model-wait.ts'
import { hasEnded, type Part, type PartOutcome, type PartPlan } from './part.ts'
import type { Answer, PauseRequest } from './pause.ts'
import { withReceipt, type Receipt } from './receipt.ts'
import type { TaskResult } from './result.ts'

export const MAX_TASK_LENGTH = 8000

export type TaskStatus = 'running' | 'needs_user' | 'done' | 'failed' | 'stopped'

/** How the user continues an ended task: in their own words, or with the Go on or Check again button. */
export type FollowUp = { kind: 'typed'; text: string } | { kind: 'go_on' | 'check_again' }

/** Why a task ended, where that matters to a follow-up. `interrupted` means that Errand closed while it ran. */
export type EndCause = 'interrupted'

export interface Usage {
  modelCalls: number
  inputTokens: number
  /** The part of `inputTokens` that came from a prefix cache. */
  cachedTokens: number
  outputTokens: number
  /** In US dollars. Missing when the model's price is not known. */
  cost?: number
}

/** A step as it was asked for, in a form that outlasts its refs. */
export interface RecordedAction {
  args: Record<string, unknown>
  /** Its element, by what a person sees of it. */
  target?: ElementQuery
  /** The element where a drag ends. */
  to?: ElementQuery
  /** It typed a password. */
  isSecret?: boolean
}

interface TaskOrigin {
  text: string
  spaceId: string
  /** The worker's name: a model's, or "Routine". */
  model: string
  /** The host that the model's prompts go to. It is missing when they stay on this computer. */
  modelHost?: string
  limits: Limit[]
  /** The words that its limits were read from, if not `text`. */
  rules?: string
  /** The task's steps take a password or another secret, so typing one is no guess. */
  takesSecret?: boolean
  attachments?: SavedFile[]
  /** The user's tabs that it asks about. They are only read. */
  about?: AskedTab[]
  profileId?: string
  /** The user's own tab, when the task is about one. */
  tabId?: string
  /** Set when the task is a run of steps. `id` is missing when they were typed as the task. */
  routine?: { id?: string; name: string }
  /** Missing for a task from a version that kept no receipts, which may have changed anything. */
  keepsReceipts?: true
  /** What unfinished tries at the same errand had changed when this one began. */
  earlierChanges?: Receipt[]
}

export type TaskEvent = { at: number } & (
  | ({ type: 'created' } & TaskOrigin)
  | { type: 'queued' | 'dequeued' }
  /** A correction. */
  | { type: 'told'; text: string }
  /** An ended task goes on, perhaps in a new Space and with another model. */
  | ({ type: 'continued'; kind: FollowUp['kind'] } & Pick<
      TaskOrigin,
      'text' | 'spaceId' | 'model' | 'modelHost' | 'limits'
    >)
  | { type: 'file_saved'; file: SavedFile }
  | { type: 'pictured'; step: number }
  | { type: 'limits_changed'; limits: Limit[] }
  /** With no `wait`, the wait is over. */
  | { type: 'model_waiting'; wait?: ModelWait }
  | { type: 'model_replied'; inputTokens: number; outputTokens: number; cachedTokens?: number; cost?: number }
  | { type: 'step_started'; step: number; action: string; summary: string; recorded?: RecordedAction; part?: number }
  | { type: 'step_ended'; step: number; ok: boolean; items: ResultItem[]; page?: PageVisit; files: SavedFile[] }
  /** A receipt was made or has changed, which may be after the task has ended. */
  | { type: 'receipt'; receipt: Receipt }
  | { type: 'paused'; request: PauseRequest; part?: number }
  | { type: 'resumed'; answer: Answer; part?: number }
  | { type: 'split'; plans: PartPlan[] }
  | { type: 'part_started'; part: number; spaceId: string }
  | { type: 'part_ended'; part: number; outcome: PartOutcome }
  | { type: 'ended'; status: 'done' | 'failed' | 'stopped'; result: TaskResult; cause?: EndCause }
)

export interface Step {
  number: number
  action: string
  /** In plain words, such as `Click "Export CSV"`. */
  summary: string
  /** `unknown`: the task ended between the step's start and its outcome. */
  state: 'running' | 'ok' | 'failed' | 'unknown'
  /** The action's result: a snapshot, the changes, or the error. */
  items: ResultItem[]

  page?: PageVisit
  startedAt: number
  /** Missing for a step that was refused before it began. */
  recorded?: RecordedAction
  hasPicture?: boolean
  /** The number of the part that took it. */
  part?: number
}

/** Something that the user said after the task began. */
export interface Remark {
  kind: FollowUp['kind']
  /** The user's words, or what a button tells the worker. */
  text: string
  at: number
  /** How many steps came before it. */
  afterSteps: number
  /** How the task had ended, when this is a follow-up rather than a correction. */
  follows?: { status: TaskStatus; result: TaskResult; endedAt: number }
}

export interface PauseRecord {
  request: PauseRequest
  at: number
  answer?: Answer
  /** The number of the part that asked. */
  part?: number
  /** How many steps came before it. */
  afterSteps: number
}

export interface Task extends TaskOrigin {
  id: string
  status: TaskStatus
  /** It is `running`, but waits for other tasks to end. */
  queued?: boolean
  /** Why the model's reply is taking long, and when that was reported. */
  modelWait?: ModelWait & { at: number }
  startedAt: number
  endedAt?: number
  steps: Step[]
  pauses: PauseRecord[]
  remarks: Remark[]
  receipts: Receipt[]
  pages: PageVisit[]
  files: SavedFile[]
  /** Missing unless it was split. */
  parts?: Part[]
  usage: Usage
  result?: TaskResult
  endCause?: EndCause
}

export type TaskSummary = Pick<Task, 'id' | 'text' | 'status' | 'spaceId' | 'startedAt' | 'queued' | 'routine'> & {
  /** One of its changes was rejected, or is not confirmed. */
  isInDoubt?: boolean
  /** It failed after the user had denied its last request. */
  wasDenied?: boolean
}

export function isActive(status: TaskStatus): boolean {
  return status === 'running' || status === 'needs_user'
}

function withStep({ steps }: Task, number: number, change: Partial<Step>): Step[] {
  return steps.with(number - 1, { ...steps[number - 1]!, ...change })
}

/** A task waits for the user while any of its parts does. */
function withPart(task: Task, number: number | undefined, change: Partial<Part>): Task {
  if (number === undefined) return task
  const parts = task.parts!.with(number - 1, { ...task.parts![number - 1]!, ...change })
  return { ...task, parts, status: parts.some(({ state }) => state === 'needs_user') ? 'needs_user' : 'running' }
}

/** The questions that wait for the user now. Each part may have one. */
export function openPauses({ status, pauses, parts = [] }: Task): PauseRecord[] {
  if (status !== 'needs_user') return []
  const askers = parts.filter(({ state }) => state === 'needs_user').map(({ number }) => number)
  return (askers.length > 0 ? askers : [undefined]).map((asker) => pauses.findLast(({ part }) => part === asker)!)
}

export function reduceTask(id: string, task: Task | undefined, event: TaskEvent): Task {
  if (event.type === 'created') {
    const { type: _, at, ...origin } = event
    const usage = { modelCalls: 0, inputTokens: 0, cachedTokens: 0, outputTokens: 0 }
    const history = { steps: [], pauses: [], remarks: [], receipts: [], pages: [], files: [] }
    return { id, ...origin, status: 'running', startedAt: at, usage, ...history }
  }
  if (!task) throw new Error(`The log of task ${id} does not begin with its creation.`)

  switch (event.type) {
    case 'queued':
    case 'dequeued':
      return { ...task, queued: event.type === 'queued' }
    case 'told': {
      const remark: Remark = { kind: 'typed', text: event.text, at: event.at, afterSteps: task.steps.length }
      return { ...task, remarks: [...task.remarks, remark] }
    }
    case 'continued': {
      const { kind, text, spaceId, model, modelHost, limits } = event
      const follows = { status: task.status, result: task.result!, endedAt: task.endedAt! }
      const remarks = [...task.remarks, { kind, text, at: event.at, afterSteps: task.steps.length, follows }]
      const noEnding = { result: undefined, endedAt: undefined, endCause: undefined }
      return { ...task, spaceId, model, modelHost, limits, remarks, status: 'running', ...noEnding }
    }
    case 'file_saved':
      return { ...task, files: [...task.files, event.file] }
    case 'pictured':
      return { ...task, steps: withStep(task, event.step, { hasPicture: true }) }
    case 'limits_changed':
      return { ...task, limits: event.limits }
    case 'model_waiting':
      return { ...task, modelWait: event.wait && { ...event.wait, at: event.at } }
    case 'model_replied': {
      const usage = {
        modelCalls: task.usage.modelCalls + 1,
        inputTokens: task.usage.inputTokens + event.inputTokens,
        cachedTokens: task.usage.cachedTokens + (event.cachedTokens ?? 0),
        outputTokens: task.usage.outputTokens + event.outputTokens,
        cost: event.cost === undefined ? task.usage.cost : (task.usage.cost ?? 0) + event.cost,
      }
      return { ...task, usage }
    }
    case 'step_started': {
      const { step: number, action, summary, recorded, part, at } = event
      const step: Step = { number, action, summary, recorded, part, startedAt: at, state: 'running', items: [] }
      return { ...task, steps: [...task.steps, step] }
    }
    case 'step_ended': {
      const { ok, items, page } = event
      const steps = withStep(task, event.step, {
        state: ok ? 'ok' : 'failed',
        items,

        page,
      })
      const isNewPage = page && !task.pages.some(({ url }) => url === page.url)
      const pages = isNewPage ? [...task.pages, page] : task.pages
      return { ...task, steps, pages, files: [...task.files, ...event.files] }
    }
    case 'receipt':
      return { ...task, receipts: withReceipt(task.receipts, event.receipt) }
    case 'paused': {
      const { request, at, part } = event
      const pauses = [...task.pauses, { request, at, part, afterSteps: task.steps.length }]
      return withPart({ ...task, status: 'needs_user', pauses }, part, { state: 'needs_user' })
    }
    case 'resumed': {
      const last = task.pauses.findLast(({ part }) => part === event.part)
      const pauses = task.pauses.map((pause) => (pause === last ? { ...pause, answer: event.answer } : pause))
      return withPart({ ...task, status: 'running', pauses }, event.part, { state: 'running' })
    }
    case 'split': {
      const { parts = [], remarks } = task
      const fresh = { state: 'queued', rows: [], afterRemarks: remarks.length } satisfies Partial<Part>
      const added = event.plans.map((plan, index) => ({ ...plan, ...fresh, number: parts.length + index + 1 }))
      return { ...task, parts: [...parts, ...added] }
    }
    case 'part_started':
      return withPart(task, event.part, { state: 'running', spaceId: event.spaceId })
    case 'part_ended':
      return withPart(task, event.part, event.outcome)
    case 'ended': {
      const steps = task.steps.map((step): Step => (step.state === 'running' ? { ...step, state: 'unknown' } : step))
      const parts = task.parts?.map((part): Part => (hasEnded(part) ? part : { ...part, state: 'stopped' }))
      const { status, result, cause: endCause, at: endedAt } = event
      return { ...task, status, queued: false, modelWait: undefined, endedAt, result, endCause, steps, parts }
    }
  }
}
