import { APICallError, InvalidResponseDataError, RetryError } from 'ai'
import { z } from 'zod'
import { parseJson } from '../calls.ts'
import { messageOf, rootMessageOf } from '../errors.ts'
import type { ServerOptions } from './options.ts'

const MAX_QUOTE_CHARACTERS = 300

/** As worded by Ollama, llama-server, vLLM, OpenRouter and OpenAI. */
const NO_TOOL_SUPPORT = [
  /(not|n't) support (tool|function)/i,
  /tools param requires --jinja/i,
  /--enable-auto-tool-choice/i,
  /no endpoints found that support tool/i,
  /\b(tools?|tool (use|calling)|function calling)['"`]? (is |are )?(not supported|unsupported)/i,
  /unsupported param(eter)?: ['"`]?tools/i,
]

const errorBody = z.union([
  z.object({ error: z.object({ message: z.string() }) }).transform((body) => body.error.message),
  z.object({ error: z.string() }).transform((body) => body.error),
  z.object({ message: z.string() }).transform((body) => body.message),
  z.object({ detail: z.string() }).transform((body) => body.detail),
])

export function saysNoToolSupport(failure: unknown): boolean {
  const error = lastError(failure)
  return APICallError.isInstance(error) && NO_TOOL_SUPPORT.some((wording) => wording.test(serverMessage(error)))
}

/** What went wrong, and what the user can do about it. */
export function explainFailure(failure: unknown, { url, name, apiKey }: ServerOptions): string {
  const error = lastError(failure)
  const server = `The model server at ${url}`
  const checkAddress = 'Check the address, which usually ends in /v1.'
  const notACompletion = `${server} answered with something other than a chat completion. ${checkAddress}`
  if (InvalidResponseDataError.isInstance(error)) return notACompletion
  if (!APICallError.isInstance(error)) return `The request to the model server at ${url} failed (${messageOf(error)}).`

  const status = error.statusCode
  if (status === undefined) {
    return `${server} cannot be reached (${error.message}). Check that it is running and that the address is right.`
  }
  const said = serverMessage(error)
  const safe = apiKey ? said.replaceAll(apiKey, '…') : said
  const quote = safe ? ` It said: ${safe.slice(0, MAX_QUOTE_CHARACTERS)}` : ''

  if (status < 300 && error.responseBody === undefined) {
    return `${server} broke off its answer (${rootMessageOf(error)}). Try again.`
  }
  if (status < 300) return notACompletion + quote
  if (status === 401 || status === 403) {
    const problem = apiKey ? 'refused the API key' : 'needs an API key'
    return `${server} ${problem}. Set ERRAND_API_KEY to a valid key and start Errand again.${quote}`
  }
  if (status === 429) return `${server} has reached a rate limit or quota. Wait a little and try again.${quote}`
  if (status === 404 || status === 405) {
    const model = name ? `has no model called "${name}"` : 'needs a model name'
    return `${server} ${model}, or its path is wrong. Check the name, and that the address ends in /v1.${quote}`
  }
  if (status >= 500) return `${server} failed (HTTP ${status}). Try again.${quote}`
  return `${server} refused the request (HTTP ${status}).${quote}`
}

function lastError(failure: unknown): unknown {
  return RetryError.isInstance(failure) ? failure.lastError : failure
}

function serverMessage(error: APICallError): string {
  return errorBody.safeParse(parseJson(error.responseBody ?? '')).data ?? ''
}
