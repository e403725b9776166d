// The requests that the AI SDK does not make.
import type { z } from 'zod'
import { parseJson } from '../replies/calls.ts'
import { type Endpoint, keyHeaders } from './endpoint.ts'
import { Exchange } from './exchange.ts'
import { ServerFailure } from './server-failure.ts'

/** One with a `body` is a POST. */
export function jsonRequest(endpoint: Endpoint, body?: object): RequestInit {
  const headers = keyHeaders(endpoint)
  if (!body) return { headers }
  return { method: 'POST', body: JSON.stringify(body), headers: { ...headers, 'content-type': 'application/json' } }
}

export function requestJson<Value>(
  endpoint: Endpoint,
  url: string,
  shape: z.ZodType<Value>,
  { body, signal }: { body?: object; signal?: AbortSignal } = {},
): Promise<Value> {
  return Exchange.run(endpoint, signal, async (exchange) => {
    const answer = await exchange.send(url, jsonRequest(endpoint, body))
    const { success, data } = shape.safeParse('whole' in answer && parseJson(answer.whole))
    if (!success) throw new ServerFailure('unreadable')
    return data
  })
}
