import { resolve } from 'node:path'
import type { Request } from '../../shared/commands.ts'
import type { StartedReport, TaskReport } from '../../shared/socket/protocol.ts'
import { UsageError } from '../syntax/arguments.ts'
import { pipedText } from '../terminal/input.ts'
import { Client } from '../connection/client.ts'
import type { CommandLine } from '../syntax/command-line.ts'
import { showProgress, withDataAsJson, writeOutput, type Printable } from '../terminal/output.ts'

export function modelFlags(options: CommandLine['options']): { model?: string; modelUrl?: string; apiKey?: string } {
  const { model: name, 'model-url': modelUrl } = options as Record<string, string | undefined>
  const model = !modelUrl && name?.toLowerCase().endsWith('.gguf') ? resolve(name) : name
  return { model, modelUrl, apiKey: modelUrl && process.env.ERRAND_API_KEY?.trim() }
}

/** Sends a request that sets a task going, shows its steps, and gives its report. Ctrl+C stops the task. */
export async function follow(request: Request): Promise<Printable> {
  const client = await Client.started()
  const starting = client.call<StartedReport>(request)
  const stop = (): void =>
    void starting.then(({ data }) => data && client.call({ method: 'stopTask', taskId: data.id }))
  process.once('SIGINT', stop).once('SIGTERM', stop)
  try {
    const started = await starting
    if (!started.data) return started
    const { id: taskId, steps: afterSteps } = started.data
    const ended = await client.call<TaskReport>(
      { method: 'followTask', taskId, afterSteps },
      { onProgress: showProgress },
    )
    const hints = [
      ended.status === 'needs_user' &&
        `Errand has no window here, so nobody can answer. The task stays paused; "errand stop ${taskId}" ends it.`,
      ended.status === 'failed' && ended.data?.routine && `"errand resume ${taskId}" goes on from where it stopped.`,
    ]
    return { ...ended, text: [ended.text, ...hints.filter(Boolean)].join('\n\n'), json: ended.data }
  } finally {
    client.close()
  }
}

export async function runTask({ values, options }: CommandLine): Promise<Printable> {
  const text = values.join(' ') === '-' ? await pipedText() : values.join(' ')
  if (!text.trim())
    throw new UsageError('The task is empty. Write it in quotes: errand run "Find the opening hours on example.com"')
  const files = (options.attach as string[] | undefined)?.map((path) => resolve(path))
  return follow({ method: 'startTask', text, files, ...modelFlags(options) })
}

export function tellTask({ values: [taskId, ...words], options }: CommandLine): Promise<Printable> {
  if (!taskId || words.length === 0)
    throw new UsageError('Give the id of a task, and what to tell it: errand tell ID "Only the red ones"')
  return follow({ method: 'tellTask', taskId, text: words.join(' '), ...modelFlags(options) })
}

export function resumeTask(line: CommandLine): Promise<Printable> {
  return follow({ method: 'resumeTask', taskId: onlyTaskId(line), ...modelFlags(line.options) })
}

export async function exportTask(line: CommandLine): Promise<Printable> {
  const { output = '', format = /\.html?$/i.test(output) ? 'html' : 'json' } = line.options as Record<string, string>
  if (format !== 'html' && format !== 'json') throw new UsageError('--format is html or json.')
  const outcome = await Client.once({ method: 'getTaskExport', taskId: onlyTaskId(line), format })
  return outcome.status === 'done' ? writeOutput(outcome.text, line.options, format === 'json') : outcome
}

export function stopTask(line: CommandLine): Promise<Printable> {
  return Client.once({ method: 'stopTask', taskId: onlyTaskId(line) })
}

export async function listTasks(): Promise<Printable> {
  return withDataAsJson(await Client.once({ method: 'tasks' }))
}

function onlyTaskId({ values }: CommandLine): string {
  if (values.length !== 1) throw new UsageError('Give the id of one task. "errand tasks" lists them.')
  return values[0]!
}
