// Anthropic, OpenAI, Google and OpenAI-compatible servers, through the AI SDK's providers. Its `generateText` is left
// out, because Errand has its own loop and its own retries.
import { createHash } from 'node:crypto'
import type { JSONObject, LanguageModelV4, LanguageModelV4CallOptions, LanguageModelV4Message } from '@ai-sdk/provider'
import { isRecord } from '../replies/calls.ts'
import { replyTokensOf } from '../sizes.ts'
import type { Endpoint } from './endpoint.ts'
import { Exchange } from './exchange.ts'
import { forPlan } from './plan-request.ts'
import { nativeOf, toSdkMessages } from './sdk-messages.ts'
import { generate, type SdkResult } from './sdk-stream.ts'
import type { Chat, Completion } from './wire.ts'

const CACHE_HERE = { type: 'ephemeral' }

export async function completeWithSdk(endpoint: Endpoint, chat: Chat, signal: AbortSignal): Promise<Completion> {
  const author = `${endpoint.kind}/${chat.model}`
  const prompt = toSdkMessages(chat, author)
  const tools = chat.tools.map(
    ({ name, description, parameters }) => ({ type: 'function', name, description, inputSchema: parameters }) as const,
  )
  const options: LanguageModelV4CallOptions = {
    prompt: endpoint.kind === 'anthropic' ? withCacheBreakpoints(prompt) : prompt,
    ...(tools.length > 0 && { tools, toolChoice: { type: 'auto' } }),
    ...settingsFor(endpoint, chat),
  }
  const asked = endpoint.kind === 'chatgpt' ? forPlan(options) : options
  const result = await Exchange.run(endpoint, signal, (exchange) =>
    generate(exchange, (send) => modelAt(endpoint, chat, send), asked, chat.streams),
  )
  return completionOf(result, author)
}

/** The address and the key are always given, or the SDK would look for its own in the environment. */
async function modelAt(
  { kind, url, apiKey }: Endpoint,
  { model: name, asksUsage }: Chat,
  fetch: Endpoint['fetch'],
): Promise<LanguageModelV4> {
  const options = { baseURL: url, apiKey, fetch }
  switch (kind) {
    case 'anthropic':
      return (await import('@ai-sdk/anthropic')).createAnthropic(options)(name)
    case 'openai':
      return (await import('@ai-sdk/openai')).createOpenAI(options).responses(name)
    case 'chatgpt':
      // The exchange puts the access token in this key's place.
      return (await import('@ai-sdk/openai')).createOpenAI({ ...options, apiKey: 'none' }).responses(name)
    case 'google':
      return (await import('@ai-sdk/google')).createGoogle(options)(name)
    default:
      return (await import('@ai-sdk/openai-compatible'))
        .createOpenAICompatible({ ...options, name: 'server', includeUsage: asksUsage })
        .chatModel(name)
  }
}

function settingsFor({ kind, url }: Endpoint, chat: Chat): Partial<LanguageModelV4CallOptions> {
  if (kind === 'server') {
    const format = chat.schema && {
      type: 'json_schema',
      json_schema: { name: 'reply', schema: chat.schema as JSONObject },
    }
    const marksCache = new URL(url).hostname === 'openrouter.ai' && chat.model.startsWith('anthropic/')
    const server = { response_format: format, cache_control: marksCache ? CACHE_HERE : undefined }
    return { providerOptions: { server }, temperature: chat.schema && 0 }
  }
  // The key steers a task's turns to the machine that has its prefix.
  const promptCacheKey = createHash('sha256')
    .update(chat.messages[0]?.text ?? '')
    .digest('hex')
    .slice(0, 32)
  return {
    maxOutputTokens: replyTokensOf(chat.contextTokens),
    responseFormat: chat.schema && { type: 'json' },
    // By default OpenAI keeps every response, with the pages in it.
    providerOptions: { openai: { store: false, promptCacheKey } },
  }
}

/**
 * Anthropic caches only up to a mark. One follows the tools and the system text, which tasks share, and one ends the
 * prompt. A third stands where the previous prompt ended, because the search for it goes back only twenty blocks.
 */
function withCacheBreakpoints(prompt: LanguageModelV4Message[]): LanguageModelV4Message[] {
  const marked = [0, prompt.findLastIndex(({ role }) => role === 'assistant') - 1, prompt.length - 1]
  const providerOptions = { anthropic: { cacheControl: CACHE_HERE } }
  return prompt.map((message, index) => (marked.includes(index) ? { ...message, providerOptions } : message))
}

function completionOf({ content, finishReason, usage, response }: SdkResult, author: string): Completion {
  const { total: input, cacheRead, cacheWrite } = usage.inputTokens
  const isOllama = isRecord(response?.body) && response.body.system_fingerprint === 'fp_ollama'
  const reason = finishReason.unified
  return {
    text: content.map((part) => (part.type === 'text' ? part.text : '')).join(''),
    calls: content.flatMap((part) =>
      part.type === 'tool-call' ? [{ id: part.toolCallId, name: part.toolName, args: part.input }] : [],
    ),
    stopped:
      reason === 'content-filter'
        ? 'filter'
        : ['length', 'error', 'interrupted'].includes(reason)
          ? 'length'
          : undefined,
    usage: input ? { input, output: usage.outputTokens.total ?? 0, cacheRead, cacheWrite } : undefined,
    native: nativeOf(content, author),
    software: isOllama ? 'ollama' : response?.headers?.server === 'llama.cpp' ? 'llama.cpp' : undefined,
  }
}
