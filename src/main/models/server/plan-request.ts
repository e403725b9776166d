import type { LanguageModelV4CallOptions, LanguageModelV4Message } from '@ai-sdk/provider'

const NAMESPACE = { name: 'errand', description: 'Use the browser, and answer the user.' }

/** A ChatGPT plan takes less than the Responses API does: no system message, no limit on the reply, and tools only in a namespace. */
export function forPlan({
  prompt,
  tools,
  providerOptions,
  ...options
}: LanguageModelV4CallOptions): LanguageModelV4CallOptions {
  return {
    ...options,
    maxOutputTokens: undefined,
    prompt: prompt.map(withCallsInNamespace),
    tools: tools?.map((tool) => ({ ...tool, providerOptions: { openai: { namespace: NAMESPACE } } })),
    // A plan's models all reason, but the SDK knows that only of the names that it has heard of.
    providerOptions: { openai: { ...providerOptions?.openai, systemMessageMode: 'developer', forceReasoning: true } },
  }
}

/** The calls that Errand made for the model, or that another model made, have no namespace yet. */
function withCallsInNamespace(message: LanguageModelV4Message): LanguageModelV4Message {
  if (message.role !== 'assistant') return message
  const content = message.content.map((part) =>
    part.type === 'tool-call'
      ? { ...part, providerOptions: { openai: { ...part.providerOptions?.openai, namespace: NAMESPACE.name } } }
      : part,
  )
  return { ...message, content }
}
