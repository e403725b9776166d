import { availableParallelism } from 'node:os'
import {
  type ChatHistoryItem,
  type ChatWrapper,
  type GbnfJsonSchema,
  getLlama,
  type LlamaContextSequence,
  LlamaGrammarEvaluationState,
  LlamaLogLevel,
  type LlamaModel,
  QwenChatWrapper,
  resolveChatWrapper,
  type Token,
} from 'node-llama-cpp'
import { CUT_OFF, parseJson } from '../calls.ts'
import { type PlainChat, renderJsonPrompt } from '../json-prompt.ts'
import { readJsonReply } from '../json-reply.ts'
import type { Prompt, Reply, Tool } from '../model.ts'
import { replyGrammar } from './grammar.ts'
import { CONTEXT_TOKENS, MAX_REPLY_TOKENS } from './protocol.ts'

const MIN_REPLY_TOKENS = 256
/** A batch cannot be interrupted, so this bounds the work done after an abort. */
const BATCH_TOKENS = 256
/** Each holds a hybrid model's whole recurrent state. */
const MAX_CHECKPOINTS = 4

export class PromptTooLong extends Error {}

/**
 * A loaded model. It drives the token sequence itself, because the library's chat classes erase early turns when the
 * context fills, and take their checkpoints where the next prompt no longer matches.
 */
export class Engine {
  readonly #model: LlamaModel
  readonly #sequence: LlamaContextSequence
  readonly #template: ChatWrapper

  static async load(modelPath: string): Promise<Engine> {
    const llama = await getLlama({ build: 'never', logLevel: LlamaLogLevel.error })
    // The library's minimum is four, and more threads than cores is many times slower.
    llama.maxThreads = Math.max(1, Math.min(llama.cpuMathCores, availableParallelism()))
    const model = await llama.loadModel({ modelPath, gpuLayers: { fitContext: { contextSize: CONTEXT_TOKENS } } })
    const contextSize = Math.min(CONTEXT_TOKENS, model.trainContextSize)
    const context = await model.createContext({ contextSize, batchSize: BATCH_TOKENS })
    return new Engine(context.getSequence({ checkpoints: { max: MAX_CHECKPOINTS } }))
  }

  private constructor(sequence: LlamaContextSequence) {
    this.#model = sequence.model
    this.#sequence = sequence
    this.#template = templateWithoutThinking(sequence.model)
  }

  async reply(prompt: Prompt, signal: AbortSignal): Promise<Reply> {
    const history = toHistory(renderJsonPrompt(prompt))
    const tokens = this.#tokenize([...history, { type: 'model', response: [] }])
    const { contextSize } = this.#sequence
    // The sequence starts to erase its beginning one token before it is full.
    const room = contextSize - tokens.length - 2
    if (room < MIN_REPLY_TOKENS) {
      throw new PromptTooLong(
        `The task has outgrown the model's context: ${tokens.length} tokens, with room for ` +
          `${contextSize - MIN_REPLY_TOKENS}. Split it into smaller tasks, or choose a model server.`,
      )
    }

    await this.#sequence.adaptStateToTokens(tokens.slice(0, -1), false)
    await this.#readUpTo(tokens, this.#lastingLength(history, tokens), signal)
    // A hybrid model such as Qwen3.5 can only rewind to a checkpoint. For other models this does nothing.
    await this.#sequence.takeCheckpoint()
    const unread = tokens.slice(this.#sequence.nextTokenIndex)
    const output = await this.#generate(unread, prompt.tools, Math.min(room, MAX_REPLY_TOKENS), signal)

    const text = this.#model.detokenize(output)
    const content = isWhole(text) ? readJsonReply(text, prompt.tools) : { text: '', calls: [], problem: CUT_OFF }
    return { ...content, inputTokens: tokens.length, outputTokens: output.length }
  }

  #tokenize(chatHistory: ChatHistoryItem[]): Token[] {
    return this.#template.generateContextState({ chatHistory }).contextText.tokenize(this.#model.tokenizer)
  }

  /** How many of these tokens the next prompt will start with. Templates write the open turn and past ones differently. */
  #lastingLength(history: ChatHistoryItem[], tokens: Token[]): number {
    const next = this.#tokenize([
      ...history,
      { type: 'model', response: ['{}'] },
      { type: 'user', text: '.' },
      { type: 'model', response: [] },
    ])
    return tokens.findIndex((token, index) => token !== next[index] || index === tokens.length - 1)
  }

  async #readUpTo(tokens: Token[], end: number, signal: AbortSignal): Promise<void> {
    for (let start = this.#sequence.nextTokenIndex; start < end; start += BATCH_TOKENS) {
      signal.throwIfAborted()
      await this.#sequence.evaluateWithoutGeneratingNewTokens(tokens.slice(start, Math.min(start + BATCH_TOKENS, end)))
    }
  }

  async #generate(unread: Token[], tools: Tool[], limit: number, signal: AbortSignal): Promise<Token[]> {
    const grammar = await this.#model.llama.createGrammarForJsonSchema<GbnfJsonSchema>(replyGrammar(tools))
    const grammarEvaluationState = new LlamaGrammarEvaluationState({ model: this.#model, grammar })
    const output: Token[] = []
    for await (const token of this.#sequence.evaluate(unread, { grammarEvaluationState, temperature: 0 })) {
      signal.throwIfAborted()
      output.push(token)
      // The grammar goes on to demand blank lines after the object. There is no need to wait for them.
      if (output.length >= limit || isWhole(this.#model.detokenize(output))) break
    }
    return output
  }
}

function isWhole(json: string): boolean {
  return json.trimEnd().endsWith('}') && parseJson(json) !== undefined
}

function toHistory({ system, turns }: PlainChat): ChatHistoryItem[] {
  const items = turns.map(({ role, content }): ChatHistoryItem =>
    role === 'user' ? { type: 'user', text: content } : { type: 'model', response: [content] },
  )
  return [{ type: 'system', text: system }, ...items]
}

/** The reply has a short thought of its own, and open-ended thinking takes minutes on a laptop. */
function templateWithoutThinking(model: LlamaModel): ChatWrapper {
  const { architecture } = model.fileInfo.metadata.general
  if (architecture.startsWith('qwen3')) {
    return new QwenChatWrapper({ thoughts: 'discourage', variation: architecture.startsWith('qwen35') ? '3.5' : '3' })
  }
  return resolveChatWrapper(model, {
    customWrapperSettings: { gemma4: { reasoning: false }, jinjaTemplate: { reasoning: false } },
  })
}
