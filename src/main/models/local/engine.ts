import { availableParallelism } from 'node:os'
import {
  getLlama,
  type LlamaContextSequence,
  LlamaGrammarEvaluationState,
  LlamaLogLevel,
  type LlamaModel,
  type Token,
} from 'node-llama-cpp'
import { type Content, CUT_OFF, parseJson } from '../replies/calls.ts'
import { renderJsonPrompt } from '../replies/json-prompt.ts'
import { readJsonReply } from '../replies/json-reply.ts'
import { ContextOverflow, type Message, type Prompt, type Reply } from '../model.ts'
import { LAPTOP_CONTEXT_TOKENS, replyTokensOf } from '../sizes.ts'
import { canCount } from './can-count.ts'
import { OBJECT_GRAMMAR, replyGrammar } from './grammar.ts'
import type { Device } from './protocol.ts'
import { BATCH_TOKENS, readPrompt } from './read-prompt.ts'
import { Slots } from './slots.ts'
import { Template } from './template.ts'

const MIN_REPLY_TOKENS = 256
/** Each holds a hybrid model's whole recurrent state. */
const MAX_CHECKPOINTS = 2
const MAX_CONTEXTS = 3
const TEMPERATURE_WHEN_STUCK = 0.8

/**
 * A loaded model. It drives the token sequences itself, because the library's chat classes erase early turns when the
 * context fills, and take their checkpoints where the next prompt no longer matches.
 */
export class Engine {
  private readonly model: LlamaModel
  private readonly template: Template
  private readonly slots: Slots<LlamaContextSequence>

  static async load(modelPath: string, device: Device = 'auto', onDevice?: (isGpu: boolean) => void): Promise<Engine> {
    const llama = await getLlama({ gpu: device === 'auto' && 'auto', build: 'never', logLevel: LlamaLogLevel.error })
    onDevice?.(llama.gpu !== false)
    // The library's minimum is four, and more threads than cores is many times slower.
    llama.maxThreads = Math.max(1, Math.min(llama.cpuMathCores, availableParallelism()))
    const model = await llama.loadModel({
      modelPath,
      gpuLayers: { fitContext: { contextSize: LAPTOP_CONTEXT_TOKENS } },
    })
    const sequence = await openSequence(model)
    if (llama.gpu && !(await canCount(sequence))) throw new Error('the GPU gave nonsense')
    return new Engine(sequence)
  }

  private constructor(first: LlamaContextSequence) {
    this.model = first.model
    this.template = new Template(first.model)
    this.slots = new Slots(first, MAX_CONTEXTS, () => openAnother(first))
  }

  async reply(prompt: Prompt, signal: AbortSignal): Promise<Reply> {
    const chat = this.template.tokenize(renderJsonPrompt(prompt))
    const inputTokens = chat.tokens.length
    const contextSize = contextSizeOf(this.model)
    // The sequence starts to erase its beginning one token before it is full.
    const room = contextSize - inputTokens - 2
    if (room < MIN_REPLY_TOKENS) {
      throw new ContextOverflow(
        `The task has outgrown the model's context: ${inputTokens} tokens, with room for ` +
          `${contextSize - MIN_REPLY_TOKENS}. Split it into smaller tasks, or choose a model with a longer context.`,
      )
    }

    const isSideQuestion = prompt.tools.length === 0
    // Side questions of one kind share a cache, so that they do not push a task's prompt out of its own.
    const task = isSideQuestion ? prompt.system : (prompt.messages[0]?.text ?? '')
    const sequence = await this.slots.take(task)
    let ended = true
    try {
      const cachedTokens = await readPrompt(sequence, chat, signal)
      const unread = chat.tokens.slice(sequence.nextTokenIndex)
      const output = await generate(sequence, unread, prompt, Math.min(room, replyTokensOf(contextSize)), signal)
      const content = contentIn(this.model.detokenize(output), prompt)
      ended = prompt.tools.some(({ name, place }) => place === 'alone' && name === content.calls[0]?.name)
      return { ...content, inputTokens, outputTokens: output.length, cachedTokens, cost: 0 }
    } finally {
      this.slots.leave(task, ended)
    }
  }
}

function contentIn(text: string, { tools }: Prompt): Content {
  if (!isWhole(text)) return { text: '', calls: [], problem: CUT_OFF }
  return tools.length > 0 ? readJsonReply(text, tools) : { text, calls: [] }
}

function contextSizeOf(model: LlamaModel): number {
  return Math.min(LAPTOP_CONTEXT_TOKENS, model.trainContextSize)
}

async function openSequence(model: LlamaModel): Promise<LlamaContextSequence> {
  const context = await model.createContext({ contextSize: contextSizeOf(model), batchSize: BATCH_TOKENS })
  return context.getSequence({ checkpoints: { max: MAX_CHECKPOINTS } })
}

/** The library refuses a context that the graphics memory cannot hold, but would let main memory swap. */
async function openAnother({ model, context }: LlamaContextSequence): Promise<LlamaContextSequence | undefined> {
  const { free } = await model.llama.getRamState()
  return free > 2 * context.memoryUsage.ram ? openSequence(model).catch(() => undefined) : undefined
}

async function generate(
  sequence: LlamaContextSequence,
  unread: Token[],
  { tools, allowedTools, messages }: Prompt,
  limit: number,
  signal: AbortSignal,
): Promise<Token[]> {
  const { model } = sequence
  const rules = tools.length > 0 ? replyGrammar(allowedTools ?? tools) : OBJECT_GRAMMAR
  const grammar = await model.llama.createGrammar({ grammar: rules })
  const grammarEvaluationState = new LlamaGrammarEvaluationState({ model, grammar })
  const temperature = isRepeating(messages) ? TEMPERATURE_WHEN_STUCK : 0
  const output: Token[] = []
  for await (const token of sequence.evaluate(unread, { grammarEvaluationState, temperature })) {
    signal.throwIfAborted()
    output.push(token)
    if (output.length >= limit || isWhole(model.detokenize(output))) break
  }
  return output
}

/** With greedy sampling, a small model that has made the same calls twice goes on making them. */
function isRepeating(messages: Message[]): boolean {
  const replies = messages.flatMap((message) => (message.role === 'assistant' ? [message.calls] : []))
  const [before, last] = replies.slice(-2).map((calls) => JSON.stringify(calls.map(({ name, args }) => [name, args])))
  return last !== undefined && last === before
}

function isWhole(json: string): boolean {
  return json.endsWith('}') && parseJson(json) !== undefined
}
