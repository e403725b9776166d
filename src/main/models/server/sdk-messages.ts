import type { LanguageModelV4Content, LanguageModelV4Message, SharedV4ProviderOptions } from '@ai-sdk/provider'
import { z } from 'zod'
import type { Chat, ChatMessage } from './wire.ts'

type AssistantPart = Extract<LanguageModelV4Message, { role: 'assistant' }>['content'][number]

const signed = { providerOptions: z.custom<SharedV4ProviderOptions>().optional() }

/**
 * A reply's parts in their order, with what the provider attached to each. The text and the arguments are not in it:
 * they come from the message, which the loop may have corrected or cleared of secrets.
 */
const nativeShape = z.object({
  /** The model that wrote the parts. No other can check their signatures. */
  author: z.string(),
  parts: z.array(
    z.discriminatedUnion('type', [
      z.object({ type: z.literal('reasoning'), text: z.string(), ...signed }),
      z.object({ type: z.literal('text'), ...signed }),
      z.object({ type: z.literal('tool-call'), id: z.string(), ...signed }),
    ]),
  ),
})

type Native = z.infer<typeof nativeShape>

export function nativeOf(content: LanguageModelV4Content[], author: string): Native | undefined {
  const parts = content.flatMap((part): Native['parts'] => {
    const providerOptions = part.providerMetadata
    if (part.type === 'reasoning') return [{ type: 'reasoning', text: part.text, providerOptions }]
    if (part.type === 'text') return [{ type: 'text', providerOptions }]
    return part.type === 'tool-call' ? [{ type: 'tool-call', id: part.toolCallId, providerOptions }] : []
  })
  return parts.some((part) => part.type === 'reasoning' || part.providerOptions) ? { author, parts } : undefined
}

export function toSdkMessages({ system, messages }: Chat, author: string): LanguageModelV4Message[] {
  const converted: LanguageModelV4Message[] = [{ role: 'system', content: system }]
  for (const message of messages.map((each) => toSdkMessage(each, author))) {
    const previous = converted.at(-1)
    // Google wants a reply's results in one message.
    if (previous?.role === 'tool' && message.role === 'tool') previous.content.push(...message.content)
    else converted.push(message)
  }
  return converted
}

function toSdkMessage(message: ChatMessage, author: string): LanguageModelV4Message {
  switch (message.role) {
    case 'user': {
      const files = (message.pictures ?? []).map(
        ({ base64, mimeType }) =>
          ({ type: 'file', mediaType: mimeType, data: { type: 'data', data: base64 } }) as const,
      )
      return { role: 'user', content: [{ type: 'text', text: message.text }, ...files] }
    }
    case 'assistant':
      return { role: 'assistant', content: assistantParts(message, author) }
    case 'tool': {
      const { id, name } = message.call
      const output = { type: 'text', value: message.text } as const
      return { role: 'tool', content: [{ type: 'tool-result', toolCallId: id, toolName: name, output }] }
    }
  }
}

function assistantParts(message: Extract<ChatMessage, { role: 'assistant' }>, author: string): AssistantPart[] {
  const native = nativeShape.safeParse(message.native).data
  const original = native?.author === author ? native.parts : []
  // Anthropic and Google refuse an empty message, and an empty text.
  const text = message.text.trim() || (message.calls.length > 0 ? '' : '(No reply.)')
  const unplaced: AssistantPart[] = message.calls.map(({ id, name, args }) => ({
    type: 'tool-call',
    toolCallId: id,
    toolName: name,
    input: args,
  }))
  if (text) unplaced.unshift({ type: 'text', text })

  const placed = original.flatMap((part): AssistantPart[] => {
    if (part.type === 'reasoning') return [part]
    const index = unplaced.findIndex((each) =>
      each.type === 'tool-call' ? 'id' in part && each.toolCallId === part.id : part.type === 'text',
    )
    return index < 0
      ? []
      : unplaced.splice(index, 1).map((each) => ({ ...each, providerOptions: part.providerOptions }))
  })
  return [...placed, ...unplaced]
}
