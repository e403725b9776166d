import { createOpenAICompatible } from '@ai-sdk/openai-compatible'
import { APICallError, generateText, jsonSchema, type LanguageModel, type ModelMessage, type ToolSet } from 'ai'
import { type Content, contentOf, CUT_OFF } from '../calls.ts'
import { rootMessageOf } from '../errors.ts'
import { renderJsonPrompt } from '../json-prompt.ts'
import { readJsonReply, replySchema } from '../json-reply.ts'
import type { Message, Prompt, Reply, Tool } from '../model.ts'
import { readTextCalls } from '../text-calls.ts'
import { explainFailure, saysNoToolSupport } from './failures.ts'
import { isLlamaServer, templateDropsTools } from './llama-server.ts'
import type { ServerOptions } from './options.ts'

/** A server with no GPU can need minutes to read a long prompt. */
const DEADLINE_MS = 10 * 60_000
const RETRIES = 2
const RECONNECT_MS = 250

type Completion = Awaited<ReturnType<typeof generateText>>

/** An OpenAI-compatible server. It uses the server's tool calls until they prove missing, then constrained JSON. */
export class ServerModel {
  readonly #options: ServerOptions
  readonly #model: LanguageModel
  #toolSupport: 'assumed' | 'present' | 'missing' = 'assumed'

  constructor(options: ServerOptions) {
    this.#options = options
    this.#model = createOpenAICompatible({
      name: 'server',
      baseURL: options.url,
      apiKey: options.apiKey,
      fetch: withRetryableErrors(options.fetch),
      supportsStructuredOutputs: true,
    }).chatModel(options.name)
  }

  async reply(prompt: Prompt, signal: AbortSignal): Promise<Reply> {
    const deadline = AbortSignal.timeout(this.#options.deadlineMs ?? DEADLINE_MS)
    const wanted = AbortSignal.any([signal, deadline])
    try {
      const reply = this.#toolSupport === 'missing' ? undefined : await this.#replyWithTools(prompt, wanted)
      if (reply) return reply
      this.#toolSupport = 'missing'
      return await this.#replyInJson(prompt, wanted)
    } catch (error) {
      signal.throwIfAborted()
      const message = deadline.aborted
        ? `The model server at ${this.#options.url} did not answer in time. Try again, or choose a faster model.`
        : explainFailure(error, this.#options)
      throw new Error(message, { cause: error })
    }
  }

  /** Undefined when the model turns out to have no tool support. */
  async #replyWithTools(prompt: Prompt, signal: AbortSignal): Promise<Reply | undefined> {
    let completion: Completion
    try {
      completion = await generateText({
        model: this.#model,
        instructions: prompt.system,
        messages: prompt.messages.map(toModelMessage),
        tools: toToolSet(prompt.tools),
        maxRetries: RETRIES,
        abortSignal: signal,
      })
    } catch (error) {
      if (saysNoToolSupport(error)) return undefined
      throw error
    }

    const calls = completion.toolCalls.map((call) => ({ id: call.toolCallId, name: call.toolName, args: call.input }))
    if (calls.length === 0 && this.#toolSupport === 'assumed' && isLlamaServer(completion.response.headers)) {
      if (await templateDropsTools(this.#options, signal)) return undefined
      this.#toolSupport = 'present'
    }
    const { text } = completion
    return toReply(completion, calls.length > 0 ? contentOf(text.trim(), calls) : readTextCalls(text, prompt.tools))
  }

  async #replyInJson(prompt: Prompt, signal: AbortSignal): Promise<Reply> {
    const { system, turns } = renderJsonPrompt(prompt)
    const format = { type: 'json_schema', json_schema: { name: 'reply', schema: replySchema(prompt.tools) } }
    const completion = await generateText({
      model: this.#model,
      instructions: system,
      messages: turns,
      // The SDK's own `output` throws on a reply that is cut off or malformed, and the loop can recover from those.
      providerOptions: { server: { response_format: format } },
      temperature: 0,
      maxRetries: RETRIES,
      abortSignal: signal,
    })
    return toReply(completion, readJsonReply(completion.text, prompt.tools))
  }
}

function toReply({ finishReason, usage }: Completion, content: Content): Reply {
  const cutOff = finishReason === 'length' || finishReason === 'content-filter'
  return {
    ...(cutOff ? { text: content.text, calls: [], problem: CUT_OFF } : content),
    inputTokens: usage.inputTokens ?? 0,
    outputTokens: usage.outputTokens ?? 0,
  }
}

/** With no `execute` and no validator, the SDK neither runs a call nor judges its arguments. */
function toToolSet(tools: Tool[]): ToolSet {
  return Object.fromEntries(
    tools.map(({ name, description, parameters }) => [name, { description, inputSchema: jsonSchema(parameters) }]),
  )
}

function toModelMessage(message: Message): ModelMessage {
  switch (message.role) {
    case 'user':
      return { role: 'user', content: message.text }
    case 'assistant': {
      const calls = message.calls.map(
        ({ id, name, args }) => ({ type: 'tool-call', toolCallId: id, toolName: name, input: args }) as const,
      )
      return { role: 'assistant', content: [{ type: 'text', text: message.text }, ...calls] }
    }
    case 'tool': {
      const { id, name } = message.call
      const output = { type: 'text', value: message.text } as const
      return { role: 'tool', content: [{ type: 'tool-result', toolCallId: id, toolName: name, output }] }
    }
  }
}

/** The SDK knows the connection errors of Node's fetch but not Electron's, and would wait seconds between tries. */
function withRetryableErrors(send: typeof fetch): typeof fetch {
  return async (url, init) => {
    try {
      return await send(url, init)
    } catch (error) {
      if (init?.signal?.aborted) throw error
      throw new APICallError({
        message: rootMessageOf(error),
        url: url instanceof Request ? url.url : url.toString(),
        requestBodyValues: undefined,
        responseHeaders: { 'retry-after-ms': String(RECONNECT_MS) },
        isRetryable: true,
      })
    }
  }
}
