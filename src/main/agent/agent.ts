import type { PartPlan } from '../../shared/tasks/part.ts'
import { ContextOverflow, type Model, type ToolCall } from '../models/model.ts'
import { holdsTables } from '../tasks/compute/file-tables.ts'
import { byName } from '../tasks/runner/attachments.ts'
import { showsTable } from './computing-tools.ts'
import { Loop } from './loop.ts'
import { conversation, firstMessage } from './prompt.ts'
import { Question } from './question.ts'
import { callsForParts, partMessage } from './splitting.ts'
import { Toolbox } from './tools.ts'
import { Transcript } from './transcript.ts'
import type { TaskContext, Ending, PartWorker, Worker } from '../tasks/runner/task-context.ts'

const FIRST_LOOK: ToolCall = { id: 'firstlook', name: 'snapshot', args: {} }

/** A part is done by this same agent, with a narrower goal. */
async function work(context: TaskContext, model: Model, part?: PartPlan, room = model.promptTokens): Promise<Ending> {
  const { said, webSearch, hasPage, isQuestion } = context
  const places = isQuestion ? [] : context.places
  const shape = part ? undefined : context.shape
  const task = context.task()
  const isContinued = task.remarks.some(({ follows }) => follows)
  const errand = isContinued ? conversation(task, said) : said
  const text = part ? partMessage(errand, part) : errand
  const files = [...byName(task.attachments ?? []).keys()]
  const transcript = new Transcript(
    firstMessage(text, {
      places,
      webSearch,
      hasPage,
      shape,
      files,
      changes: [...(task.earlierChanges ?? []), ...task.receipts],
      now: new Date(),
    }),
    model,
  )
  const question = isQuestion ? await Question.read(context, room, transcript.opening) : undefined
  const refusal = question?.refusal(task)
  if (refusal) throw new Error(refusal)
  if (question) transcript.add({ role: 'user', text: question.message(shape) })
  else if (isContinued && !part) await transcript.recall(task.steps)

  const toolbox = new Toolbox(model, isQuestion)
  toolbox.notice(text)
  if (files.length > 0 || /\b(upload|attach)/i.test(text)) toolbox.offer('upload')
  if (context.sources.files.size > 0) toolbox.offer('read_file')
  if (files.some(holdsTables) || context.task().steps.some(({ items }) => showsTable(items))) toolbox.offerComputing()
  if (shape === 'screenshot') toolbox.offer('screenshot')
  if (!part && callsForParts(text, task)) toolbox.offer('split')
  const workOnPart: PartWorker = (own, plan) => work(own, model, plan)
  const loop = new Loop(context, model, toolbox, transcript, workOnPart)
  if (!question) return loop.run(hasPage ? [FIRST_LOOK] : [])
  try {
    return question.withCaveats(await loop.run([]), context.task())
  } catch (error) {
    // A server may take less than it was thought to, and the content is then chosen again for half the room.
    const mayShrink = context.isQuestion && room > model.promptTokens / 4
    if (error instanceof ContextOverflow && mayShrink) return work(context, model, part, room / 2)
    throw error
  }
}

export function agentWorker(model: Model): Worker {
  return { name: model.name, model, modelHost: model.host, work: (context) => work(context, model) }
}
