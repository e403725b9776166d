import { resolve } from 'node:path'
import type { TaskReport } from '../shared/protocol.ts'
import { UsageError } from './arguments.ts'
import { Client } from './client.ts'
import type { CommandLine } from './command-line.ts'
import { showProgress, type Printable } from './output.ts'

export async function runTask({ values, options }: CommandLine): Promise<Printable> {
  const text = values.join(' ')
  if (!text.trim())
    throw new UsageError('The task is empty. Write it in quotes: errand run "Find the opening hours on example.com"')
  const { model: name, 'model-url': modelUrl } = options as Record<string, string | undefined>
  const model = !modelUrl && name?.toLowerCase().endsWith('.gguf') ? resolve(name) : name
  const apiKey = modelUrl && process.env.ERRAND_API_KEY?.trim()

  const client = await Client.started()
  const starting = client.call<TaskReport>({ method: 'startTask', text, model, modelUrl, apiKey })
  const stop = (): void =>
    void starting.then(({ data }) => data && client.call({ method: 'stopTask', taskId: data.id }))
  process.once('SIGINT', stop).once('SIGTERM', stop)
  try {
    const started = await starting
    if (!started.data) return started
    const taskId = started.data.id
    const ended = await client.call<TaskReport>({ method: 'followTask', taskId }, { onProgress: showProgress })
    const hint =
      ended.status === 'needs_user'
        ? `\n\nErrand has no window here, so nobody can answer. The task stays paused; "errand stop ${taskId}" ends it.`
        : ''
    return { ...ended, text: ended.text + hint, json: ended.data }
  } finally {
    client.close()
  }
}
