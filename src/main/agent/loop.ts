import type { Outcome } from '../../shared/protocol.ts'
import { clip } from '../../shared/text.ts'
import type { ActionCall } from '../actions/action.ts'
import type { Message, Model, Reply, ToolCall } from '../models/model.ts'
import { withRefForName } from './near-misses.ts'
import { SYSTEM_PROMPT } from './prompt.ts'
import { askUserSchema, finishSchema, Toolbox } from './tools.ts'
import { compact } from './transcript.ts'

export interface Ending {
  status: 'done' | 'failed'
  answer: string
}

export interface LoopParts {
  model: Model
  signal: AbortSignal
  act(call: ActionCall): Promise<Outcome>
  askUser(question: string): Promise<string>
  /** Waits for any request that is still held, and says if one was kept from leaving. */
  heldBack(): Promise<string | undefined>
  /** The values in an answer that no page has shown. */
  unseenIn(answer: string): string[]
  onReply(reply: Reply): void
}

const MOST_TURNS = 100
const MOST_UNUSABLE_REPLIES = 3
const REPEATS_TO_WARN = 3
const REPEATS_TO_STOP = 5
const MOST_FAILED_TURNS = 8

type Result = { ok: boolean; text: string } | Ending

async function runCall(call: ToolCall, isFirst: boolean, toolbox: Toolbox, parts: LoopParts): Promise<Result> {
  if (call.name === 'finish') {
    const { data } = finishSchema.safeParse(call.args)
    if (!data) return { ok: false, text: 'finish takes status (done or failed) and answer.' }
    const heldBack = await parts.heldBack()
    if (heldBack) return { ok: false, text: `Before you finish: ${heldBack}` }
    const isGuess = !isFirst && parts.unseenIn(data.answer).length > 0
    return isGuess
      ? { ok: false, text: 'That answer was written before you saw these results. Read them, then finish.' }
      : data
  }
  if (call.name === 'ask_user') {
    const { data } = askUserSchema.safeParse(call.args)
    return data
      ? { ok: true, text: `The user answered: ${await parts.askUser(data.question)}` }
      : { ok: false, text: 'ask_user takes question.' }
  }
  const action = toolbox.take(call.name)
  if (!action)
    return {
      ok: false,
      text: `There is no tool ${clip(call.name, 40)}. Use ${toolbox.tools.map(({ name }) => name).join(', ')}.`,
    }
  const { status, text } = await parts.act({ action: action.name, args: call.args })
  toolbox.notice(text)
  return { ok: status === 'done', text }
}

/** Asks the model, runs its calls, and answers each with what happened, until it finishes. Throws if it gets nowhere. */
export async function runLoop(task: string, opening: string, parts: LoopParts): Promise<Ending> {
  const { model, signal } = parts
  const toolbox = new Toolbox()
  toolbox.notice(task)
  const messages: Message[] = [{ role: 'user', text: opening }]
  const repeats = new Map<string, number>()
  let [unusable, failedTurns] = [0, 0]

  for (let turn = 0; turn < MOST_TURNS; turn++) {
    const prompt = { system: SYSTEM_PROMPT, tools: toolbox.tools, messages }
    await compact(prompt, model.promptTokens)
    const reply = await model.reply(prompt, signal)
    parts.onReply(reply)
    if (reply.calls.length === 0) {
      const problem = reply.problem ?? 'The reply called no tool.'
      if (++unusable === MOST_UNUSABLE_REPLIES) {
        const said = reply.text.trim() && !reply.problem ? `\n\nIt said: ${clip(reply.text.trim(), 1000)}` : ''
        throw new Error(
          `The model's replies could not be used, ${unusable} times in a row. ${problem} Try again, or choose another model.${said}`,
        )
      }
      if (reply.text.trim() && !reply.problem) messages.push({ role: 'assistant', text: reply.text, calls: [] })
      messages.push({ role: 'user', text: `${problem} Reply with a tool call. To answer the user, call finish.` })
      continue
    }

    unusable = 0
    messages.push({ role: 'assistant', text: reply.text, calls: reply.calls })
    let failure: string | undefined
    let trace = ''
    for (const [index, call] of reply.calls.entries()) {
      const result = failure
        ? { ok: false, text: 'Not run, because an earlier call failed.' }
        : await runCall(withRefForName(call, messages), index === 0, toolbox, parts)
      signal.throwIfAborted()
      if ('status' in result) return result
      if (!result.ok) failure ??= result.text
      // Refs and versions differ between two visits to one page.
      trace += JSON.stringify([call.name, call.args]) + result.text.replace(/^v\d+|@\d+/gm, '')
      messages.push({ role: 'tool', call, text: result.text })
    }

    failedTurns = failure ? failedTurns + 1 : 0
    if (failedTurns === MOST_FAILED_TURNS)
      throw new Error(
        `The last ${failedTurns} steps all failed, so the task was stopped. The last error: ${clip(failure!, 300)}`,
      )
    const times = (repeats.get(trace) ?? 0) + 1
    repeats.set(trace, times)
    if (times === REPEATS_TO_STOP)
      throw new Error(
        `The model kept repeating one step with the same result, so the task was stopped.${failure ? ` The error: ${clip(failure, 300)}` : ''}`,
      )
    if (times >= REPEATS_TO_WARN)
      messages.at(-1)!.text +=
        `\nnote: you have done this ${times} times with the same result. Do something else, or finish.`
  }
  throw new Error(`The task was stopped after ${MOST_TURNS} turns without an answer. Try a smaller task.`)
}
