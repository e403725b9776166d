import type { ServedChoice } from '../../../shared/model.ts'
import type { OnWait } from '../../../shared/tasks/model-wait.ts'
import { withoutVersion } from '../addresses.ts'
import { type Content, contentOf, CUT_OFF, FILTERED } from '../replies/calls.ts'
import { leavesComputer } from '../choice.ts'
import { readJsonReply } from '../replies/json-reply.ts'
import type { Model, Prompt, Reply } from '../model.ts'
import { LAPTOP_CONTEXT_TOKENS, promptTokensOf } from '../sizes.ts'
import { readTextCalls, withoutThinking } from '../replies/text-calls.ts'
import { type Endpoint, isService } from './endpoint.ts'
import { explainFailure, type Feature, isOverflow, lacks, statedContext } from './failures.ts'
import { inspectLlamaServer } from './llama-server.ts'
import { completeWithOllama, inspectOllama } from './ollama.ts'
import { withPicturesFitted } from './pictures.ts'
import { costOf, publishedContext } from './prices.ts'
import { withRetries } from './retries.ts'
import { completeWithSdk } from './sdk.ts'
import { ServerFailure } from './server-failure.ts'
import { asRestart, type Chat, chatOf, type Completion } from './wire.ts'

/** Assumed until the provider, or the price list, says how long the context is. */
const SERVICE_CONTEXT_TOKENS = 128_000
const DISTANT_CONTEXT_TOKENS = 32_000

/** A model behind HTTP, of any provider. It learns from the server's answers what it can do, and does without the rest. */
export class ServerModel implements Omit<Model, 'name'> {
  private readonly lacking = new Set<Feature>()
  private contextTokens: number | undefined
  private isOllama: boolean
  private knowsLlamaServer = false

  constructor(
    private readonly choice: ServedChoice,
    /** Asked at each reply, so that a task goes on with a key that was put right in the meantime. */
    private readonly endpoint: () => Endpoint,
  ) {
    this.contextTokens = choice.contextTokens
    this.isOllama = choice.kind === 'ollama'
    this.setSees(choice.sees ?? isService(choice))
  }

  get promptTokens(): number {
    return promptTokensOf(this.context)
  }

  get sees(): boolean {
    return !this.lacking.has('pictures')
  }

  private get context(): number {
    const distant = isService(this.choice) ? SERVICE_CONTEXT_TOKENS : DISTANT_CONTEXT_TOKENS
    return this.contextTokens ?? (leavesComputer(this.choice) ? distant : LAPTOP_CONTEXT_TOKENS)
  }

  async reply(prompt: Prompt, signal: AbortSignal, onWait?: OnWait): Promise<Reply> {
    signal.throwIfAborted()
    const endpoint = { ...this.endpoint(), onWait }
    try {
      this.contextTokens ??= await publishedContext(this.choice)
      return await this.replyWithout(new Set(), endpoint, prompt, signal)
    } catch (error) {
      signal.throwIfAborted()
      if (error instanceof ServerFailure && isOverflow(error))
        this.contextTokens = statedContext(error) ?? this.contextTokens
      throw explainFailure(error, endpoint, this.choice.name)
    }
  }

  /** `refused` holds what this reply has had to give up so far. */
  private async replyWithout(
    refused: Set<Feature>,
    endpoint: Endpoint,
    prompt: Prompt,
    signal: AbortSignal,
  ): Promise<Reply> {
    const ollama: Endpoint | undefined = this.isOllama
      ? { ...endpoint, kind: 'ollama', url: withoutVersion(endpoint.url) }
      : undefined
    if (ollama) await this.learnFromOllama(ollama, signal)
    const lacking = new Set([...this.lacking, ...refused])
    const fitted = lacking.has('pictures') ? prompt : await withPicturesFitted(prompt, lacking.has('largePictures'))
    const chat: Chat = {
      ...chatOf(fitted, lacking),
      model: this.choice.name,
      contextTokens: this.context,
      streams: !lacking.has('stream'),
      asksUsage: !lacking.has('streamUsage'),
    }
    const without = (feature: Feature): Promise<Reply> =>
      this.replyWithout(refused.add(feature), endpoint, prompt, signal)

    let completion: Completion
    try {
      completion = await withRetries(
        endpoint,
        () => (ollama ? completeWithOllama(ollama, chat, signal) : completeWithSdk(endpoint, chat, signal)),
        signal,
      )
    } catch (error) {
      const feature = error instanceof ServerFailure ? lacks(error) : undefined
      if (!feature || lacking.has(feature)) throw error
      return without(feature)
    }
    this.isOllama ||= completion.software === 'ollama'
    if (completion.software === 'llama.cpp' && !this.knowsLlamaServer) {
      const dropsTools = await this.learnFromLlamaServer(endpoint, signal)
      if (dropsTools && completion.calls.length === 0 && !lacking.has('tools')) return without('tools')
    }
    // Only a reply proves that doing without helped. Old reasoning is refused in one task, not for good.
    for (const feature of refused) if (feature !== 'reasoning') this.lacking.add(feature)
    if (refused.has('reasoning')) completion.native = asRestart(completion.native)
    return this.replyOf(completion, readContent(completion, prompt, lacking.has('tools')))
  }

  private async replyOf({ usage, native }: Completion, content: Content): Promise<Reply> {
    return {
      ...content,
      inputTokens: usage?.input ?? 0,
      outputTokens: usage?.output ?? 0,
      cachedTokens: usage?.cacheRead,
      cost: await costOf(this.choice, usage),
      native: content.problem ? undefined : native,
    }
  }

  /** Asked before each reply, because a name can be given to a cloud model at any time. */
  private async learnFromOllama(endpoint: Endpoint, signal: AbortSignal): Promise<void> {
    const { name, contextTokens } = this.choice
    const model = await withRetries(endpoint, () => inspectOllama(endpoint, name, signal), signal)
    if (model.cloud && !leavesComputer(this.choice)) {
      throw new Error(
        `Ollama runs "${name}" in the cloud, so pages would leave this computer. To allow that, choose it from Ollama's list in Settings.`,
      )
    }
    this.contextTokens = Math.min(contextTokens ?? model.contextTokens, model.longestContext)
    this.setSees(model.sees)
    if (!model.hasTools) this.lacking.add('tools')
  }

  /** True if the server drops the tools. */
  private async learnFromLlamaServer(endpoint: Endpoint, signal: AbortSignal): Promise<boolean> {
    const { contextTokens, sees, dropsTools = false } = await inspectLlamaServer(endpoint, this.choice.name, signal)
    this.knowsLlamaServer = true
    if (contextTokens) this.contextTokens = Math.min(contextTokens, this.choice.contextTokens ?? Infinity)
    if (sees !== undefined) this.setSees(sees)
    if (dropsTools) this.lacking.add('tools')
    return dropsTools
  }

  private setSees(sees: boolean): void {
    if (sees) this.lacking.delete('pictures')
    else this.lacking.add('pictures')
  }
}

function readContent({ text, calls, stopped }: Completion, { tools }: Prompt, inJson: boolean): Content {
  if (stopped) return { text: withoutThinking(text), calls: [], problem: stopped === 'filter' ? FILTERED : CUT_OFF }
  if (calls.length > 0) return contentOf(withoutThinking(text), calls)
  if (tools.length === 0) return { text: withoutThinking(text), calls: [] }
  return inJson ? readJsonReply(text, tools) : readTextCalls(text, tools)
}
