import { Label } from '../../../../shared/lang/label.ts'
import type { Concept } from '../../../../shared/lang/language.ts'
import { foldedWords, singular } from '../../../../shared/text/words.ts'
import { commitOfLabel } from '../../../safety/policy/commands.ts'

/** Each line's words can stand for one another, and for none of another line's. */
const SYNONYMS = `
  delete remove erase trash, edit modify change amend, add new create, save store keep, send submit, export download,
  import upload, show view display see open reveal expand, hide collapse close dismiss, search find lookup, sort order,
  settings preferences options configuration, help support, home homepage, cart basket bag, buy purchase, next forward,
  previous prev back, continue proceed, cancel abort, start begin run, stop end halt, pause, play resume, refresh reload,
  copy duplicate, enable activate on, disable deactivate off, accept allow approve agree, reject decline deny refuse,
  phone telephone tel mobile, zip postcode postal, surname last family, first given forename, city town, company organisation organization,
  quantity qty, more, less fewer, up, down, in, out, yes, no, archive, restore, reply, print, share, billing, shipping delivery,
  csv, pdf, excel xlsx, json, today, yesterday, tomorrow, day daily, week weekly, month monthly, year yearly annual, from, to, min minimum, max maximum`
const GROUPS = new Map(
  SYNONYMS.split(',').flatMap((line) => foldedWords(line).map((word, _, [first]) => [word, first!] as const)),
)
const FILLERS = new Set('the a an your my our this now please here click me it of for'.split(' '))
// These make another action of the same verb.
const QUALIFIERS = new Set(
  'all everything every other others selected and as draft permanently forever anyway later undo cancel old confirm again'.split(
    ' ',
  ),
)
const CONCEPTS: Concept[] = [
  'accept',
  'reject',
  'close',
  'cancel',
  'next',
  'proceed',
  'previous',
  'back',
  'signIn',
  'signUp',
  'signOut',
  'search',
  'email',
  'password',
  'username',
]

function termsOf(label: string): string[] {
  const all = foldedWords(label.replace(/^go to (?=\S)/i, ''))
  const words = all.every((word) => FILLERS.has(word)) ? all : all.filter((word) => !FILLERS.has(word))
  return words.map((word) => GROUPS.get(word) ?? GROUPS.get(singular(word)) ?? singular(word))
}

/** A word that comes twice counts twice. */
function difference(before: string, after: string): { dropped: string[]; added: string[]; kept: number } {
  const [old, added] = [termsOf(before), termsOf(after)]
  const dropped: string[] = []
  for (const term of old) {
    if (added.includes(term)) added.splice(added.indexOf(term), 1)
    else dropped.push(term)
  }
  return { dropped, added, kept: old.length - dropped.length }
}

function shareConcept(a: Label, b: Label): boolean {
  return CONCEPTS.some((concept) => a.is(concept) && b.is(concept))
}

/** "Unfollow" and "Following" are what "Follow" turns into once it has been clicked. */
function isOtherState(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a]
  const isNegated = /^(un|dis|de|des|ent|ab|non)$/.test(long.slice(0, -short.length)) && long.endsWith(short)
  return isNegated || new RegExp(`^${short.replace(/e$/, '').replaceAll('+', '\\+')}.?(ed|ing)$`).test(long)
}

/** One label undoes, widens or withholds what the other does. */
function isContrary(before: string, after: string): boolean {
  const [old, now] = [new Label(before), new Label(after)]
  if (shareConcept(old, now)) return false
  const { dropped, added } = difference(before, after)
  const [oldCommit, newCommit] = [commitOfLabel(before), commitOfLabel(after)]

  return (
    ((newCommit === 'pay' || newCommit === 'delete') && newCommit !== oldCommit) ||
    [...dropped, ...added].some((term) => QUALIFIERS.has(term)) ||
    (['negation', 'all', 'repeat', 'forgot'] as const).some((concept) => old.has(concept) !== now.has(concept)) ||
    (old.is(...CONCEPTS) && now.is(...CONCEPTS)) ||
    foldedWords(before).some((a) =>
      foldedWords(after).some((b) => isOtherState(a, b) && !foldedWords(after).includes(a)),
    )
  )
}

/** Whether two labels, however alike, ask for different things. */
export function changesMeaning(before: string, after: string): boolean {
  const { dropped, added } = difference(before, after)
  const swapsWord = [dropped, added].every((terms) => terms.some((term) => GROUPS.has(term)))
  return isContrary(before, after) || (swapsWord && !shareConcept(new Label(before), new Label(after)))
}

const AMOUNT = /\(\s*\d{1,3}\+?\s*\)|\p{Sc}\s?\d[\d.,]*|\d[\d.,]*\s?(?:\p{Sc}|items?\b|unread\b|new\b)/gu

/**
 * How a new label stands to an old one. `same` is the same but for synonyms, a count or a price. `related` has gained
 * or lost words. `renumbered` may be another record. `other` has words that are unknown here, and `different` known ones
 * with another sense.
 */
export function compareLabels(
  before: string,
  after: string,
): 'same' | 'related' | 'renumbered' | 'other' | 'different' | 'contrary' {
  const [old, now] = [before.replace(AMOUNT, ' '), after.replace(AMOUNT, ' ')]
  if (!now.trim() !== !old.trim()) return 'other'
  if (changesMeaning(old, now)) return isContrary(old, now) ? 'contrary' : 'different'
  const { dropped, added, kept } = difference(old, now)
  if ([...dropped, ...added].some((term) => /\d/.test(term))) return 'renumbered'
  if ((kept > 0 && dropped.length + added.length === 0) || shareConcept(new Label(old), new Label(now))) return 'same'
  return kept > 0 && (dropped.length === 0 || added.length === 0) ? 'related' : 'other'
}

const GENERIC = new Set(
  termsOf('changes details information info page form file data report item address number list csv excel pdf json'),
)

/**
 * Whether a longer label goes on to name something else, as "Export history" does after "Export". Words that are general,
 * or that `context` has, only spell out what was meant.
 */
export function namesSomethingElse(before: string, after: string, context: string): boolean {
  const [old, now, around] = [termsOf(before), termsOf(after), termsOf(context)]
  const ending = now.slice(now.findLastIndex((term) => old.includes(term)) + 1)
  return ending.some((term) => !GENERIC.has(term) && !around.includes(term))
}
