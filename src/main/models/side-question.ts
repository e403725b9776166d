import type { z } from 'zod'
import { untilAborted } from '../../shared/deferred.ts'
import type { OnWait } from '../../shared/tasks/model-wait.ts'
import type { Model, Prompt, Reply } from './model.ts'
import { parseJson } from './replies/calls.ts'
import { withoutThinking } from './replies/text-calls.ts'

/** A call to a model that is no turn of the loop. It offers no tools, and is answered with one JSON object. */
export interface SideQuestion<Answer> {
  /** What to do, and the form of the JSON. Keep it the same from call to call, so that it is cached. */
  instructions: string
  /** What the question is about. */
  text: string
  answer: z.ZodType<Answer>
  deadlineMs: number
}

/** Models put a fence or a sentence around their JSON. */
function objectIn(reply: string): unknown {
  const text = withoutThinking(reply)
  return parseJson(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1))
}

/**
 * Gives nothing for an unusable reply, a failure or a missed deadline, and for a model that would have to be downloaded.
 * It rejects only when `signal` aborts. `onReply` hears of every reply, usable or not, so that it can be counted.
 */
export async function askSideQuestion<Answer>(
  model: Model,
  { instructions, text, answer, deadlineMs }: SideQuestion<Answer>,
  signal: AbortSignal,
  onReply?: (reply: Reply) => void,
  onWait?: OnWait,
): Promise<Answer | undefined> {
  if (model.needsDownload) return undefined
  const prompt: Prompt = { system: instructions, tools: [], messages: [{ role: 'user', text }] }
  const deadline = AbortSignal.timeout(deadlineMs)
  const wanted = AbortSignal.any([signal, deadline])
  const onOwnWait: OnWait = (wait) =>
    onWait?.(wait.kind === 'silent' ? { ...wait, patienceMs: Math.min(wait.patienceMs, deadlineMs) } : wait)
  const reply = await untilAborted(model.reply(prompt, wanted, onOwnWait), wanted).catch(() => signal.throwIfAborted())
  if (!reply) return undefined
  onReply?.(reply)
  return reply.problem ? undefined : answer.safeParse(objectIn(reply.text)).data
}
