import { z } from 'zod'
import type { Offer } from '../../../shared/model.ts'
import type { Endpoint } from './endpoint.ts'
import { requestJson } from './request-json.ts'

type Listing = Omit<Offer, 'provider'>

/** A length that is missing or too small to work with counts as unknown. */
const length = z.int().min(2048).optional().catch(undefined)

const ollamaList = z.object({
  // llama-server imitates this list, with empty digests.
  models: z.array(z.object({ name: z.string(), digest: z.string().min(1), remote_host: z.string().optional() })),
})

const googleList = z.object({
  models: z.array(
    z.object({
      name: z.string(),
      displayName: z.string().optional(),
      inputTokenLimit: length,
      supportedGenerationMethods: z.array(z.string()).default([]),
    }),
  ),
})

const planList = z.object({
  models: z.array(
    z.object({
      slug: z.string(),
      display_name: z.string().nullish(),
      visibility: z.string().nullish(),
      context_window: length,
    }),
  ),
})

/** OpenAI's list, with the fields that Anthropic, vLLM, OpenRouter and Groq add. */
const commonList = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      display_name: z.string().nullish(),
      created: z.number().catch(0),
      owned_by: z.string().catch(''),
      max_input_tokens: length,
      max_model_len: length,
      context_length: length,
      context_window: length,
      architecture: z
        .object({ input_modalities: z.array(z.string()) })
        .optional()
        .catch(undefined),
    }),
  ),
})

const SOFTWARE: Record<string, string> = {
  llamacpp: 'llama.cpp',
  organization_owner: 'LM Studio',
  vllm: 'vLLM',
  koboldcpp: 'KoboldCpp',
}

/** The lists do not say what a model is for, but the names do. */
const NOT_FOR_CHAT = /embed|rerank|whisper|\btts\b|transcribe|moderation|dall-e/i
const SERVICE_NOT_FOR_CHAT = /audio|realtime|\blive\b|image|sora|search|instruct|davinci|babbage|computer-use|robotics/i

const OWN_LISTS: Partial<Record<Endpoint['kind'], typeof listCommon>> = {
  ollama: listOllama,
  google: listGoogle,
  chatgpt: listPlan,
}

export async function listModels(endpoint: Endpoint): Promise<Listing> {
  const { kind } = endpoint
  const list = OWN_LISTS[kind] ?? listCommon
  const { title, models } = await list(endpoint)
  const isForChat = (name: string): boolean =>
    !NOT_FOR_CHAT.test(name) && !((kind === 'openai' || kind === 'google') && SERVICE_NOT_FOR_CHAT.test(name))
  return { title, models: models.filter(({ model }) => isForChat(model.name)) }
}

async function listOllama(endpoint: Endpoint): Promise<Listing> {
  const { models } = await requestJson(endpoint, `${endpoint.url}/api/tags`, ollamaList)
  const listed = models
    .map(({ name, remote_host }) => ({ name, cloud: Boolean(remote_host) }))
    // The first is the one proposed, so it should keep pages on this computer.
    .toSorted((a, b) => Number(a.cloud) - Number(b.cloud))
    .map((model) => ({ label: model.cloud ? `${model.name} (in the cloud)` : model.name, model }))
  return { title: 'Ollama', models: listed }
}

async function listGoogle(endpoint: Endpoint): Promise<Listing> {
  const { models } = await requestJson(endpoint, `${endpoint.url}/models?pageSize=1000`, googleList)
  const listed = models
    .filter(({ supportedGenerationMethods }) => supportedGenerationMethods.includes('generateContent'))
    .map(({ name: path, displayName, inputTokenLimit }) => {
      const name = path.replace(/^models\//, '')
      return { label: displayName ?? name, model: { name, contextTokens: inputTokenLimit } }
    })
  const newestFirst = listed
    .filter(({ model }) => model.name.startsWith('gemini'))
    // The first is the one proposed, and Google's list begins with old models that new accounts cannot use.
    .toSorted((a, b) => geminiVersion(b.model.name) - geminiVersion(a.model.name))
  return { title: endpoint.title, models: newestFirst }
}

function geminiVersion(name: string): number {
  return Number(/^gemini-(\d+(\.\d+)?)-/.exec(name)?.[1] ?? 0)
}

async function listPlan(endpoint: Endpoint): Promise<Listing> {
  const { models } = await requestJson(endpoint, `${endpoint.url}/models`, planList)
  const listed = models
    .filter(({ visibility }) => visibility === 'list')
    .map(({ slug, display_name, context_window }) => ({
      label: display_name ?? slug,
      model: { name: slug, contextTokens: context_window },
    }))
  return { title: endpoint.title, models: listed }
}

async function listCommon(endpoint: Endpoint): Promise<Listing> {
  const { kind, url } = endpoint
  const { data } = await requestJson(endpoint, `${url}/models${kind === 'anthropic' ? '?limit=1000' : ''}`, commonList)
  const models = data
    .toSorted((a, b) => b.created - a.created)
    .map((entry) => ({
      label: entry.display_name ?? entry.id,
      model: {
        name: entry.id,
        contextTokens: entry.max_input_tokens ?? entry.max_model_len ?? entry.context_length ?? entry.context_window,
        sees: entry.architecture?.input_modalities.includes('image'),
      },
    }))
  const software = Object.entries(SOFTWARE).find(([owner]) => owner === data[0]?.owned_by)?.[1]
  return { title: kind === 'server' ? (software ?? 'A model server') : endpoint.title, models }
}
