import { z } from 'zod'
import { parseJson } from '../replies/calls.ts'

/** `silent` is before any of the reply and `stalled` within it. `failed` is an error that the server put in its stream. */
export type Trouble =
  'unreachable' | 'redirected' | 'silent' | 'stalled' | 'broken' | 'unreadable' | 'refused' | 'failed'

/** A request that failed. Its message is the server's own words, or the network's. */
export class ServerFailure extends Error {
  /** Zero unless the server refused. */
  readonly status: number
  readonly headers: Headers | undefined
  readonly body: string

  constructor(
    readonly trouble: Trouble,
    message: string = '',
    answer?: { status: number; headers?: Headers; body: string },
  ) {
    super(message)
    this.status = answer?.status ?? 0
    this.headers = answer?.headers
    this.body = answer?.body ?? ''
  }
}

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

/** A server that has already sent its headers can only put the status in the body. */
const lateStatus = z.object({ error: z.object({ code: z.int().min(400) }) }).transform((body) => body.error.code)

const anError = z.object({ error: z.union([z.string().min(1), z.looseObject({})]) })

const errorEvent = z.union([
  anError,
  // The Responses API has two forms of its own. The first repeats the request, which is left out here.
  z.object({ response: anError }).transform((event) => event.response),
  z.looseObject({ type: z.literal('error') }).transform((error) => ({ error })),
])

/** What is wrong with an answer that came in one piece, if anything. */
export function failureInAnswer({ ok, status, headers }: Response, body: string): ServerFailure | undefined {
  const json = parseJson(body)
  if (ok && json === undefined) return new ServerFailure(/^\s*(\{|$)/.test(body) ? 'broken' : 'unreadable')
  const said = errorBody.safeParse(json).data
  const refusal = ok ? lateStatus.safeParse(json).data : status
  if (refusal !== undefined) return new ServerFailure('refused', said, { status: refusal, headers, body })
  return said === undefined ? undefined : new ServerFailure('unreadable', said)
}

/** The error that a line of a stream carries, if any. */
export function failureInLine(line: string): ServerFailure | undefined {
  if (!line.includes('error')) return undefined
  const json = parseJson(line.replace(/^(data|error):/, ''))
  // Older versions of llama-server name the field so.
  const event = errorEvent.safeParse(line.startsWith('error:') ? { error: json } : json).data
  if (!event) return undefined
  const body = JSON.stringify(event)
  const status = lateStatus.safeParse(event).data ?? (/"(code|type)":"rate_limit/.test(body) ? 429 : 0)
  return new ServerFailure(status ? 'refused' : 'failed', errorBody.safeParse(event).data, { status, body })
}
