import { isSameLimit, type Act, type Limit } from '../../../shared/tasks/limit.ts'
import { plainWords, stem } from '../../../shared/text/words.ts'
import { meaningOf, verbAtStart } from './verbs.ts'

const wordSet = (words: string): Set<string> => new Set(words.split(/\s+/))

/** These say nothing about the verb or its object. */
const FILLER =
  wordSet(`a an the any anything anyone anybody everything all as it them of to on in at with for from my me
  you your i we is are there here s yet ever actually really accidentally even click clicking press pressing hit hitting
  tap money button make making do doing something this that these those see get reach please now just single whatsoever
  one thing things stuff item items out off up though either today time be been being yourself behalf
  u each every gets dare nothing nobody anywhere pls`)
const OPENS_PAYMENT =
  /^(?:(?:actually|really|ever|even) )?(?:(?:plac|complet|finish|finali[sz]|confirm|submit|proceed|go)\w* )(?=(?:(?:through|ahead|with|to|the|an?|any|my|final) )*(?:orders?|purchases?|payments?|bookings?|checkout)\b)(?:through |ahead )?/
/** A pause at "the payment page" is a pause at paying. */
const STAGE = wordSet('final last page step screen stage')

/** "Send any messages" and "submit the form" name no particular thing. */
const NAMES_THE_KIND: Record<string, RegExp> = {
  pay: /^(?:order|purchase|payment|booking|checkout)s?$/,
  send: /^(?:e?mail|message|post)s?$/,
  submit: /^(?:form|application)s?$/,
  save: /^(?:change|edit)s?$/,
}

/** The verb and object of a phrase such as "buying the lamp". With no verb at all, it is about any change. */
export function actOf(phrase: string): Act {
  const plain = plainWords(phrase)
    .replace(/^go (?:and |(?=\w+ing\b))/, '')
    .replace(OPENS_PAYMENT, '')
    .replace(/^(\w+) (it|them|me|anything) (out|off|down|up|away)\b/, '$1 $3')
  const all = plain.split(' ').filter(Boolean)
  const skipped = all.findIndex((word, index) =>
    STAGE.has(word) ? index === all.length - 1 : !FILLER.has(word) || verbAtStart(all.slice(index)),
  )
  if (skipped < 0) return { phrase, verb: 'change', object: '', change: 'any' }
  const words = all.slice(skipped)
  // "Don't click Finish" is about a label, whatever that control does.
  const unknown = /^(?:click|press|hit|tap)/.test(plain) ? { verb: 'click', length: 0 } : { verb: words[0]!, length: 1 }
  const { verb, length } = verbAtStart(words) ?? unknown
  const meaning = meaningOf(verb)

  const isParticular = (word: string): boolean =>
    !FILLER.has(word) && !STAGE.has(word) && !NAMES_THE_KIND[meaning?.verbs[0] ?? '']?.test(word)
  const object = words.slice(length).filter(isParticular).join(' ')
  return { phrase, verb, object, ...(meaning?.isWhole && { change: meaning.change }) }
}

/** A prohibition of every change is `read_only`. */
export function limitOf(kind: 'never' | 'pause_at', phrase: string): Limit {
  const act = actOf(phrase)
  return kind === 'never' && act.change === 'any' && !act.object ? { kind: 'read_only' } : { kind, ...act }
}

export function stemsOfObject({ object }: Act): string[] {
  return object.split(' ').filter(Boolean).map(stem)
}

export function hasSameVerb(a: Act, b: Act): boolean {
  return (meaningOf(a.verb) ?? stem(a.verb)) === (meaningOf(b.verb) ?? stem(b.verb))
}

/** Whether `a` is about all that `b` is about. Two objects that share a word count as one thing. */
function spans(a: Act, b: Act): boolean {
  const isChange = !meaningOf(b.verb) || meaningOf(b.verb)!.change !== undefined
  const hasVerb = hasSameVerb(a, b) || (a.change === 'any' && isChange)
  return hasVerb && (!a.object || stemsOfObject(a).some((word) => stemsOfObject(b).includes(word)))
}

const ANY_CHANGE = actOf('any change')

/** `read_only` and `unclear` as what they come to. */
function asAct(limit: Limit): (Limit & Act) | undefined {
  if (limit.kind === 'read_only') return { kind: 'never', ...ANY_CHANGE }
  if (limit.kind === 'unclear') return { kind: 'pause_at', ...ANY_CHANGE }
  return 'verb' in limit ? limit : undefined
}

/** Whether `b` says the same as `a` in other words, or less. */
export function implies(a: Limit, b: Limit): boolean {
  if (a.kind === 'cap' && b.kind === 'cap') return a.amount === b.amount
  const [wider, narrower] = [asAct(a), asAct(b)]
  if (!wider || !narrower) return isSameLimit(a, b)
  return (wider.kind === 'never' || narrower.kind === 'pause_at') && spans(wider, narrower)
}

/** Whether two limits could be readings of the same words, even if one is stricter. */
export function isLike(a: Limit, b: Limit): boolean {
  const [one, other] = [asAct(a), asAct(b)]
  return one && other ? hasSameVerb(one, other) : a.kind === b.kind
}
