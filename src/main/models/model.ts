import type { ModelIdentity } from '../../shared/model.ts'
import type { Picture } from '../../shared/results/sources.ts'
import type { OnWait } from '../../shared/tasks/model-wait.ts'

/** The part of JSON Schema that tools use. */
export interface ToolArgument {
  type: string
  enum?: string[]
  items?: ToolArgument
  description?: string
}

export interface Tool {
  name: string
  description: string
  parameters: { type: 'object'; properties: Record<string, ToolArgument>; required?: string[] }
  /** Where a grammar lets a call stand in a reply: `alone` ends the turn's work, and `last` has a result to read first. */
  place?: 'alone' | 'last'
}

export interface ToolCall {
  id: string
  name: string
  args: Record<string, unknown>
}

/** `adds` names the tools that came on offer with a message, so that a prompt can describe them there and only grow. */
export type Message =
  | { role: 'user'; text: string; adds?: string[] }
  | { role: 'assistant'; text: string; calls: ToolCall[]; native?: unknown }
  | { role: 'tool'; call: ToolCall; text: string; image?: Picture; adds?: string[] }

export interface Prompt {
  system: string
  /** With none, the prompt is a side question, and the reply is one JSON object in `text`. */
  tools: Tool[]
  /** The tools cut down to the calls that make sense now, for a provider that constrains its reply. */
  allowedTools?: Tool[]
  messages: Message[]
}

export interface Reply {
  text: string
  /** Well-formed calls only. The name may be of a tool that was not offered. */
  calls: ToolCall[]
  /** Set when the reply was cut off or held a call that could not be read. `calls` is then empty. */
  problem?: string
  inputTokens: number
  outputTokens: number
  /** The part of `inputTokens` that came from a prefix cache. */
  cachedTokens?: number
  /** In US dollars. Missing when the model's price is not known. */
  cost?: number
  /** What the provider needs back with this reply in later prompts, such as the signature of its reasoning. */
  native?: unknown
}

/** The prompt was too long for the model. A shorter one may work. */
export class ContextOverflow extends Error {}

export interface Model extends Readonly<ModelIdentity> {
  /** The loop keeps a prompt within this many tokens. Like `sees`, it can change after a reply. */
  readonly promptTokens: number
  /** Whether it can be sent pictures. */
  readonly sees?: boolean
  /** A reply would have to wait for a download, and would start it. */
  readonly needsDownload?: boolean
  /** Rejects with a message that tells the user what went wrong and what to do. `onWait` hears why it takes long. */
  reply(prompt: Prompt, signal: AbortSignal, onWait?: OnWait): Promise<Reply>
}
