import type { Model, ToolCall } from '../models/model.ts'
import { holdsTables } from '../tasks/compute/file-tables.ts'
import { byName } from '../tasks/runner/attachments.ts'
import { showsTable } from './computing-tools.ts'
import { Loop } from './loop.ts'
import { conversation, firstMessage } from './prompt.ts'
import { Toolbox } from './tools.ts'
import { Transcript } from './transcript.ts'
import type { TaskContext, Ending, Worker } from '../tasks/runner/task-context.ts'

const FIRST_LOOK: ToolCall = { id: 'firstlook', name: 'snapshot', args: {} }

async function work(context: TaskContext, model: Model): Promise<Ending> {
  const { said, places, webSearch, hasPage, shape } = context
  const task = context.task()
  const isContinued = task.remarks.some(({ follows }) => follows)
  const text = isContinued ? conversation(task, said) : said
  const files = [...byName(task.attachments ?? []).keys()]
  const transcript = new Transcript(
    firstMessage(text, { places, webSearch, hasPage, shape, files, now: new Date() }),
    model,
  )
  if (isContinued) await transcript.recall(task.steps)

  const toolbox = new Toolbox(model)
  toolbox.notice(text)
  if (files.length > 0 || /\b(upload|attach)/i.test(text)) toolbox.offer('upload', 'read_file')
  if (files.some(holdsTables) || (isContinued && task.steps.some(({ items }) => showsTable(items))))
    toolbox.offerComputing()
  if (shape === 'screenshot') toolbox.offer('screenshot')
  return new Loop(context, model, toolbox, transcript).run(hasPage ? [FIRST_LOOK] : [])
}

export function agentWorker(model: Model): Worker {
  return { name: model.name, model, modelHost: model.host, work: (context) => work(context, model) }
}
