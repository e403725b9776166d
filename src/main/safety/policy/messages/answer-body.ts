// What the body of an answer with a good status says about the change that it answers.
import type { OutcomeCode } from '../../../../shared/tasks/receipt.ts'

type Fields = Record<string, unknown>

/** Some servers put one of these before their JSON, so that it cannot be run as a script. */
const SCRIPT_GUARD = /^\s*(\)\]\}',?|for ?\(;;\);|while ?\(1\);)/
/** A row of React's stream, in which a server action gives its result. */
const STREAMED_ROW = /^[\da-f]+:(\{.*\})$/gm
const XML_FAULT = /<(\w+:)?fault[\s>]/i
const INVALID_FIELD = /<(input|select|textarea)\b[^<>]{0,2000}\baria-invalid=["']?true/i
const PASSWORD_FIELD = /<input\b[^<>]{0,2000}\btype=["']?password/i

const isFields = (value: unknown): value is Fields => typeof value === 'object' && value !== null
const holdsAny = (value: unknown): boolean => (isFields(value) ? Object.keys(value).length > 0 : Boolean(value))

function parsed(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

function statesFailure({ error, errors, userErrors, ok, success, status }: Fields): boolean {
  const isFailedStatus = typeof status === 'string' && /^(error|fail(ed|ure)?)$/i.test(status)
  return [error, errors, userErrors].some(holdsAny) || ok === false || success === false || isFailedStatus
}

function outcomeOfCall(answer: unknown): OutcomeCode {
  if (!isFields(answer)) return 'accepted'
  // GraphQL gives each operation a result of its own under `data`, which may list its own errors.
  const results = isFields(answer.data) ? Object.values(answer.data).filter(isFields) : []
  const failed = results.filter(({ errors, userErrors, ok, success }) =>
    statesFailure({ errors, userErrors, ok, success }),
  )
  if (!statesFailure(answer) && failed.length === 0) return 'accepted'
  return failed.length < results.length && answer.success !== false ? 'partly' : 'errors'
}

/** `type` is the answer's content type. `body` is missing if it could not be read. */
export function outcomeOfBody(body: string | undefined, type: string, wasRedirected: boolean): OutcomeCode {
  if (body === undefined) return wasRedirected || /json|html|xml|x-component/.test(type) ? 'unread' : 'accepted'
  const json = parsed(body.replace(SCRIPT_GUARD, ''))
  if (json === undefined) {
    if (type.includes('json') && body.trim()) return 'unread'
    if (wasRedirected && PASSWORD_FIELD.test(body)) return 'sign_in'
    if (INVALID_FIELD.test(body)) return 'invalid_form'
    if (type.includes('xml') && XML_FAULT.test(body)) return 'errors'
    const rows = type.includes('x-component') ? [...body.matchAll(STREAMED_ROW)].map(([, row]) => parsed(row!)) : []
    return rows.some((row) => isFields(row) && statesFailure(row)) ? 'errors' : 'accepted'
  }
  const outcomes = new Set([json].flat().map(outcomeOfCall))
  return outcomes.size > 1 ? 'partly' : ([...outcomes][0] ?? 'accepted')
}
