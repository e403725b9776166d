import { tokensIn } from '../../bench/samples.js'

/** @param {{ content?: string | { text?: string }[] | null }} message */
export function textOf({ content }) {
  return Array.isArray(content) ? content.map(({ text }) => text ?? '').join('\n') : (content ?? '')
}

/** @param {{ content?: any, tool_calls?: { function: { name: string, arguments: string } }[] }} message */
export function withCalls(message) {
  return [
    textOf(message),
    ...(message.tool_calls ?? []).map((call) => `${call.function.name} ${call.function.arguments}`),
  ]
    .filter(Boolean)
    .join('\n')
}

/**
 * A prompt in the order that a prefix cache meets it: the system prompt, the tools, then each message.
 * @param {{ messages: any[], tools?: any[] }} prompt
 */
export function partsOf({ messages, tools = [] }) {
  const isSystem = ({ role }) => role === 'system'
  const rest = messages.filter((message) => !isSystem(message))
  return [
    messages.filter(isSystem).map(textOf).join('\n'),
    JSON.stringify(tools.map((tool) => tool.function)),
    ...rest.map((message) => `${message.role}: ${withCalls(message)}`),
  ]
}

/**
 * Counts as cached the whole parts that the prompt starts with in common with one of `earlier`.
 * @param {string[]} parts
 * @param {string[][]} earlier
 */
export function inputUsage(parts, earlier) {
  const sharedWith = (other) => [...parts, null].findIndex((part, index) => part !== other[index])
  const counts = parts.map(tokensIn)
  const sum = (/** @type {number} */ length) => counts.slice(0, length).reduce((a, b) => a + b, 0)
  return { input: sum(parts.length), cached: sum(Math.max(0, ...earlier.map(sharedWith))) }
}
