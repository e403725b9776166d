// When a model's chat template has no place for tools, llama-server drops them from the prompt and reports no error.
import { z } from 'zod'
import type { ServerOptions } from './options.ts'

const propsWithoutTools = z.object({ chat_template_caps: z.object({ supports_tools: z.literal(false) }) })

export function isLlamaServer(headers: Record<string, string> | undefined): boolean {
  return headers?.server === 'llama.cpp'
}

/** False also when the server will not say. */
export async function templateDropsTools(
  { url, name, apiKey, fetch }: ServerOptions,
  signal: AbortSignal,
): Promise<boolean> {
  const props = new URL(`${url.replace(/(\/v1)?\/*$/, '')}/props`)
  if (name) props.searchParams.set('model', name)
  try {
    const response = await fetch(props.href, { headers: apiKey ? { Authorization: `Bearer ${apiKey}` } : {}, signal })
    return propsWithoutTools.safeParse(await response.json()).success
  } catch {
    signal.throwIfAborted()
    return false
  }
}
