import type { PartPlan } from '../../shared/tasks/part.ts'
import type { Model, ToolCall } from '../models/model.ts'
import { holdsTables } from '../tasks/compute/file-tables.ts'
import { byName } from '../tasks/runner/attachments.ts'
import { showsTable } from './computing-tools.ts'
import { Loop } from './loop.ts'
import { conversation, firstMessage } from './prompt.ts'
import { callsForParts, partMessage } from './splitting.ts'
import { Toolbox } from './tools.ts'
import { Transcript } from './transcript.ts'
import type { TaskContext, Ending, PartWorker, Worker } from '../tasks/runner/task-context.ts'

const FIRST_LOOK: ToolCall = { id: 'firstlook', name: 'snapshot', args: {} }

/** A part is done by this same agent, with a narrower goal. */
async function work(context: TaskContext, model: Model, part?: PartPlan): Promise<Ending> {
  const { said, places, webSearch, hasPage } = context
  const shape = part ? undefined : context.shape
  const task = context.task()
  const isContinued = task.remarks.some(({ follows }) => follows)
  const errand = isContinued ? conversation(task, said) : said
  const text = part ? partMessage(errand, part) : errand
  const files = [...byName(task.attachments ?? []).keys()]
  const transcript = new Transcript(
    firstMessage(text, { places, webSearch, hasPage, shape, files, now: new Date() }),
    model,
  )
  if (isContinued && !part) await transcript.recall(task.steps)

  const toolbox = new Toolbox(model)
  toolbox.notice(text)
  if (files.length > 0 || /\b(upload|attach)/i.test(text)) toolbox.offer('upload', 'read_file')
  if (files.some(holdsTables) || (isContinued && task.steps.some(({ items }) => showsTable(items))))
    toolbox.offerComputing()
  if (shape === 'screenshot') toolbox.offer('screenshot')
  if (!part && callsForParts(text, task)) toolbox.offer('split')
  const workOnPart: PartWorker = (own, plan) => work(own, model, plan)
  return new Loop(context, model, toolbox, transcript, workOnPart).run(hasPage ? [FIRST_LOOK] : [])
}

export function agentWorker(model: Model): Worker {
  return { name: model.name, model, modelHost: model.host, work: (context) => work(context, model) }
}
