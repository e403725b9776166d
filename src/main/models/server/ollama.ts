// Ollama's own API. Its /v1 cannot set the context's length, and drops what does not fit without a word.
import { z } from 'zod'
import { parseJson } from '../replies/calls.ts'
import { LAPTOP_CONTEXT_TOKENS, replyTokensOf } from '../sizes.ts'
import type { Endpoint } from './endpoint.ts'
import { Exchange } from './exchange.ts'
import { jsonRequest, requestJson } from './request-json.ts'
import { ServerFailure } from './server-failure.ts'
import type { Chat, ChatMessage, Completion } from './wire.ts'

const shown = z.object({
  capabilities: z.array(z.string()).nullish(),
  model_info: z.record(z.string(), z.unknown()).nullish(),
  parameters: z.string().default(''),
  remote_host: z.string().optional(),
})

/** A line of the stream. The last has the counts. */
const piece = z.object({
  message: z.object({
    content: z.string().default(''),
    thinking: z.string().optional(),
    tool_calls: z
      .array(
        z.object({
          id: z.string().optional(),
          function: z.object({ name: z.string(), arguments: z.unknown().optional() }),
        }),
      )
      .nullish(),
  }),
  done: z.boolean(),
  done_reason: z.string().optional(),
  prompt_eval_count: z.number().default(0),
  prompt_eval_cached_count: z.number().optional(),
  eval_count: z.number().default(0),
})

const native = z.object({ thinking: z.string() })

export interface OllamaModel {
  cloud: boolean
  sees: boolean
  hasTools: boolean
  /** What to ask for, unless the user has said otherwise. */
  contextTokens: number
  longestContext: number
}

export async function inspectOllama(endpoint: Endpoint, model: string, signal: AbortSignal): Promise<OllamaModel> {
  const info = await requestJson(endpoint, `${endpoint.url}/api/show`, shown, { body: { model }, signal })
  const trained = Object.entries(info.model_info ?? {}).find(([key]) => /^[^.]+\.context_length$/.test(key))?.[1]
  const longestContext = typeof trained === 'number' ? trained : Infinity
  const cloud = Boolean(info.remote_host)
  const configured = Number(/^num_ctx\s+(\d+)/m.exec(info.parameters)?.[1] ?? 0)
  return {
    cloud,
    sees: info.capabilities?.includes('vision') ?? false,
    hasTools: info.capabilities?.includes('tools') ?? true,
    contextTokens: cloud && typeof trained === 'number' ? trained : Math.max(configured, LAPTOP_CONTEXT_TOKENS),
    longestContext,
  }
}

export async function completeWithOllama(endpoint: Endpoint, chat: Chat, signal: AbortSignal): Promise<Completion> {
  const body = {
    model: chat.model,
    messages: [{ role: 'system', content: chat.system }, ...chat.messages.map(toOllama)],
    tools: chat.tools.map(({ name, description, parameters }) => ({
      type: 'function',
      function: { name, description, parameters },
    })),
    format: chat.schema,
    stream: chat.streams,
    think: false,
    truncate: false,
    shift: false,
    options: {
      num_ctx: chat.contextTokens,
      num_predict: replyTokensOf(chat.contextTokens),
      temperature: chat.schema && 0,
    },
  }
  return Exchange.run(endpoint, signal, async (exchange) => {
    const isPiece = (line: string): boolean => parseJson(line) !== undefined
    const answer = await exchange.send(`${endpoint.url}/api/chat`, jsonRequest(endpoint, body), isPiece)
    return gather('lines' in answer ? answer.lines : [answer.whole], exchange)
  })
}

async function gather(lines: AsyncIterable<string> | string[], exchange: Exchange): Promise<Completion> {
  const calls: Completion['calls'] = []
  let text = ''
  let thinking = ''
  for await (const line of lines) {
    if (!line.trim()) continue
    const json = parseJson(line)
    const { success, data } = piece.safeParse(json)
    if (!success) throw new ServerFailure(json === undefined ? 'broken' : 'unreadable')
    const { message, ...end } = data
    exchange.noteOutput()
    text += message.content
    thinking += message.thinking ?? ''
    for (const { id, function: call } of message.tool_calls ?? [])
      calls.push({ id, name: call.name, args: call.arguments })
    if (!end.done) continue
    return {
      text,
      calls,
      stopped: end.done_reason === 'length' ? 'length' : undefined,
      usage: { input: end.prompt_eval_count, output: end.eval_count, cacheRead: end.prompt_eval_cached_count },
      // A few models think even when told not to.
      native: thinking ? { thinking } : undefined,
    }
  }
  throw new ServerFailure('broken')
}

function toOllama(message: ChatMessage): object {
  const { role, text: content } = message
  switch (message.role) {
    case 'user':
      return { role, content, images: message.pictures?.map(({ base64 }) => base64) }
    case 'assistant': {
      const tool_calls = message.calls.map(({ id, name, args }) => ({ id, function: { name, arguments: args } }))
      return { role, content, tool_calls, ...native.safeParse(message.native).data }
    }
    case 'tool':
      return { role, content, tool_name: message.call.name, tool_call_id: message.call.id }
  }
}
