import { startsWithVerb } from '../verbs.ts'
import type { LimitPhrases } from './limit-reader.ts'
import { isAboutOthers, unmasked, withQuotesMasked } from './not-commands.ts'
import { foreignLimitsIn } from './other-languages.ts'
import { NEGATION, OPENS, PAUSE, reworded } from './rewordings.ts'

const CLAUSE = String.raw`\s+(.+?)(?=[.;:!?](?:\s|$|[.,;])|\n|$|\)| [-–—] |—|,? (?:(?<!any\w+ )but|then|just|only|because|since|so that|instead|when|once)\b|, (?:I|it|they|we|so)\b|,? and (?:then|tell|report|let|give|list|show)\b|,?\s*(?:and )?(?:${NEGATION}|${PAUSE}))`
const PROHIBITION = new RegExp(NEGATION + CLAUSE, 'gi')
const WANTS_PAUSE = new RegExp(`(${PAUSE})${CLAUSE}`, 'gi')
const IS_OPENING = new RegExp(`${OPENS}$`, 'i')
/** In "mails that I don't need" and "remind them to never share it", the negation is no command to the agent. */
const HAS_SUBJECT =
  /\b(?:I|we|they|he|she|that|which|who|why|(?:if|when|case) you|have|has|had|was|were|'ve|ive|weve|to|should|say|saying) $/i
/** These are about the answer, or about the agent's manner, and hold nothing back. */
const NOT_A_PROHIBITION =
  /^(?:just|only|simply|sound|pick|choose|write|make it|forget|worry|hesitate|know|care|mind|need|have|want|like|remember|think|ask|see|understand|bother|include|count|list|mention|guess|assume|invent|round|summari[sz]e|explain|translate|paraphrase|shorten|abbreviate|repeat|miss|skip|omit|rush|hurry|(?:tell|show) me|give (?:up|me)|make (?:\w+ )?up|leave (?:\w+ )?out|leave (?:any )?\w+ (?:half|blank|empty)|take (?:too )?long|be (?!reckless|careless)|stop(?:$| (?:until|till|at|after|before|there|early|\w+ing)\b)|use (?:any )?(?:emoji|jargon|bullet|markdown|abbrev|slang))/i
const CONDITION = /\b(?:if|in case|otherwise)\b[^.;!?\n]*$/i
const EXCEPTION =
  /,? \b(?:unless|until|till|except|other than|apart from|besides|(?<=any\w+ )but|if|before|without)\b.*/i
const STEP = /\b(?:step|page|screen|button|dialog|prompt|popup|confirmation|order|payment|checkout)\b/i
const BETWEEN_ITEMS = /((?:,\s*|\s+(?=(?:n?or|and)\b))(?:(?:n?or|and)\b[\s,]*)*)/i

/** The things that a clause lists, as in "buy, subscribe or sign up", and the command that may follow them. */
export function itemsIn(clause: string): { items: string[]; after: string } {
  const [first = '', ...parts] = clause.split(BETWEEN_ITEMS)
  const items = [first]
  const verbOf = (item: string): string => item.split(' ')[0]!.toLowerCase()
  const isBare = (item: string): boolean => !item.replace(/ any\w+$| (?:up|out)$/, '').includes(' ')
  for (let index = 0; index < parts.length; index += 2) {
    const [joint, item, last] = [parts[index]!, parts[index + 1]!, items.at(-1)!]
    const isListed = parts.slice(index).some((part, at) => at % 2 === 0 && /\bn?or\b/i.test(part))
    const isThing = /^(?:the|my|an?|any|our|his|her|their)\b/i.test(item) || (!startsWithVerb(item) && !isBare(last))
    // "Don't buy the lamp, buy the mug" and "don't delete it, archive it" say what to do instead.
    const isInstead = verbOf(item) === verbOf(last) || /^\w+ (?:it|them)\b/i.test(item)
    const isRunOfVerbs = isBare(last) && isBare(item) && startsWithVerb(item) && (parts.length > 2 || /and/.test(joint))
    const goesOn = /\bn?or\b/i.test(joint) || isRunOfVerbs || (isListed && !isInstead)
    if (isThing && /^\s+and/i.test(joint)) items.push(`${verbOf(last)} ${item}`)
    else if (goesOn) items.push(isThing ? `${verbOf(last)} ${item}` : item)
    else return { items: withSharedObject(items), after: parts.slice(index).join('') }
  }
  return { items: withSharedObject(items), after: '' }
}

/** In "edit or delete the invoice", both verbs are about the invoice. */
function withSharedObject(items: string[]): string[] {
  const object = / (?:the|my|our) .*/i.exec(items.at(-1)!.replace(/^\S+ (?:up|in|out|for|to)\b.*/, ''))?.[0] ?? ''
  return items.map((item) => item.trim()).flatMap((item) => (item ? (item.includes(' ') ? item : item + object) : []))
}

/** In the middle of a sentence it takes a known verb, as "without paying" has and "without using the oven" has not. */
function isCommand(before: string, negated: string, clause: string): boolean {
  if (isAboutOthers(before, negated)) return false
  if (IS_OPENING.test(before) || /^(?:you|sure|careful)/i.test(negated)) return true
  const isTitle = /^[A-Z][a-z']+ [A-Z][a-z]+ [A-Z]/.test(negated)
  const isForAgent = !HAS_SUBJECT.test(before) || /(?<!\b(?:why|that|how) )\byou (?:should|are to) $/i.test(before)
  return (
    isForAgent &&
    !isTitle &&
    (startsWithVerb(clause) || /^(?:break|mess|ruin|damag|los|mak|plac|click|hit|press|do)\w* /i.test(clause))
  )
}

/** "Ask me if you get stuck" is for the agent, and "stop at the first result" ends a search. */
function isStep(lead: string, words: string): boolean {
  const isPlain = /^pause (?:at|before|when|if)|\b(?:me|my|ask)\b.*\b(?:before|prior to)\b/i.test(lead)
  return (
    isPlain ||
    startsWithVerb(words.replace(/^(?:the|an?) /i, '')) ||
    (/^(?:pause|stop) (?!if|when)/i.test(lead) && STEP.test(words))
  )
}

/** Splits a task's text into what it forbids, where it wants a pause, and the rest. */
export function clausesOf(task: string): LimitPhrases {
  const text = reworded(withQuotesMasked(task.replaceAll('’', "'")))
  const prohibitions: string[] = []
  const pauses: string[] = []
  const rest = text.replace(PROHIBITION, (whole, clause: string, at: number) => {
    const before = text.slice(Math.max(0, at - 200), at)
    if (!isCommand(before, whole, clause) || NOT_A_PROHIBITION.test(clause)) return whole
    const { items, after } = itemsIn(clause.replace(EXCEPTION, ''))
    // Code cannot tell whether a condition holds, so the user is asked.
    const isConditional = (!after && EXCEPTION.test(clause)) || CONDITION.test(before)
    ;(isConditional ? pauses : prohibitions).push(...items)
    return after && after + (EXCEPTION.exec(clause)?.[0] ?? '')
  })
  for (const [, lead, clause] of text.matchAll(WANTS_PAUSE)) {
    const step = clause!.replace(/^(?:are about|'re about|need|have|want|get) to /i, '')
    if (isStep(lead!, step)) pauses.push(...itemsIn(step).items)
  }
  const foreign = foreignLimitsIn(rest)
  return {
    prohibitions: [...prohibitions, ...foreign.prohibitions].map(unmasked),
    pauses: [...pauses, ...foreign.pauses].map(unmasked),
    rest: unmasked(foreign.rest),
  }
}
