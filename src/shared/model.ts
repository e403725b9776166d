import { z } from 'zod'

/** The online services, and the environment variables that stand in for a saved key and for the usual address. */
export const SERVICES = {
  anthropic: {
    title: 'Anthropic',
    url: 'https://api.anthropic.com/v1',
    keysPage: 'https://platform.claude.com/settings/keys',
    keyVariable: 'ANTHROPIC_API_KEY',
    urlVariable: 'ANTHROPIC_BASE_URL',
  },
  openai: {
    title: 'OpenAI',
    url: 'https://api.openai.com/v1',
    keysPage: 'https://platform.openai.com/api-keys',
    keyVariable: 'OPENAI_API_KEY',
    urlVariable: 'OPENAI_BASE_URL',
  },
  google: {
    title: 'Google',
    url: 'https://generativelanguage.googleapis.com/v1beta',
    keysPage: 'https://aistudio.google.com/apikey',
    keyVariable: 'GEMINI_API_KEY',
    urlVariable: 'GOOGLE_GEMINI_BASE_URL',
  },
}

/** OpenAI's models, paid for by a ChatGPT plan. It takes a sign-in, not a key. */
export const CHATGPT = {
  title: 'ChatGPT',
  url: SERVICES.openai.url,
  issuer: 'https://auth.openai.com',
  usagePage: 'https://chatgpt.com/settings/usage',
  urlVariable: 'ERRAND_CHATGPT_URL',
  issuerVariable: 'ERRAND_CHATGPT_ISSUER',
}

export const serviceSchema = z.enum(['anthropic', 'openai', 'google'])
export type Service = z.infer<typeof serviceSchema>

const serverUrlSchema = z
  .url({ protocol: /^https?$/, error: 'The server address must start with http:// or https://' })
  .max(2000)

const service = z.object({ kind: serviceSchema })
const chatGpt = z.object({ kind: z.literal('chatgpt') })
/** `server` is an OpenAI-compatible `/v1`. Ollama's address has no path. */
const ownServer = z.object({ kind: z.enum(['server', 'ollama']), url: serverUrlSchema })

export const keyedProviderSchema = z.discriminatedUnion('kind', [service, ownServer])
export type KeyedProvider = z.infer<typeof keyedProviderSchema>

/** Whatever serves models over HTTP. */
export const providerSchema = z.discriminatedUnion('kind', [service, chatGpt, ownServer])
export type Provider = z.infer<typeof providerSchema>

const dollars = z.number({ error: 'A price must be a number.' }).min(0, 'A price cannot be below zero.')

const servedModel = z.object({
  /** With no name, an OpenAI-compatible server's default model answers. */
  name: z.string().max(300),
  contextTokens: z
    .int('The context length must be a whole number.')
    .min(2048, 'The context length must be at least 2,048 tokens.')
    .optional(),
  sees: z.boolean().optional(),
  /** Ollama passes its prompts on to a server elsewhere. */
  cloud: z.boolean().optional(),
  /** The user's own entry, in US dollars for a million tokens. */
  price: z.object({ input: dollars, output: dollars }).optional(),
})

export type ServedModel = z.infer<typeof servedModel>

export const modelChoiceSchema = z.discriminatedUnion('kind', [
  /** One of the models that Errand can download. */
  z.object({ kind: z.literal('download'), id: z.string() }),
  /** A GGUF file that the user already has. */
  z.object({ kind: z.literal('file'), path: z.string().min(1) }),
  service.extend(servedModel.shape),
  chatGpt.extend(servedModel.shape),
  ownServer.extend(servedModel.shape),
])

export type ModelChoice = z.infer<typeof modelChoiceSchema>
export type ServedChoice = Provider & ServedModel

/** A provider and the models that it lists. */
export interface Offer {
  provider: Provider
  title: string
  models: { label: string; model: ServedModel }[]
}

/** All that the window ever learns about a key. */
export type KeySource = 'saved' | 'environment' | 'none'

/** All that the window ever learns about the sign-in to ChatGPT. */
export interface ChatGptState {
  isSignedIn: boolean
  /** An account has signed in before, and the next sign-in is for the same one. */
  isKnown: boolean
  email?: string
}

export interface DownloadableModel {
  id: string
  name: string
  bytes: number
  receivedBytes: number
  /** `absent` with some bytes received is a paused download. */
  state: 'absent' | 'downloading' | 'verifying' | 'ready' | 'failed'
  error?: string
}

/** Tells one model from another, as far as the user's pages are concerned. */
export interface ModelIdentity {
  name: string
  /** The host that its prompts go to. It is missing when they stay on this computer. */
  host?: string
}

/** A task was not continued, because its pages would go to a model that the user has not chosen for it. */
export interface ModelChange {
  from: ModelIdentity
  to: ModelIdentity
}

export interface ModelState {
  choice: ModelChoice
  /** The chosen model's name, for display. */
  name: string
  /** False only when the model runs inside Errand or on a loopback server. */
  leavesComputer: boolean
  downloads: DownloadableModel[]
}
