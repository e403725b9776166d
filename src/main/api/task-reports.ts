import { deferred, untilAborted } from '../../shared/deferred.ts'
import type { Outcome, Progress, TaskReport } from '../../shared/socket/protocol.ts'
import { isActive, type Task, type TaskEvent } from '../../shared/tasks/task.ts'
import { describePause } from '../safety/gate/pauses.ts'
import type { Services } from './services.ts'

const OUTCOMES = {
  running: 'done',
  needs_user: 'needs_user',
  done: 'done',
  failed: 'failed',
  stopped: 'failed',
} as const

export const PAUSE_ENDED: Progress = { kind: 'step', text: 'No longer waiting for the user.' }
const DOWNLOAD_REPORT_INTERVAL_MS = 5000

export function reportOn(task: Task): Outcome<TaskReport> {
  const { id, status, text, pages, files, usage, result, routine } = task
  const { answer = '', unverified = [], evidence = [], marks = [] } = result ?? {}
  const computed = marks.flatMap(({ verdict, value, note = '' }) =>
    verdict === 'computed' ? { value, working: note } : [],
  )
  const waiting = status === 'needs_user' && describePause(task.pauses.at(-1)!.request)
  const list = (title: string, items: string[]): string | false =>
    items.length > 0 && `${title}:\n${items.map((item) => `  ${item}`).join('\n')}`
  const sections = [
    waiting || answer || `Task ${id} is running.`,
    list('Not found on any page', unverified),
    list(
      'Computed',
      computed.map(({ value, working }) => `${value}: ${working}`),
    ),
    list(
      'Files',
      files.map(({ path }) => path),
    ),
    list(
      'Pages',
      pages.map(({ url }) => url),
    ),
    usage.cost !== undefined && usage.cost > 0 && `Cost: $${usage.cost.toFixed(4)}`,
  ]
  return {
    status: OUTCOMES[status],
    text: sections.filter(Boolean).join('\n\n'),
    data: {
      id,
      status,
      text,
      answer,
      unverified,
      computed,
      evidence,
      steps: task.steps.length,
      pages,
      files,
      usage,
      routine,
    },
  }
}

/** Tells of each step and pause. Ends with the task, or at a pause that nobody could answer. */
export async function followTask(
  { log, models, attended }: Services,
  { taskId, afterSteps = 0 }: { taskId: string; afterSteps?: number },
  signal: AbortSignal,
  progress: (progress: Progress) => void,
): Promise<Outcome> {
  const { promise, resolve } = deferred<Task>()
  const onEvent = (task: Task, event?: TaskEvent): void => {
    if (task.id !== taskId) return
    if (!isActive(task.status) || (task.status === 'needs_user' && !attended)) resolve(task)
    else if (task.status === 'needs_user') progress({ kind: 'pause', text: describePause(task.pauses.at(-1)!.request) })
    else if (event?.type === 'step_started') progress({ kind: 'step', text: event.summary })
    else if (event?.type === 'resumed') progress(PAUSE_ENDED)
  }
  // A first task waits minutes for its model, with no step to show.
  const reportDownload = (): void => {
    const { model } = log.get(taskId)
    const download = models.state().downloads.find(({ name, state }) => name === model && state === 'downloading')
    if (!download) return
    const percent = Math.floor((100 * download.receivedBytes) / download.bytes)
    progress({ kind: 'step', text: `Downloading ${model}: ${percent}% of ${(download.bytes / 1e9).toFixed(1)} GB` })
  }

  const task = log.get(taskId)
  for (const { summary } of task.steps.slice(afterSteps)) progress({ kind: 'step', text: summary })
  onEvent(task)
  log.on('event', onEvent)
  const timer = setInterval(reportDownload, DOWNLOAD_REPORT_INTERVAL_MS)
  try {
    return reportOn(await untilAborted(promise, signal))
  } finally {
    clearInterval(timer)
    log.off('event', onEvent)
  }
}
