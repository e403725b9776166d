import { z } from 'zod'
import type { Provider } from '../../../shared/model.ts'
import { parseJson } from '../replies/calls.ts'
import { rootMessageOf } from '../errors.ts'

/** A server with no GPU can need minutes to read a long prompt. */
const OWN_SERVER_PATIENCE_MS = 10 * 60_000
const SERVICE_PATIENCE_MS = 4 * 60_000
const MOST_BODY_BYTES = 20_000_000

export interface Endpoint {
  kind: Provider['kind']
  url: string
  /** The provider's name, written to start a sentence. */
  title: string
  apiKey: string | undefined
  keyAdvice: string
  fetch: typeof fetch
  /** How long the server may stay silent. */
  patienceMs?: number
}

export type Trouble = 'unreachable' | 'redirected' | 'silent' | 'broken' | 'unreadable' | 'refused'

const usualError = z.object({ error: z.object({ message: z.string() }) }).transform((body) => body.error.message)

const errorBody = z.union([
  // OpenRouter's own message says only that the provider failed.
  z
    .object({ error: z.object({ metadata: z.object({ raw: z.string() }) }) })
    .transform((body) => body.error.metadata.raw),
  usualError,
  // Google's OpenAI-compatible address puts it in a list.
  z.tuple([usualError]).transform(([message]) => message),
  z.object({ error: z.string() }).transform((body) => body.error),
  z.object({ message: z.string() }).transform((body) => body.message),
  z.object({ detail: z.string() }).transform((body) => body.detail),
])

/** A request that failed. Its message is the server's own words, or the network's. */
export class ServerFailure extends Error {
  /** Zero unless the server refused. */
  readonly status: number
  readonly headers: Headers | undefined
  readonly body: string

  constructor(
    readonly trouble: Trouble,
    message: string,
    answer?: { status: number; headers: Headers; body: string },
  ) {
    super(message)
    this.status = answer?.status ?? 0
    this.headers = answer?.headers
    this.body = answer?.body ?? ''
  }
}

export function isService({ kind }: Pick<Endpoint, 'kind'>): boolean {
  return kind !== 'server' && kind !== 'ollama'
}

/** Every request to a provider goes through here. It gives a whole, successful answer or throws a ServerFailure. */
export async function send(
  endpoint: Endpoint,
  url: Parameters<typeof fetch>[0],
  init: RequestInit = {},
): Promise<Response> {
  const giveUp = new AbortController()
  const patienceMs = endpoint.patienceMs ?? (isService(endpoint) ? SERVICE_PATIENCE_MS : OWN_SERVER_PATIENCE_MS)
  const silence = setTimeout(() => giveUp.abort(new ServerFailure('silent', '')), patienceMs)
  const signal = AbortSignal.any(init.signal ? [init.signal, giveUp.signal] : [giveUp.signal])
  let response: Response | undefined
  const chunks: Uint8Array[] = []
  try {
    // A redirect would carry the key and the pages to another server.
    response = await endpoint.fetch(url, { ...init, signal, redirect: 'error', credentials: 'omit', cache: 'no-store' })
    let bytes = 0
    for await (const chunk of response.body ?? []) {
      silence.refresh()
      chunks.push(chunk)
      bytes += chunk.length
      if (bytes > MOST_BODY_BYTES) giveUp.abort(new ServerFailure('unreadable', ''))
      signal.throwIfAborted()
    }
  } catch (error) {
    signal.throwIfAborted()
    const reason = rootMessageOf(error)
    if (/redirect/i.test(reason)) throw new ServerFailure('redirected', reason)
    throw new ServerFailure(response ? 'broken' : 'unreachable', reason)
  } finally {
    clearTimeout(silence)
  }
  return checked(response, Buffer.concat(chunks).toString(), endpoint.apiKey)
}

function checked({ ok, status, headers }: Response, text: string, apiKey: string | undefined): Response {
  const json = parseJson(text)
  if (ok && json === undefined) throw new ServerFailure(/^\s*(\{|$)/.test(text) ? 'broken' : 'unreadable', '')
  const said = errorBody.safeParse(json).data
  // A gateway that has already sent its headers can only put the status in the body.
  const lateStatus = z.object({ error: z.object({ code: z.int().min(400) }) }).safeParse(json).data?.error.code
  if (ok && lateStatus === undefined && said === undefined) return new Response(text, { headers })
  const withoutKey = (words: string): string => (apiKey ? words.replaceAll(apiKey, '…') : words)
  if (ok && lateStatus === undefined) throw new ServerFailure('unreadable', withoutKey(said ?? ''))
  const answer = { status: ok ? (lateStatus ?? status) : status, headers, body: withoutKey(text) }
  throw new ServerFailure('refused', withoutKey(said ?? ''), answer)
}

/** Makes the requests that the AI SDK does not. One with a `body` is a POST. */
export async function requestJson<Value>(
  endpoint: Endpoint,
  url: string,
  shape: z.ZodType<Value>,
  { body, signal }: { body?: object; signal?: AbortSignal } = {},
): Promise<Value> {
  const headers = keyHeaders(endpoint)
  const post = body && {
    method: 'POST',
    body: JSON.stringify(body),
    headers: { ...headers, 'content-type': 'application/json' },
  }
  const response = await send(endpoint, url, { headers, signal, ...post })
  const { success, data } = shape.safeParse(await response.json())
  if (!success) throw new ServerFailure('unreadable', '')
  return data
}

function keyHeaders({ kind, apiKey }: Endpoint): Record<string, string> {
  if (!apiKey) return {}
  if (kind === 'anthropic') return { 'x-api-key': apiKey, 'anthropic-version': '2023-06-01' }
  return kind === 'google' ? { 'x-goog-api-key': apiKey } : { authorization: `Bearer ${apiKey}` }
}
