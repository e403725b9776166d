import { z } from 'zod'
import { withoutVersion } from '../addresses.ts'
import type { Endpoint } from './endpoint.ts'
import { requestJson } from './request-json.ts'

const props = z.object({
  default_generation_settings: z.object({ n_ctx: z.number() }).optional(),
  modalities: z.object({ vision: z.boolean() }).optional(),
  chat_template_caps: z.object({ supports_tools: z.boolean() }).optional(),
})

export interface LlamaServerModel {
  contextTokens?: number
  sees?: boolean
  /** When a model's chat template has no place for tools, the server drops them from the prompt and reports no error. */
  dropsTools?: boolean
}

/** Asks llama-server about its model. The result is empty if the server will not say. */
export async function inspectLlamaServer(
  endpoint: Endpoint,
  model: string,
  signal: AbortSignal,
): Promise<LlamaServerModel> {
  const query = model ? `?model=${encodeURIComponent(model)}` : ''
  try {
    const said = await requestJson(endpoint, `${withoutVersion(endpoint.url)}/props${query}`, props, { signal })
    return {
      contextTokens: said.default_generation_settings?.n_ctx || undefined,
      sees: said.modalities?.vision,
      dropsTools: said.chat_template_caps?.supports_tools === false,
    }
  } catch {
    signal.throwIfAborted()
    return {}
  }
}
