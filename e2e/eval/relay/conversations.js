import { EventEmitter, once } from 'node:events'
import { tokensIn } from '../../bench/samples.js'
import { inputUsage, partsOf, textOf, withCalls } from './usage.js'

/**
 * @typedef {object} Conversation
 * @property {number} number
 * @property {string} opening Its first message.
 * @property {string[]} parts Its last prompt.
 * @property {import('./reader.js').Reader} [reader]
 * @property {{ prompt: any, answer: (message: object) => void }} [pending]
 */

/**
 * Reads lines such as `3 click {"target":"@4"}` into one message for each conversation. Throws at a bad line.
 * @param {string} text
 * @returns {Map<number, { role: string, content: string | null, tool_calls?: object[] }>}
 */
export function parseReplies(text) {
  const messages = new Map()
  for (const line of text.split('\n').filter((each) => each.trim())) {
    const [, number, name, json] = /^\s*(\d+)\s+([\w-]+)\s*(.*)$/s.exec(line) ?? []
    if (!name) throw new Error(`This line is not NUMBER TOOL JSON: ${line}`)
    let value
    try {
      value = JSON.parse(json || '{}')
    } catch (error) {
      throw new Error(`This line's JSON is broken (${error.message}): ${line}`, { cause: error })
    }
    const message = messages.get(Number(number)) ?? { role: 'assistant', content: null }
    messages.set(Number(number), message)
    if (name === 'say') message.content = typeof value === 'string' ? value : json
    else (message.tool_calls ??= []).push({ type: 'function', function: { name, arguments: JSON.stringify(value) } })
  }
  return messages
}

/** @param {{ function: { name: string } }} toolOrCall */
const nameOf = (toolOrCall) => toolOrCall.function.name

/** The prompts that wait for an answer, each in its conversation. */
export class Conversations {
  /** @type {Conversation[]} */
  all = []
  /** @type {Map<string, string[]>} Each pair of system prompt and tools so far. */
  #heads = new Map()
  #events = new EventEmitter().setMaxListeners(0)
  #calls = 0

  /**
   * Waits for a reader's answer to a prompt.
   * @param {{ messages: any[], tools?: any[] }} prompt
   * @param {AbortSignal} withdrawn
   */
  ask(prompt, withdrawn) {
    const conversation = this.#conversationOf(prompt)
    const parts = partsOf(prompt)
    const { input, cached } = inputUsage(parts, [conversation.parts, ...this.#heads.values()])
    conversation.parts = parts
    this.#heads.set(parts[0] + parts[1], parts.slice(0, 2))
    return new Promise((resolve) => {
      const answer = (message) => {
        conversation.pending = undefined
        for (const call of message.tool_calls ?? []) call.id = `call-${conversation.number}-${++this.#calls}`
        const output = tokensIn(withCalls(message))
        const usage = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output }
        resolve({ message, usage: { ...usage, prompt_tokens_details: { cached_tokens: cached } } })
      }
      conversation.pending = { prompt, answer }
      withdrawn.addEventListener('abort', () => {
        if (conversation.pending?.prompt === prompt) conversation.pending = undefined
      })
      this.wake()
    })
  }

  /**
   * Sends a reader's replies, and gives the numbers of those that nothing waited for. Sends none if one calls a tool that
   * its prompt did not offer: a reader remembers tools from other conversations, which a model behind an API cannot.
   * @param {import('./reader.js').Reader} reader
   * @param {ReturnType<typeof parseReplies>} messages
   */
  answer(reader, messages) {
    const awaited = this.all.filter((each) => each.pending && each.reader === reader && messages.has(each.number))
    for (const { number, pending } of awaited) {
      const offered = (pending.prompt.tools ?? []).map(nameOf)
      const unoffered = messages
        .get(number)
        .tool_calls?.map(nameOf)
        .find((name) => !offered.includes(name))
      const choice = offered.length > 0 ? `Its tools are: ${offered.join(' ')}` : 'It has no tools, so use say.'
      if (unoffered) throw new Error(`Conversation ${number} does not offer ${unoffered}. ${choice}`)
    }
    for (const { number, pending } of awaited) pending.answer(messages.get(number))
    return [...messages.keys()].filter((number) => !awaited.some((each) => each.number === number))
  }

  wake() {
    this.#events.emit('change')
  }

  /** @param {number} deadline */
  async untilChange(deadline) {
    const signal = AbortSignal.timeout(Math.max(0, deadline - Date.now()))
    await once(this.#events, 'change', { signal }).catch(() => {})
  }

  /**
   * The reader's own conversations first, then those that nobody has.
   * @param {import('./reader.js').Reader} reader
   */
  waitingFor(reader) {
    const waiting = this.all.filter(({ pending }) => pending)
    return [reader, undefined].flatMap((owner) => waiting.filter((each) => each.reader === owner))
  }

  #conversationOf({ messages }) {
    const opening = textOf(messages.find(({ role }) => role === 'user') ?? {})
    const number = /^call-(\d+)-/.exec(messages.findLast(({ role }) => role === 'tool')?.tool_call_id)?.[1]
    const isBegun = messages.filter(({ role }) => role !== 'system').length > 1
    const known = this.all[number - 1] ?? this.all.findLast((each) => isBegun && each.opening === opening)
    if (known && !known.pending) return known
    this.all.push({ number: this.all.length + 1, opening, parts: [] })
    return this.all.at(-1)
  }
}
