import { randomBytes } from 'node:crypto'
import type { Reply, ToolCall } from '../model.ts'

/** What a reply says, apart from what it cost. */
export type Content = Pick<Reply, 'text' | 'calls' | 'problem'>

export const CUT_OFF = 'The reply was cut off before its end, so nothing in it was run.'
export const FILTERED = "The provider's content filter stopped the reply, so nothing in it was run."
export const UNREADABLE_CALL = 'The reply held a tool call that is not valid JSON, so nothing in it was run.'

/** Nine letters and digits, which is all that Mistral's chat templates accept. */
function newCallId(): string {
  return randomBytes(5).toString('hex').slice(0, 9)
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** Undefined when the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** Arguments given as an object, as an object in a string, or not at all. Undefined when they are anything else. */
function readArguments(value: unknown): ToolCall['args'] | undefined {
  if (value === undefined || value === null || value === '') return {}
  const args = typeof value === 'string' ? parseJson(value) : value
  if (!isRecord(args)) return undefined
  // Models write null for an optional argument that they mean to leave out.
  return Object.fromEntries(Object.entries(args).filter(([, argument]) => argument !== null))
}

/** All of the calls or none: a later call may depend on the one that could not be read. */
export function contentOf(text: string, written: { id?: string; name: string; args: unknown }[]): Content {
  const calls: ToolCall[] = []
  for (const call of written) {
    const args = readArguments(call.args)
    if (!args) {
      const problem = `The arguments of the call to ${call.name} are not a JSON object, so nothing in the reply was run.`
      return { text, calls: [], problem }
    }
    calls.push({ id: call.id || newCallId(), name: call.name, args })
  }
  return { text, calls }
}
