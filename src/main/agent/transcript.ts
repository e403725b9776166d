import { clip } from '../../shared/text.ts'
import type { Message, Prompt } from '../models/model.ts'
import { mostTokens, tokenCounter } from '../page/tokens.ts'

// Other tokenizers and chat templates cost more than the count here, and compacting rarely keeps prefix caches warm.
const FULL_AT = 0.8
const COMPACT_TO = 0.5
const DROPPED = '\n(The rest of this old result was dropped to save room.)'

/** Shortens the oldest results, then drops the oldest turns, until the prompt fits. The task always stays. */
export async function compact(prompt: Prompt, promptTokens: number): Promise<void> {
  const { messages } = prompt
  const textOf = (message: Message): string =>
    message.text + (message.role === 'assistant' ? JSON.stringify(message.calls) : '')
  const whole = (): string => [prompt.system, JSON.stringify(prompt.tools), ...messages.map(textOf)].join('\n')
  if (mostTokens(whole()) <= promptTokens * FULL_AT) return
  const countTokens = await tokenCounter()
  let tokens = countTokens(whole())
  if (tokens <= promptTokens * FULL_AT) return

  const lastTurn = messages.findLastIndex(({ role }) => role === 'assistant')
  for (const message of messages.slice(0, lastTurn)) {
    if (tokens <= promptTokens * COMPACT_TO) return
    if (message.role !== 'tool' || message.text.length < 300) continue
    const short = clip(message.text, 160) + DROPPED
    tokens -= countTokens(message.text) - countTokens(short)
    message.text = short
  }
  while (tokens > promptTokens * FULL_AT) {
    const nextTurn = messages.findIndex(({ role }, index) => index > 1 && role === 'assistant')
    if (nextTurn < 0) return
    for (const dropped of messages.splice(1, nextTurn - 1)) tokens -= countTokens(textOf(dropped))
  }
}
