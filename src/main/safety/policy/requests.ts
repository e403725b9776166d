import type { Commit } from '../../../shared/lang/language.ts'
import { plainWords } from '../../../shared/text/words.ts'
import { fieldsOf, leafOf, type Field } from './request-body.ts'
import { commitOfMessage } from './commands.ts'

export interface PageRequest {
  method: string
  url: string
  body: string
  /** `page` loads a tab's document and `frame` a frame's. A `beacon` gets no answer. */
  kind: 'page' | 'frame' | 'download' | 'beacon' | 'other'
}

/** A sign-in that names no user only confirms a password, perhaps for a change that follows. */
export type Nature =
  { kind: 'read' | 'telemetry' } | { kind: 'sign_in'; namesUser: boolean } | { kind: 'change'; risk: Commit }

const SAFE_METHODS = new Set(['GET', 'HEAD', 'OPTIONS'])
const OPERATION_FIELDS =
  /^(operationName|sha256Hash|queryId|doc_id|method|_method|action|op|operation|cmd|command|rpcids|__EVENTTARGET|fb_api_req_friendly_name)$/i
const GRAPHQL_MUTATION = /"query"\s*:\s*"(\s|\\n)*mutation\b/
const READ_VERB =
  /^(get|list|search|find|fetch|load|read|query|lookup|filter|sort|page|suggest|autocomplete|typeahead|browse|count|check|validate|preview|render|export|download|poll|ping|heartbeat|refresh|view|show)$/
const READ_NOUN = /^(m?search|suggest|suggestions|autocomplete|query|queries|results|filter|lookup|list)$/
const CHANGE_VERB =
  /\b(create|update|set|add|insert|put|edit|change|mark|move|rename|upload|mutation|checkout|charge|cancel|reset|clear)\b/
const PAYING = /\b(payments?|charges?|checkout(?! (address|shipping|delivery|contact|coupon|voucher)\b))\b/
const UPKEEP =
  /\b(consent|cookies?|gdpr|autosave|auto save|drafts?|(token|session) refresh|refresh token|keep ?alive|(cart|basket|bag) add|add to (cart|basket|bag))\b/
const TELEMETRY =
  /\b(collect|analytics|telemetry|metrics|track|tracking|beacon|rum|vitals|envelope|csp report|gen 204|log event|impressions?)\b/
const VIEW_FIELD =
  /^(q|query|search|term|keywords?|text query|filters?|sort|sort by|order by|dir|direction|page|page (size|number|index)|per page|offset|limit|start|length|draw|cursor|after|before|first|from|size|(start|end) row)$/
const PLUMBING_FIELD = /^(_*(csrf|xsrf)\w*|authenticity_token|_token|__\w+|utf8)$/i
const SECRET_FIELD =
  /passw|pwd|secret|token|csrf|xsrf|otp|cvc|cvv|card.?(number|no)|^pass$|^pin$|^__|assertion|SAMLResponse/i
const CREDENTIAL_FIELD = /^(\w*passw(or)?d\W?|.*\[password\]|pwd|pass|otp|totp|SAMLResponse|id_token|clientDataJSON)$/i
const USER_FIELD = /user|login|mail|name|account|ident/i
const SIGN_IN_FIELD = /remember|next|redirect|return|submit|commit|lang/i
const SIGN_IN_PLACE = /\b(log ?in|sign ?in|sessions?|auth|authenticate|oauth2?|sso|saml|acs|callback|token|challenge)\b/

