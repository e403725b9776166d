import type { ModelChange, ModelIdentity } from '../../../shared/model.ts'
import type { Outcome, StartedReport, TaskReport } from '../../../shared/socket/protocol.ts'
import { describeLimit } from '../../../shared/tasks/limit.ts'
import { changesOf, doubtAbout } from '../../../shared/tasks/recap.ts'
import { describeOutcome, reportedChange, STATE_WORDS, type Receipt } from '../../../shared/tasks/receipt.ts'
import { reportedEvidence } from '../../../shared/tasks/result.ts'
import { openPauses, type Task, type TaskSummary } from '../../../shared/tasks/task.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import { describePause } from '../../safety/gate/pauses.ts'
import type { StartedTask } from '../commands/tasks.ts'

const STATUSES = {
  running: 'done',
  needs_user: 'needs_user',
  done: 'done',
  failed: 'failed',
  stopped: 'failed',
} as const

function section(title: string, items: string[]): string | false {
  return items.length > 0 && `${title}:\n${items.map((item) => `  ${item}`).join('\n')}`
}

function describeReceipt(receipt: Receipt): string {
  const { state, summary, site } = receipt
  return `${STATE_WORDS[state]}: ${squash(summary)}${site && ` (${site})`}. ${describeOutcome(receipt)}`
}

/** The text names only the changes that may not have happened, since the agent has heard of the others. */
export function changesReport(receipts: Receipt[], lead?: string): Outcome {
  const doubts = receipts.filter(({ state }) => state === 'unknown').map(describeReceipt)
  const changes = receipts.length > 0 ? receipts.map(reportedChange) : undefined
  return { status: 'done', text: [lead, ...doubts].filter(Boolean).join('\n'), changes }
}

export function taskReport(task: Task): Outcome<TaskReport> {
  const { id, status, text, pages, files, usage, result, routine } = task
  const { answer = '', unverified = [], marks = [] } = result ?? {}
  const evidence = result?.evidence.map(reportedEvidence) ?? []
  const computed = marks.flatMap(({ verdict, value, note = '' }) =>
    verdict === 'computed' ? { value, working: note } : [],
  )
  const waiting = status === 'needs_user' && describePause(openPauses(task).at(-1)!.request)
  const workings = computed.map(({ value, working }) => `${value}: ${working}`)
  const paths = files.map(({ path }) => path)
  const urls = pages.map(({ url }) => url)
  const doubt = status === 'done' && doubtAbout(task)
  const sections = [
    waiting || answer || `Task ${id} is running.`,
    doubt && `Done, with ${doubt}.`,
    section('Changes', task.receipts.map(describeReceipt)),
    section('Not found on any page', unverified),
    section('Computed', workings),
    section('Files', paths),
    section('Pages', urls),
    usage.cost !== undefined && usage.cost > 0 && `Cost: $${usage.cost.toFixed(4)}`,
  ]
  const steps = task.steps.length
  const limits = task.limits.map(describeLimit)
  return {
    status: STATUSES[status],
    text: sections.filter(Boolean).join('\n\n'),
    data: {
      id,
      status,
      text,
      answer,
      unverified,
      computed,
      evidence,
      changes: changesOf(task),
      steps,
      pages,
      files,
      usage,
      limits,
      routine,
    },
  }
}

const describeModel = ({ name, host }: ModelIdentity): string => (host ? `${name} (online, through ${host})` : name)

export function startReport(result: StartedTask | ModelChange): Outcome<StartedReport> {
  if ('taskId' in result)
    return {
      status: 'done',
      text: `Task ${result.taskId} is running.`,
      data: { id: result.taskId, steps: result.afterSteps },
    }
  const text = `This task ran on ${describeModel(result.from)}, and the app's model is ${describeModel(result.to)}. Name the one to go on with: --model or --model-url.`
  return { status: 'usage', text }
}

export function taskList(tasks: TaskSummary[]): Outcome {
  const data = tasks.map(({ id, status, text, startedAt }) => ({
    id,
    status,
    text,
    startedAt: new Date(startedAt).toISOString(),
  }))
  const lines = tasks.map(({ id, status, text, isInDoubt }) => {
    const doubt = status === 'done' && isInDoubt ? '  (with doubts)' : ''
    return `${id}  ${status.padEnd(10)}  ${clip(squash(text), 80)}${doubt}`
  })
  return { status: 'done', text: lines.join('\n') || 'There are no tasks yet.', data }
}
