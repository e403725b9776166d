// The reply format for a model that has no tool calls of its own: one JSON object, held to a schema.
import { z } from 'zod'
import { type Content, contentOf, parseJson } from './calls.ts'
import type { Tool, ToolArgument, ToolCall } from '../model.ts'
import { readTextCalls, withoutThinking } from './text-calls.ts'

export const MAX_CALLS = 6
export const MAX_THOUGHT_CHARACTERS = 300

const replyShape = z.object({
  thought: z.string().default(''),
  calls: z.array(z.object({ name: z.string(), arguments: z.unknown().optional() })),
})

export function replySchema(tools: Tool[]): object {
  const calls = tools.map((tool) =>
    closedObject({
      name: { const: tool.name },
      arguments: closedObject(Object.fromEntries(argumentsOf(tool)), tool.parameters.required ?? []),
    }),
  )
  return closedObject({
    thought: { type: 'string', maxLength: MAX_THOUGHT_CHARACTERS },
    calls:
      calls.length > 0
        ? { type: 'array', items: { anyOf: calls }, minItems: 1, maxItems: MAX_CALLS }
        : { type: 'array', maxItems: 0 },
  })
}

/** Required arguments first. A grammar fixes their order, so the prompt must show the same one. */
export function argumentsOf({ parameters }: Tool): [string, ToolArgument][] {
  const rank = (name: string): number => (parameters.required?.includes(name) ? 0 : 1)
  return Object.entries(parameters.properties).toSorted(([a], [b]) => rank(a) - rank(b))
}

export function writeJsonReply(thought: string, calls: ToolCall[]): string {
  return JSON.stringify({ thought, calls: calls.map((call) => ({ name: call.name, arguments: call.args })) })
}

export function readJsonReply(text: string, tools: Tool[]): Content {
  const reply = replyShape.safeParse(parseJson(withoutThinking(text).replace(/^```\w*|```$/g, '')))
  // Some servers accept a schema and then ignore it.
  if (!reply.success) return readTextCalls(text, tools)
  const calls = reply.data.calls.map((call) => ({ name: call.name, args: call.arguments }))
  return contentOf(reply.data.thought.trim(), calls)
}

function closedObject(properties: Record<string, object>, required: string[] = Object.keys(properties)): object {
  return { type: 'object', properties, required, additionalProperties: false }
}
