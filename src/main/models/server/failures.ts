// Reads the providers' errors. Few have codes for these cases, so this goes by their wording.
import { CHATGPT } from '../../../shared/model.ts'
import { clip, count, messageOf, squash } from '../../../shared/text/strings.ts'
import { ContextOverflow } from '../model.ts'
import { type Endpoint, isService } from './endpoint.ts'
import { ServerFailure } from './server-failure.ts'

const MAX_QUOTE_CHARACTERS = 300
const OUT_OF_CREDIT = 'says that the account is out of credit. Add some there, and try again.'

/**
 * Parts of a request that a server may refuse, and that Errand can do without. `anyOrder` is a user's message that
 * follows no reply, and `unreasonedCalls` are earlier calls that came with no reasoning. `streamUsage` is the
 * option that asks for token counts in a stream.
 */
export type Feature =
  | 'pictures'
  | 'tools'
  | 'schema'
  | 'reasoning'
  | 'anyOrder'
  | 'unreasonedCalls'
  | 'stream'
  | 'streamUsage'
  | 'largePictures'

const REFUSALS: [Feature, RegExp][] = [
  [
    'stream',
    /(not|n't|un) ?(support|use|allow)\w*.{0,40}\bstream(ing)?\b|\bstream(ing)?\b.{0,40}(not |un)(yet )?(supported|allowed|implemented)|verified to stream/i,
  ],
  ['largePictures', /\bimages?\b.{0,40}(exceeds? .{0,20}(max|limit|size)|too (large|big))/i],
  ['anyOrder', /roles must alternate|unexpected role .user. after role/i],
  [
    'unreasonedCalls',
    /missing a thought.signature|reasoning_content.{0,40}(is missing|must be passed back)|must start with a thinking block/i,
  ],
  [
    'pictures',
    /(not|n't) support\w* (image|vision|multi-?modal)|\b(images?|image_url|vision)\b.{0,40}(not |only |un)supported|support image input|not a multi-?modal|unknown variant .image_url/i,
  ],
  [
    'tools',
    /(not|n't) support (tool|function)|tools param requires --jinja|--enable-auto-tool-choice|no endpoints found that support tool/i,
  ],
  [
    'tools',
    /\b(tools?|tool (use|calling)|function calling)['"`]? (is |are )?(not supported|unsupported|not enabled)|unsupported param(eter)?: ['"`]?tools/i,
  ],
  ['schema', /response_format|json_schema|structured outputs?/i],
  [
    'reasoning',
    /signature.{0,40}thinking|thinking.{0,60}(signature|modified)|thought.signature|encrypted.content|reasoning_content/i,
  ],
]

const OVERFLOW =
  /prompt is too long|context.length.exceeded|exceeds? (the )?(available |model's |maximum )?context|maximum (context|prompt) length|input token count.*exceeds|context (overflows|length of only)|n_keep.*n_ctx|reduce the length of the messages|output tokens must be reduced/i

/** An account's tokens a minute (TPM) bound a request as the context does. */
const STATED_CONTEXT =
  /(?:"n_ctx": ?|n_ctx: |> |maximum context length is |context length of only |tokens allowed \(|\(TPM\): Limit )(\d{4,})/

/** These come as HTTP 429 too, but no wait ends them. A spending limit's body can also say `insufficient_quota`. */
const SPENT: [RegExp, string][] = [
  [
    /subscription_sharing_usage_limit_exceeded/,
    `says that your plan's allowance, or the share of it that Errand may use, is used up. See when it returns at ${CHATGPT.usagePage}, or choose another model.`,
  ],
  [
    /subscription_sharing_user_not_eligible/,
    'says that this account has no plan that Errand can use. It may have expired, or its workspace may not allow this. Renew Plus or Pro, or choose another model.',
  ],
  [
    /(spend|usage)_limit_(reached|exceeded)|reached your specified (workspace )?API usage limits/,
    'says that the account has reached its spending limit. Raise it there, or choose another model.',
  ],
  [
    /"quotaId": ?"\w*PerDay/,
    "says that today's quota for this model is used up. Try again tomorrow, or choose another model.",
  ],
  [/insufficient_quota|credit_balance_exhausted|credit balance is too low/, OUT_OF_CREDIT],
]

export function lacks({ trouble, message, status, body }: ServerFailure): Feature | undefined {
  if ((trouble !== 'refused' && trouble !== 'failed') || status === 429) return undefined
  const named = REFUSALS.find(([, wording]) => wording.test(message))?.[0]
  // A server that checks its fields names this one in a list, not in a message.
  return named ?? (/stream_options/.test(body) ? 'streamUsage' : undefined)
}

export function isOverflow({ status, body }: ServerFailure): boolean {
  return status === 413 || OVERFLOW.test(body)
}

/** The length of the context, where an overflow's error gives it. */
export function statedContext({ message, body }: ServerFailure): number | undefined {
  const stated = STATED_CONTEXT.exec(`${message} ${body}`)
  return stated ? Number(stated[1]) : undefined
}

/** What the account has used up, if that is the trouble. */
export function describeSpent({ status, body }: ServerFailure): string | undefined {
  return status === 402 ? OUT_OF_CREDIT : SPENT.find(([wording]) => wording.test(body))?.[1]
}

/** How long the server asked to be left alone. Google says so in the body. */
export function askedWaitMs({ headers, body }: ServerFailure): number | undefined {
  const after = headers?.get('retry-after') ?? /"retryDelay": ?"([\d.]+)s"/.exec(body)?.[1] ?? ''
  const fromAfter = /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now()
  const wait = [Number.parseFloat(headers?.get('retry-after-ms') ?? ''), fromAfter].find(Number.isFinite)
  return wait === undefined ? undefined : Math.max(0, wait)
}

/** An error that says what went wrong, and what the user can do about it. `name` is the model that was asked for. */
export function explainFailure(error: unknown, endpoint: Endpoint, name?: string): Error {
  if (!(error instanceof ServerFailure)) return new Error(messageOf(error))
  const isServersWords = ['refused', 'failed', 'unreadable'].includes(error.trouble)
  const quote = isServersWords && error.message ? ` It said: ${clip(squash(error.message), MAX_QUOTE_CHARACTERS)}` : ''
  if (isOverflow(error)) {
    return new ContextOverflow(
      `${endpoint.title} found the prompt too long for the model's context. Split the task, or choose a model with a longer context.${quote}`,
    )
  }
  return new Error(`${endpoint.title} ${describe(error, endpoint, name)}${quote}`)
}

function describe(failure: ServerFailure, endpoint: Endpoint, name: string | undefined): string {
  const checkAddress =
    endpoint.kind === 'server' ? 'Check the address, which usually ends in /v1.' : 'Check the address.'
  switch (failure.trouble) {
    case 'unreachable': {
      const advice = isService(endpoint)
        ? 'your internet connection'
        : 'that it is running and that the address is right'
      return `cannot be reached (${failure.message}). Check ${advice}.`
    }
    case 'redirected':
      return `sent the request on to another address, where Errand does not follow. ${checkAddress}`
    case 'silent':
      return 'did not answer in time. Try again, or choose a faster model.'
    case 'stalled':
      return 'fell silent in the middle of its answer, so none of that answer was used. Try again.'
    case 'broken':
      return 'broke off its answer, so none of that answer was used. Try again.'
    case 'failed':
      return describeSpent(failure) ?? 'failed in the middle of its answer, so none of that answer was used. Try again.'
    case 'unreadable':
      return `answered with something other than ${name === undefined ? 'a list of models' : 'a model’s reply'}. ${checkAddress}`
    case 'refused':
      return describeRefusal(failure, endpoint, name)
  }
}

function describeRefusal(failure: ServerFailure, endpoint: Endpoint, name: string | undefined): string {
  const { status, body } = failure
  const spent = describeSpent(failure)
  if (spent) return spent
  if (endpoint.accessToken && (status === 401 || status === 403))
    return 'does not accept your sign-in for this request. Sign out and in again in Settings, or choose another model.'
  if (status === 401 && /signin_url/.test(body)) return 'needs you to sign in for this model. Run "ollama signin".'
  if (status === 401 || /API_KEY_INVALID/.test(body)) {
    return `${endpoint.apiKey ? 'refused the API key' : 'needs an API key'}. ${endpoint.keyAdvice}`
  }
  if (status === 403)
    return `does not allow this request${endpoint.apiKey ? ' with this API key' : ''}. ${endpoint.keyAdvice}`
  if (status === 429) {
    const minutes = Math.ceil((askedWaitMs(failure) ?? 0) / 60_000)
    return `has reached a rate limit or quota. Wait ${minutes > 1 ? count(minutes, 'minute') : 'a little'} and try again.`
  }
  if (status === 404 || status === 405) return describeMissing(endpoint, name)
  return status >= 500 ? `failed (HTTP ${status}). Try again.` : `refused the request (HTTP ${status}).`
}

function describeMissing({ kind }: Endpoint, name: string | undefined): string {
  if (name === undefined) return 'has no list of models. Check the address, or type the name of a model.'
  const missing = name ? `has no model called "${name}"` : 'needs a model name'
  if (kind === 'server') return `${missing}, or its path is wrong. Check the name, and that the address ends in /v1.`
  return `${missing}. ${kind === 'ollama' ? 'Download it in Ollama, or choose' : 'Choose'} another in Settings.`
}
