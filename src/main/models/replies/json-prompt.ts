import type { Picture } from '../../../shared/results/sources.ts'
import { argumentsOf, MAX_CALLS, writeJsonReply } from './json-reply.ts'
import type { Message, Prompt, Tool, ToolArgument } from '../model.ts'

export interface Turn {
  role: 'user' | 'assistant'
  content: string
  pictures: Picture[]
}

export interface PlainChat {
  system: string
  turns: Turn[]
}

/** Writes tools, calls and results as plain text, which every chat template can carry. */
export function renderJsonPrompt({ system, tools, messages }: Prompt): PlainChat {
  const turns: Turn[] = []
  const described = new Set<Tool>()
  for (const message of messages) {
    const turn = renderMessage(message)
    const adds = message.role === 'assistant' ? [] : (message.adds ?? [])
    const added = tools.filter((tool) => adds.includes(tool.name) && !described.has(tool))
    if (added.length > 0) turn.content += `\n\nYou now also have these tools:\n${added.map(describeTool).join('\n')}`
    for (const tool of added) described.add(tool)
    const previous = turns.at(-1)
    // Many templates insist that the roles alternate.
    if (previous?.role === turn.role) {
      previous.content += `\n\n${turn.content}`
      previous.pictures.push(...turn.pictures)
    } else turns.push(turn)
  }
  if (tools.length === 0) return { system, turns }
  return { system: `${system}\n\n${instructions(tools.filter((tool) => !described.has(tool)))}`, turns }
}

function renderMessage(message: Message): Turn {
  switch (message.role) {
    case 'user':
      return { role: 'user', content: message.text, pictures: [] }
    case 'assistant':
      return { role: 'assistant', content: writeJsonReply(message.text, message.calls), pictures: [] }
    case 'tool':
      return {
        role: 'user',
        content: `Result of ${message.call.name}:\n${message.text}`,
        pictures: message.image ? [message.image] : [],
      }
  }
}

/** The model never sees the schema that constrains it, so this says the same in words. */
function instructions(tools: Tool[]): string {
  return [
    'Tools (? marks an argument that you may leave out):',
    ...tools.map(describeTool),
    '',
    // No sample values: small models copy them.
    'Reply with one JSON object: {"thought":string,"calls":[{"name":string,"arguments":object}]}',
    'In thought, say briefly what the last result shows for the task, then what you will do.',
    `Make 1 to ${MAX_CALLS} calls. They run in order, and their results come in the next message.`,
  ].join('\n')
}

function describeTool(tool: Tool): string {
  const signature = argumentsOf(tool).map(([name, schema]) => {
    const optional = tool.parameters.required?.includes(name) ? '' : '?'
    const type = schema.type === 'string' && !schema.enum ? '' : `: ${describeType(schema)}`
    return `${name}${optional}${type}${schema.description ? ` (${schema.description})` : ''}`
  })
  return `- ${tool.name}(${signature.join(', ')}): ${tool.description}`
}

function describeType({ type, enum: choices, items }: ToolArgument): string {
  if (choices) return choices.map((choice) => JSON.stringify(choice)).join('|')
  return items ? `list of ${describeType(items)}` : type
}
