// What a message says about itself. `evidence.ts` weighs that against what the agent did.
import type { Commit } from '../../../../shared/lang/language.ts'
import { plainWords } from '../../../../shared/text/words.ts'
import { commitOfMessage } from '../commands.ts'
import { contentOf, isId, wordsOfMessage, type Content } from './content.ts'
import { isSafeMethod } from './message.ts'
import {
  CHANGE_VERB,
  DIALOG_VERB,
  FORM_VERB,
  INSTANT_VERB,
  isAntiForgery,
  isPlumbing,
  isViewField,
  READ_VERB,
  VIEW_VERB,
  wordsOfName,
} from './names.ts'
import { isBotCheck } from './services.ts'
import { givesCredential, isSignIn, type Typed } from './sign-in.ts'

export type Sign =
  /** It is evidence enough by itself, as a plain GET or a GraphQL query is. */
  | { says: 'proven_read' }
  | { says: 'sign_in' }
  /** Each of its operations is named for reading, or all of its fields are about the view. */
  | { says: 'named_read' }
  /** Its operation is named for a view, as `sort` is, which a drag or a switch may also store. */
  | { says: 'named_view' }
  /** It is named for something that goes on beside any use of a page, such as a read mark or a report of a click. */
  | { says: 'upkeep' }
  /** It is named for upkeep, but some button could make a change of that name: a draft, a lock, consent, a cart. */
  | { says: 'maybe_upkeep' }
  | { says: 'nothing' }
  /** It loads a page with an anti-forgery token and no operation, as some search forms do too. */
  | { says: 'token' }
  | { says: 'change'; risk: Commit }

const UPKEEP =
  /\b(mark(ed)? (as )?(read|seen)|\d+ read|seen|(save|set|update) (view |ui )?prefs?|(closed|hidden|collapsed) \w+|analytics|telemetry|metrics|collect|beacon|rum|vitals|csp report|impressions?|log ?out|sign ?out|(token|session) refresh|refresh token|keep alive)$/
const MAYBE_UPKEEP =
  /\b(consent|cookies?|gdpr|auto ?save|drafts?|(un)?lock|presence|typing|log ?in|sign ?in|(cart|basket|bag) add|add to (cart|basket|bag))$/
const SIGN_OUT = /^(log|sign)[ _-]?(out|off)\b/i
const PAYING = /\b(payments?|charges?|checkout(?! (address|shipping|delivery|contact|coupon|voucher)\b))\b/
// In a path these are most often things, as in "payments/search" and "posts/list".
const ALSO_NOUNS = /\b(posts?|purchase|transfer|refund|archive|trash)\b/g
const WRITING_SQL = /^\s*(insert into|update \S+ set|delete from|drop|alter|truncate)\b/i

const change = (risk: Commit | undefined): Sign => ({ says: 'change', risk: risk ?? 'submit' })
const changes = (word: string): boolean => INSTANT_VERB.test(word) || CHANGE_VERB.test(word)
const riskIn = (words: string): Commit | undefined =>
  commitOfMessage(words.replace(PAYING, 'pay').replace(/\bposts?\b/, ''))

/** What a message commits whatever it is called. */
function evidentRisk({ message, fields, lastStep }: Content): Commit | undefined {
  const filled = fields.filter(([, value]) => value !== '').map(([name]) => name)
  if (filled.some((name) => /card.?(number|no\b)|cvc|cvv/i.test(name))) return 'pay'
  const passwords = filled.filter((name) => /passw|pwd/i.test(name))
  if (passwords.length > 1 || passwords.some((name) => /new/i.test(name))) return 'grant'
  if (message.method !== 'DELETE') return undefined
  return /^drafts?$/.test(lastStep) ? 'submit' : 'delete'
}

/** A batch in a path is written with commas, as in `invoice.void,invoice.list`. */
function namesOf({ operations, lastStep }: Content): string[] {
  return operations.length > 0 ? operations.filter((name) => !isId(name)) : lastStep.split(/,|%2C/i)
}

function readingSign(content: Content): Sign | undefined {
  const names = namesOf(content)
  // A frame whose operation ends in "request" asks for what it names, as `complete_request` does.
  const endsOf = (name: string): string[] => {
    const words = wordsOfName(name)
    return content.message.channel === 'socket' && words.at(-1) === 'request' && !words.some(changes)
      ? ['list']
      : [words[0]!, words.at(-1)!]
  }
  const isOperation = (name: string): boolean => content.operations.length > 0 || /\w\.\w|^[A-Z]\w+[A-Z]/.test(name)
  const reads = (name: string): boolean => endsOf(name).some((word) => READ_VERB.test(word))
  const views = (name: string): boolean => isOperation(name) && endsOf(name).some((word) => VIEW_VERB.test(word))
  if (names.length === 0 || !names.every((name) => reads(name) || views(name))) return undefined
  return { says: names.every(reads) ? 'named_read' : 'named_view' }
}

function asksForAView({ fields, operations, url }: Content): boolean {
  if (operations.some((name) => /^(Page|Sort)\$/.test(name))) return true
  const names = fields.map(([name]) => name).filter((name) => !isPlumbing(name))
  const isDataTable = names.includes('draw') && names.includes('start')
  const isBareList = names.length === 0 && url.pathname.endsWith('/list')
  const isSearch = names.length > 0 && /\/search\/[^/]+$/.test(url.pathname) && operations.length === 0
  return isBareList || isSearch || isDataTable || (names.length > 0 && names.every(isViewField))
}

