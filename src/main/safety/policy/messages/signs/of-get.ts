import { plainWords } from '../../../../../shared/text/words.ts'
import { contentOf, isId, type Content } from '../content.ts'
import { DIALOG_VERB, FORM_VERB, INSTANT_VERB, isAntiForgery, wordsOfName } from '../names.ts'
import { change, changes, namesOf, readingSign, riskIn, type Sign } from './sign.ts'

const PAGE_PART = /\.(m?js|css|wasm|svg|png|woff2?)$/i
const SIGN_OUT = /^(log|sign)[ _-]?(out|off)\b/i

export function namesAction({ url, fields, operations, lastStep }: Content): boolean {
  const hasObject = url.search !== '' || url.pathname.split('/').some((step) => step !== '' && isId(step))
  const step = wordsOfName(lastStep)
  const isBareVerb = step.length === 1 || lastStep.includes('.')
  return (
    operations.map(wordsOfName).some(([verb]) => changes(verb!) && !DIALOG_VERB.test(verb!)) ||
    fields.some(([name, value]) => INSTANT_VERB.test(name) && value !== '') ||
    (hasObject && isBareVerb && INSTANT_VERB.test(step[0]!))
  )
}

/** Whether a plain GET says for itself that it fetches a file, a form or something to read. */
export function onlyFetches(content: Content): boolean {
  const opensForm = namesOf(content).some((name) => /^(edit|compose|new)$/.test(wordsOfName(name)[0]!))
  return PAGE_PART.test(content.url.pathname) || readingSign(content) !== undefined || opensForm
}

/** A GET is a read, unless it carries an anti-forgery token or names an action. */
export function signOfGet(content: Content): Sign {
  const { message, url, fields, operations, lastStep } = content
  const verbs = operations.map((name) => wordsOfName(name))
  const words = plainWords([lastStep, ...operations, ...url.searchParams.keys()].join(' '))
  if (namesAction(content)) return change(riskIn(words.replace(/\btrash\b/, 'delete')))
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
