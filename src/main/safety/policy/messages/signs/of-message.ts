import type { Commit } from '../../../../../shared/lang/language.ts'
import { plainWords } from '../../../../../shared/text/words.ts'
import { commitOfMessage } from '../../commands.ts'
import { wordsOfMessage, type Content } from '../content.ts'
import { isSafeMethod } from '../message.ts'
import { FORM_VERB, INSTANT_VERB, isPlumbing, isViewField, wordsOfName } from '../names.ts'
import { isBotCheck } from '../services.ts'
import { givesCredential, isSignIn, type Typed } from '../sign-in.ts'
import { signOfGet } from './of-get.ts'
import { change, changes, namesOf, readingSign, riskIn, type Sign } from './sign.ts'

const UPKEEP =
  /\b(mark(ed)? (as )?(read|seen)|\d+ read|seen|(save|set|update) (view |ui )?prefs?|(closed|hidden|collapsed) \w+|analytics|telemetry|metrics|collect|beacon|rum|vitals|csp report|impressions?|log ?out|sign ?out|(token|session) refresh|refresh token|keep alive)$/
const READ_MARK = /\b(mark (all )?(as )?(un)?(read|seen)|read all)$/
const MAYBE_UPKEEP =
  /\b(consent|cookies?|gdpr|auto ?save|drafts?|(un)?lock|presence|typing|log ?in|sign ?in|(cart|basket|bag) add|add to (cart|basket|bag))$/
// In a path these are most often things, as in "payments/search" and "posts/list".
const ALSO_NOUNS = /\b(posts?|purchase|transfer|refund|archive|trash)\b/g
const WRITING_SQL = /^\s*(insert into|update \S+ set|delete from|drop|alter|truncate)\b/i

/** What a message commits whatever it is called. */
function evidentRisk({ message, fields, lastStep }: Content): Commit | undefined {
  const filled = fields.filter(([, value]) => value !== '').map(([name]) => name)
  if (filled.some((name) => /card.?(number|no\b)|cvc|cvv/i.test(name))) return 'pay'
  const passwords = filled.filter((name) => /passw|pwd/i.test(name))
  if (passwords.length > 1 || passwords.some((name) => /new/i.test(name))) return 'grant'
  if (message.method !== 'DELETE') return undefined
  return /^drafts?$/.test(lastStep) ? 'submit' : 'delete'
}

function asksForAView({ fields, operations, url }: Content): boolean {
  if (operations.some((name) => /^(Page|Sort)\$/.test(name))) return true
  const names = fields.map(([name]) => name).filter((name) => !isPlumbing(name))
  const isDataTable = names.includes('draw') && names.includes('start')
  const isBareList = names.length === 0 && url.pathname.endsWith('/list')
  const isSearch = names.length > 0 && /\/search\/[^/]+$/.test(url.pathname) && operations.length === 0
  return isBareList || isSearch || isDataTable || (names.length > 0 && names.every(isViewField))
}

/** The operation speaks for a message that has one, since its path is then the same for all. */
function isNamed(content: Content, pattern: RegExp): boolean {
  const names =
    content.operations.length > 0
      ? namesOf(content).map(plainWords)
      : [wordsOfMessage(content).replace(/( \S*\d\S*)+$/, '')]
  return names.length > 0 && names.every((name) => pattern.test(name))
}

/** If it is a change, it changes who may do what. Pages also read under such names, so it is no sign of one. */
export const namesAccess = (content: Content): boolean => isNamed(content, /\b(access (mode|level)|role|permissions?)$/)

/** A field must say so too, since a user names a record and a programmer its fields. A pull request may be a public draft. */
function keepsDraft({ message, fields, lastStep }: Content, risk: Commit | undefined): boolean {
  if (risk === 'send' && message.method === 'POST')
    return fields.some(([name, value]) => /^_*(is_?|as_?)?draft$/i.test(name) && /^(1|true)$/.test(value))
  const hasDraftField = fields.some(([name, value]) => /(^|\.)draft\./i.test(name) && value !== '')
  return !risk && message.method === 'PUT' && /^draft\b/i.test(lastStep) && hasDraftField
}

/** The mark may stand in a field, as in `action=mark&flag=unread`. */
function marksAsRead(content: Content, risk: Commit | undefined): boolean {
  if (risk && risk !== 'submit') return false
  const hasMark = content.fields.some(([, value]) => /^(un)?(read|seen)$/i.test(value))
  return isNamed(content, READ_MARK) || (hasMark && isNamed(content, /(^| )mark$/))
}

/** What no name of a read can outweigh. */
function speaksAgainstRead(content: Content, typed: Typed): boolean {
  const { message, fields, operations, url } = content
  const isRequest = message.channel !== 'socket'
  const isNamedByPath = operations.length === 0
  const namesRecord = isRequest && isNamedByPath && /\/\d+\/?$/.test(url.pathname) && !readingSign(content)
  const holdsCommand = fields.some(
    ([name, value]) => WRITING_SQL.test(value) || (changes(value) && !name.includes('.') && !isViewField(name)),
  )
  return (
    namesRecord ||
    holdsCommand ||
    (isRequest && message.method !== 'POST') ||
    givesCredential(content, typed.passwords) ||
    (isNamedByPath && commitOfMessage(wordsOfMessage(content).replace(ALSO_NOUNS, '')) !== undefined) ||
    namesOf(content)
      .flatMap(wordsOfName)
      .some((word) => INSTANT_VERB.test(word))
  )
}

/** `risk` is what the words of its whole path and its operations suggest. */
function signOfNames(content: Content, risk: Commit | undefined): Sign {
  const names = namesOf(content)
  const verbs = names.map(wordsOfName)
  if (verbs.some(([first]) => changes(first!) || FORM_VERB.test(first!))) return change(risk)
  if (!risk && asksForAView(content)) return { says: 'named_read' }
  const reads = readingSign(content)
  if (reads) return reads
  const endsInChange = verbs.some((each) => /^(mutation|update|create)$/.test(each.at(-1)!))
  const named = content.operations.length > 0 || risk === 'submit' ? riskIn(plainWords(names.join(' '))) : risk
  return endsInChange || named ? change(risk) : { says: 'nothing' }
}

export function signOf(content: Content, typed: Typed): Sign {
  const { message, fields, documents, url } = content
  const mutates = documents.some((text) => /\bmutation\b/.test(text))
  if (isSafeMethod(message) && !mutates) return signOfGet(content)
  if (content.frame?.meaning === 'changes_nothing' || isBotCheck(url)) return { says: 'proven_read' }
  if (content.frame?.meaning) return content.frame.meaning === 'runs' ? change('run') : { says: 'maybe_upkeep' }
  const evident = evidentRisk(content)
  if (evident) return change(evident)
  if (documents.length > 0 && !mutates && !message.digest) return { says: 'proven_read' }

  const words = wordsOfMessage(content)
  const risk = riskIn(words)
  if (keepsDraft(content, risk) || marksAsRead(content, risk)) return { says: 'upkeep', isOutright: true }
  const isMild = !risk || risk === 'submit' || isNamed(content, /\block$/)
  if (isMild && isNamed(content, UPKEEP)) return { says: 'upkeep' }
  if (!risk && fields.some(([name, value]) => name === 'grant_type' && value === 'refresh_token'))
    return { says: 'proven_read' }
  if (!risk && isSignIn(content, typed)) return { says: 'sign_in' }
  if (isMild && isNamed(content, MAYBE_UPKEEP)) return { says: 'maybe_upkeep' }
  return mutates || speaksAgainstRead(content, typed) ? change(risk) : signOfNames(content, risk)
}
