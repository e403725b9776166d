import type { Answer, PauseRequest } from './pause.ts'

export const MAX_TASK_LENGTH = 8000

export type TaskStatus = 'running' | 'needs_user' | 'done' | 'failed' | 'stopped'

export interface PageVisit {
  url: string
  title: string
}

export interface SavedFile {
  path: string
  bytes: number
}

export interface Usage {
  modelCalls: number
  inputTokens: number
  outputTokens: number
}

/** A line of a stored snapshot, with the values of the answer that it backs. */
export interface Evidence {
  values: string[]
  excerpt: string
  page: PageVisit
}

export interface TaskResult {
  /** Markdown from the model, or Errand's own words when the task failed or was stopped. */
  answer: string
  evidence: Evidence[]
  /** Values in the answer that no page showed. */
  unverified: string[]
}

export type TaskEvent = { at: number } & (
  | { type: 'created'; text: string; spaceId: string; model: string; limits: string[] }
  | { type: 'limits_changed'; limits: string[] }
  | { type: 'model_replied'; inputTokens: number; outputTokens: number }
  | { type: 'step_started'; step: number; action: string; summary: string }
  | { type: 'step_ended'; step: number; ok: boolean; output: string; page?: PageVisit; files: SavedFile[] }
  | { type: 'paused'; request: PauseRequest }
  | { type: 'resumed'; answer: Answer }
  | { type: 'ended'; status: 'done' | 'failed' | 'stopped'; result: TaskResult }
)

export interface Step {
  number: number
  action: string
  /** In plain words, such as `Click "Export CSV"`. */
  summary: string
  /** `unknown`: the task ended between the step's start and its outcome. */
  state: 'running' | 'ok' | 'failed' | 'unknown'
  /** What the agent was told: a snapshot, the changes, or the error. */
  output: string
  page?: PageVisit
}

export interface PauseRecord {
  request: PauseRequest
  answer?: Answer
  /** How many steps came before it. */
  afterSteps: number
}

export interface Task {
  id: string
  text: string
  spaceId: string
  model: string
  /** The limits read from the text, in plain words, such as `Never: archive`. */
  limits: string[]
  status: TaskStatus
  startedAt: number
  endedAt?: number
  steps: Step[]
  pauses: PauseRecord[]
  pages: PageVisit[]
  files: SavedFile[]
  usage: Usage
  result?: TaskResult
}

export type TaskSummary = Pick<Task, 'id' | 'text' | 'status' | 'spaceId' | 'startedAt'>

export function isActive(status: TaskStatus): boolean {
  return status === 'running' || status === 'needs_user'
}

export function reduceTask(id: string, task: Task | undefined, event: TaskEvent): Task {
  if (event.type === 'created') {
    const { text, spaceId, model, limits, at } = event
    const usage = { modelCalls: 0, inputTokens: 0, outputTokens: 0 }
    const history = { steps: [], pauses: [], pages: [], files: [] }
    return { id, text, spaceId, model, limits, status: 'running', startedAt: at, usage, ...history }
  }
  if (!task) throw new Error(`The log of task ${id} does not begin with its creation.`)

  switch (event.type) {
    case 'limits_changed':
      return { ...task, limits: event.limits }
    case 'model_replied': {
      const usage = {
        modelCalls: task.usage.modelCalls + 1,
        inputTokens: task.usage.inputTokens + event.inputTokens,
        outputTokens: task.usage.outputTokens + event.outputTokens,
      }
      return { ...task, usage }
    }
    case 'step_started': {
      const { step: number, action, summary } = event
      return { ...task, steps: [...task.steps, { number, action, summary, state: 'running', output: '' }] }
    }
    case 'step_ended': {
      const { ok, output, page } = event
      const steps = task.steps.map((step): Step =>
        step.number === event.step ? { ...step, state: ok ? 'ok' : 'failed', output, page } : step,
      )
      const isNewPage = page && !task.pages.some(({ url }) => url === page.url)
      const pages = isNewPage ? [...task.pages, page] : task.pages
      return { ...task, steps, pages, files: [...task.files, ...event.files] }
    }
    case 'paused': {
      const pause = { request: event.request, afterSteps: task.steps.length }
      return { ...task, status: 'needs_user', pauses: [...task.pauses, pause] }
    }
    case 'resumed': {
      const last = task.pauses.at(-1)
      const pauses = task.pauses.map((pause) => (pause === last ? { ...pause, answer: event.answer } : pause))
      return { ...task, status: 'running', pauses }
    }
    case 'ended': {
      const steps = task.steps.map((step): Step => (step.state === 'running' ? { ...step, state: 'unknown' } : step))
      return { ...task, status: event.status, endedAt: event.at, result: event.result, steps }
    }
  }
}