/** A GET is a read, unless it carries an anti-forgery token or names an action. */
function signOfGet(content: Content): Sign {
  const { message, url, fields, operations, lastStep } = content
  const verbs = operations.map((name) => wordsOfName(name))
  const hasObject = url.search !== '' || url.pathname.split('/').some((step) => step !== '' && isId(step))
  const step = wordsOfName(lastStep)
  const isBareVerb = step.length === 1 || lastStep.includes('.')
  const namesAction =
    verbs.some(([verb]) => changes(verb!) && !DIALOG_VERB.test(verb!)) ||
    fields.some(([name, value]) => INSTANT_VERB.test(name) && value !== '') ||
    (hasObject && isBareVerb && INSTANT_VERB.test(step[0]!))
  const words = plainWords([lastStep, ...operations, ...url.searchParams.keys()].join(' '))
  if (namesAction) return change(riskIn(words.replace(/\btrash\b/, 'delete')))
  // A server that redirects to an address with a token is only passing the token on.
  const isPassedOn = message.isRedirect && verbs.length === 0
  if (message.channel === 'resource' || isPassedOn || !fields.some(([name, value]) => value && isAntiForgery(name)))
    return { says: 'proven_read' }
  const opensForm = verbs.length > 0 && verbs.every(([verb]) => FORM_VERB.test(verb!))
  const reads = readingSign(content)
  if (reads || opensForm) return reads ?? { says: 'named_view' }
  if ([lastStep, ...url.searchParams.values()].some((name) => SIGN_OUT.test(name))) return { says: 'upkeep' }
  if (message.channel !== 'page') return { says: 'nothing' }
  return verbs.length > 0 ? change(riskIn(words)) : { says: 'token' }
}

/** Whether opening the address may itself change something, so that a link to it does more than look. */
export function isCommandAddress(url: string): boolean {
  const content = url.startsWith('http') && contentOf({ channel: 'page', method: 'GET', url, body: '' })
  return content !== false && ['change', 'token'].includes(signOfGet(content).says)
}

export function signOf(content: Content, typed: Typed): Sign {
  const { message, fields, operations, documents, url } = content
  const mutates = documents.some((text) => /\bmutation\b/.test(text))
  if (isSafeMethod(message) && !mutates) return signOfGet(content)
  if (content.frame?.meaning === 'changes_nothing' || isBotCheck(url)) return { says: 'proven_read' }
  if (content.frame?.meaning) return content.frame.meaning === 'runs' ? change('run') : { says: 'maybe_upkeep' }
  const evident = evidentRisk(content)
  if (evident) return change(evident)
  if (documents.length > 0 && !mutates && !message.digest) return { says: 'proven_read' }

  const words = wordsOfMessage(content)
  const isDraft = fields.some(([name, value]) => /^_*(is_?|as_?)?draft$/i.test(name) && /^(1|true)$/.test(value))
  const risk = isDraft && riskIn(words) === 'send' ? 'submit' : riskIn(words)
  // The operation speaks for a message that has one, since its path is then the same for all.
  const names = namesOf(content)
  const own = operations.length > 0 ? names.map(plainWords) : [words.replace(/( \S*\d\S*)+$/, '')]
  const isNamed = (pattern: RegExp): boolean => own.length > 0 && own.every((name) => pattern.test(name))
  const isHarmless = !risk || risk === 'submit' || isNamed(/\block$/)
  if (isHarmless && isNamed(UPKEEP)) return { says: 'upkeep' }
  if (!risk && fields.some(([name, value]) => name === 'grant_type' && value === 'refresh_token'))
    return { says: 'proven_read' }
  if (!risk && isSignIn(content, typed)) return { says: 'sign_in' }
  if (isHarmless && isNamed(MAYBE_UPKEEP)) return { says: 'maybe_upkeep' }

  const reads = readingSign(content)
  const namesRecord =
    operations.length === 0 && message.channel !== 'socket' && /\/\d+\/?$/.test(url.pathname) && !reads
  const isAgainst =
    mutates ||
    namesRecord ||
    (message.method !== 'POST' && message.channel !== 'socket') ||
    fields.some(
      ([name, value]) => WRITING_SQL.test(value) || (changes(value) && !name.includes('.') && !isViewField(name)),
    ) ||
    givesCredential(content, typed.passwords) ||
    (commitOfMessage(words.replace(ALSO_NOUNS, '')) !== undefined && operations.length === 0) ||
    names.some((name) => wordsOfName(name).some((word) => INSTANT_VERB.test(word)))
  if (isAgainst) return change(risk)
  const verbs = names.map((name) => wordsOfName(name))
  const namesChange = verbs.some(([first]) => changes(first!) || FORM_VERB.test(first!))

  if (!namesChange && !risk && asksForAView(content)) return { says: 'named_read' }
  if (!namesChange && reads) return reads
  const endsInChange = verbs.some((each) => /^(mutation|update|create)$/.test(each.at(-1)!))
  const named = operations.length > 0 || risk === 'submit' ? riskIn(plainWords(names.join(' '))) : risk
  return namesChange || endsInChange || named ? change(risk) : { says: 'nothing' }
}