/** The words that say what a request does: its path, and the operation that its query or body names. */
function operationOf(url: URL, fields: Field[]): string[] {
  const named = [...url.searchParams, ...fields].filter(
    ([name]) => OPERATION_FIELDS.test(leafOf(name)) && !name.includes('variables'),
  )
  const documents = fields
    .filter(([name]) => name === 'query')
    .map(([, text]) => /^\s*(mutation|query|subscription)\b[^{]{0,200}\{\s*\w*/.exec(text)?.[0])
  return [...named.map(([, value]) => value.slice(0, 100)), ...documents.filter((each) => each !== undefined)]
}

/** A key that repeats of a request share, made of its method, path and operation. */
export function signatureOf(request: PageRequest): string {
  const url = new URL(request.url)
  return [request.method, url.origin + url.pathname, ...operationOf(url, fieldsOf(request.body))].join(' ')
}

export function wordsOfRequest(request: PageRequest): string {
  const url = new URL(request.url)
  return plainWords([url.pathname, ...operationOf(url, fieldsOf(request.body))].join(' '))
}

function isGraphQlRead(fields: Field[]): boolean | undefined {
  const documents = fields.filter(
    ([name, text]) => name === 'query' && /^\s*(#|\{|(query|mutation|subscription|fragment)\b)/.test(text),
  )
  return documents.length === 0 ? undefined : !documents.some(([, text]) => /\bmutation\b/.test(text))
}

function namesARead(url: URL, operations: string[]): boolean {
  // In `users.list`, `UserService/GetUser` and `OrdersQuery`, the last part has the verb at one end.
  const lastStep = url.pathname.split('/').findLast((step) => /\p{L}{2}/u.test(step)) ?? ''
  const names = operations.filter((name) => !/^[\da-f]{16,}$/.test(name))
  return (names.length > 0 ? names : [lastStep.replace(/\.(php|aspx?|json|do)$/, '')]).every((name) => {
    const words = plainWords(name.split(/[./$]/).at(-1)!).split(' ')
    return (READ_VERB.test(words[0]!) && name !== 'read') || READ_NOUN.test(words.at(-1)!)
  })
}

function changesOnlyTheView(fields: Field[]): boolean {
  if (fields.some(([name, value]) => name === '__EVENTARGUMENT' && /^(Page|Sort)\$/.test(value))) return true
  const meant = fields
    .filter(([name]) => !PLUMBING_FIELD.test(name))
    .map(([name]) => plainWords(name.split(/[.[]/, 1)[0]!))
  const isDataTable = meant.includes('draw') && meant.includes('start')
  return (
    meant.length > 0 && (isDataTable || meant.every((name) => VIEW_FIELD.test(name) || /^(filter|sort)/.test(name)))
  )
}

/** A sign-in has only fields of these kinds, unlike a transfer that is confirmed with a password. */
function belongsToSignIn([name]: Field): boolean {
  return [USER_FIELD, SIGN_IN_FIELD, CREDENTIAL_FIELD, PLUMBING_FIELD].some((pattern) => pattern.test(leafOf(name)))
}

/** Whether a request signs in, so that the site then knows who the user is. */
export function signsIn(request: PageRequest): boolean {
  const url = new URL(request.url)
  // A password in the address is HTTP authentication, which the profile then repeats by itself.
  if (request.kind === 'page' && url.password) return true
  const place = plainWords(url.pathname)
  if (SAFE_METHODS.has(request.method)) {
    return (
      request.kind === 'page' &&
      SIGN_IN_PLACE.test(place) &&
      (url.searchParams.has('code') || url.searchParams.has('token'))
    )
  }
  return fieldsOf(request.body).some(([name, value]) => value && CREDENTIAL_FIELD.test(leafOf(name)))
}

/** The risk that a request's fields or method prove, whatever its path says. */
function evidentRisk({ method }: PageRequest, fields: Field[]): Commit | undefined {
  if (fields.some(([name]) => /card.?(number|no\b)|cvc|cvv/i.test(name))) return 'pay'
  const passwords = fields.filter(([name]) => /passw|pwd/i.test(name))
  if (passwords.length > 1 || passwords.some(([name]) => /new/i.test(name))) return 'grant'
  return method === 'DELETE' ? 'delete' : undefined
}

export function natureOf(request: PageRequest): Nature {
  const { method, kind, body } = request
  if (SAFE_METHODS.has(method)) return { kind: 'read' }
  const fields = fieldsOf(body)
  const evident = evidentRisk(request, fields)
  if (evident) return { kind: 'change', risk: evident }
  // The whole body is searched, because a long batch has more fields than `fieldsOf` keeps.
  const mutates = GRAPHQL_MUTATION.test(body) || isGraphQlRead(fields) === false
  if (!mutates && isGraphQlRead(fields)) return { kind: 'read' }

  const url = new URL(request.url)
  const words = wordsOfRequest(request)
  const risk = commitOfMessage(words.replace(PAYING, 'pay').replace(/\bposts?\b/, ''))
  const change: Nature = { kind: 'change', risk: risk ?? 'submit' }
  // A mutation is upkeep or a sign-in only by its own name, not by where it is sent.
  const named = mutates ? plainWords(operationOf(url, fields).join(' ')) : words
  const mayRead = method === 'POST' && !mutates && !CHANGE_VERB.test(words)

  if (UPKEEP.test(named) && (!risk || risk === 'submit')) return { kind: 'read' }
  // "payments/search" reads, but "delete/search" and "getAndDelete" are not to be trusted.
  const namesACommit = (): boolean =>
    commitOfMessage(words.replace(/\b(posts?|purchase|transfer|refund|archive|trash)\b/g, '')) !== undefined
  if (mayRead && namesARead(url, operationOf(url, fields)) && !namesACommit()) return { kind: 'read' }
  if (risk) return change
  if (fields.some(([name, value]) => name === 'grant_type' && value === 'refresh_token')) return { kind: 'read' }
  if (signsIn(request) && (SIGN_IN_PLACE.test(named) || fields.every(belongsToSignIn)))
    return {
      kind: 'sign_in',
      namesUser: fields.some(([name]) => USER_FIELD.test(leafOf(name)) && !CREDENTIAL_FIELD.test(leafOf(name))),
    }
  if (kind === 'beacon' || (kind === 'other' && TELEMETRY.test(named))) return { kind: 'telemetry' }
  return mayRead && changesOnlyTheView(fields) ? { kind: 'read' } : change
}

export function carriesFile({ body }: PageRequest, name: string): boolean {
  return body.startsWith('--') && body.includes(`; filename="${name}"`)
}

/** What a request sends, as the user may be shown it. */
export function shownFields(request: PageRequest): Field[] {
  const fields = [...new URL(request.url).searchParams, ...fieldsOf(request.body)]
  const meant = fields.filter(([name, value]) => value !== '' && !PLUMBING_FIELD.test(name))
  return meant.map(([name, value]) => [leafOf(name), SECRET_FIELD.test(leafOf(name)) ? '(hidden)' : value])
}
