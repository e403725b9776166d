// The signs of a sign-in that gives no password, as by an emailed link or code.
import { plainWords } from '../../../../shared/text/words.ts'
import type { Content } from '../../policy/messages/content.ts'
import { leafOf } from '../../policy/messages/fields.ts'
import { isSafeMethod } from '../../policy/messages/message.ts'

export interface Cookie {
  name: string
  value: string
  httpOnly?: boolean
}

/** A value in a page's address that may be a one-time key. */
interface Key {
  value: string
  /** The address says that it is one. Otherwise it may as well be a record's id. */
  isNamed: boolean
}

const COOKIE_DELAY_MS = 10_000
const TRACKING = /^(utm_\w+|\w*clid|[gw]braid|srsltid|_\w+|mc_\w+|mkt_tok|ref\w*|si|\w*sess\w*id|sid|state)$/i
const KEY_WORD = /\b(token|code|key|otp|ticket|magic|verify|confirm|activate|invite|auth|log ?in|sign ?in)\b/
const SIGNING_IN = /\b(log ?in|sign ?in)\b/
const TOKEN_FIELD = /^(access|id)_token$/
const CODE_FIELD = /^(pin|token|(\w*(verif|login|sign|auth|one_?time|sms|mail|pass|confirm|secur)\w*)?code)$/i
const ACCOUNT_COOKIE = /auth(?!or)|logged_?in|remember|(access|refresh|id)[_-]?token|jwt|identity/i
const OTHER_COOKIE = /[cx]srf|forgery|state|nonce|verifier|callback|anon|guest|^(__cf|cf_|_ga|aws|ak_|bm_)/i

/** A title in an address has short words between its hyphens. */
const isOpaque = (text: string): boolean =>
  text.length >= 16 && /\d/.test(text) && /[a-z]/i.test(text) && /[a-z\d]{12}/i.test(text) && !/[\s:]/.test(text)

const pairsIn = (url: URL): [string, string][] => [...url.searchParams, ...new URLSearchParams(url.hash.slice(1))]

function keysIn(url: URL): Key[] {
  const named = [...pairsIn(url), ...url.pathname.split('/').map((step) => ['', step] as const)]
  return named
    .filter(([name, value]) => isOpaque(value) && !TRACKING.test(name))
    .map(([name, value]) => ({ value, isNamed: KEY_WORD.test(plainWords(`${url.pathname} ${name}`)) }))
}

const mayHoldSession = ({ name, value }: Cookie): boolean => value.length >= 16 && !OTHER_COOKIE.test(name)

export const namesAccount = (cookie: Cookie): boolean => mayHoldSession(cookie) && ACCOUNT_COOKIE.test(cookie.name)

/**
 * Follows what the user's tabs send to one site. Most sites give every visitor a session, so a cookie says little by
 * itself. It takes a one-time key that is spent, and a cookie that scripts cannot read at about the same time.
 */
export class SignInSigns {
  private keys: Key[] = []
  private spentAt = -Infinity
  private cookieAt = -Infinity

  /** Each of these methods says whether the user has now signed in. */
  noteMessage(content: Content, now: number): boolean {
    const { message, url, fields } = content
    const isPost = !isSafeMethod(message)
    const holds = ({ value }: Key): boolean => message.url.includes(value) || fields.some(([, each]) => each === value)
    const givesKey = isPost
      ? this.keys.some((key) => key.isNamed && holds(key)) ||
        fields.some(
          ([name, value]) => CODE_FIELD.test(leafOf(name)) && /^[A-Z\d-]{4,10}$/.test(value) && /\d/.test(value),
        )
      : message.isRedirect === true && this.keys.some((key) => !holds(key))
    if (givesKey) this.spentAt = now
    if (message.channel === 'page' && !isPost) this.keys = keysIn(url)
    // Some pages keep their token in storage, and get no cookie.
    const getsToken =
      message.channel === 'page' && pairsIn(url).some(([name, value]) => TOKEN_FIELD.test(name) && isOpaque(value))
    return getsToken || (givesKey && isPost && SIGNING_IN.test(plainWords(url.pathname))) || this.agree
  }

  noteCookie(cookie: Cookie, now: number): boolean {
    if (cookie.httpOnly && mayHoldSession(cookie)) this.cookieAt = now
    return this.agree
  }

  private get agree(): boolean {
    return Math.abs(this.spentAt - this.cookieAt) < COOKIE_DELAY_MS
  }
}
