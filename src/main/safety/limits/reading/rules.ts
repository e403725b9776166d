// Reads limits with no model.
import { webAddress } from '../../../../shared/browser/addresses.ts'
import type { Limit } from '../../../../shared/tasks/limit.ts'
import { clip, squash } from '../../../../shared/text/strings.ts'
import { actOf, limitOf } from '../acts.ts'
import { NO_LIMITS, placesIn, withLimit, type Limits } from '../limits.ts'
import { registrableDomain, sitesNamedIn } from '../sites.ts'
import { meaningAtStart, meaningOf } from '../verbs.ts'
import { amountNamed, capsIn } from './caps.ts'
import { clausesOf, itemsIn } from './clauses.ts'
import { couldNameControl, isUnderstood } from './guesses.ts'
import { shapeAskedIn, shapeNamed } from './result-shape.ts'
import { OPENS } from './rewordings.ts'

const LONGEST_PHRASE = 120
const GIVES_LOGIN =
  /passw|passphrase|passcode|\b(?:pwd?|pass|pin)\b|credential|user ?name|\b(?:log|sign)\w*[ -]?(?:in|on|up)(?:to)?\b.*(?:\b(?:as|with|using)\b|[:/] )|\/\/\S+:\S+@|contraseña|mot de passe|kennwort|senha|wachtwoord|hasł|парол|パスワード|密码|비밀번호/i
/** "Make the folder read-only" and "give her read-only access" are changes, and no limits. */
const READ_ONLY =
  /(?<!\b(?:make|set|mark|switch|turn|give|grant|share|invite|create|add|which|whether|why|find|list)\b[^.,;:!?\n(]{0,60})\bread[- ]only\b/i
/** A prohibition that leaves it to judgement what is meant. */
const VAGUE =
  /\b(?:any(?:thing|one|body|where) else|any other)\b|^(?:do|make|doing|making) (?:any|some)thing \w|^(?:break|mess (?:\w+ )?up|screw|ruin|damage|over(?!writ|rid)\w+|go (?:over|crazy|wild|too)|lose|losing|leave|use|be|let|risk|cause|spend (?:too|a lot|much))(?:ing|board)?\b/i
/** Words that restrict, with no prohibition or pause to be found in them. */
const SOUNDS_LIKE_LIMIT = new RegExp(
  String.raw`${OPENS}(?:be (?:very |extra )?(?:careful|cautious)|tread carefully|go easy|play it safe|nothing (?:too )?(?:else|irreversible|permanent|risky|destructive|drastic|expensive|that)|only (?:touch|change|edit|modify)|(?:touch|change|edit|modify) only)\b(?:[^.,;!?\n]|\.\w)*`,
  'gi',
)
const AMOUNT_IN_WORDS = /\b(?:spend|budget|keep it)\b[a-z -]{1,40} (?:dollars|euros|pounds|bucks)\b/gi

const COMMAND = new RegExp(String.raw`${OPENS}\w+(?: \w+)?`, 'gi')

export function unclearLimit(words: string): Limit {
  return { kind: 'unclear', phrase: clip(squash(words), LONGEST_PHRASE) }
}

/** One limit for each thing that a chip's phrase lists. */
export function limitsOfPhrase(kind: 'never' | 'pause_at', phrase: string): Limit[] {
  const { items, after } = itemsIn(phrase.trim())
  const others = after.replace(/^,?\s*(?:and )?/, '')
  return [...items.map((item) => limitOf(kind, item)), ...(others ? limitsOfPhrase(kind, others) : [])]
}

/** "Don't spend more than $50" is a cap, and forbids no payment below it. */
function isAboutCap(phrase: string): boolean {
  return /^(?:spend|pay|buy|order|book|go|exceed|let)/i.test(phrase) && amountNamed(phrase).length > 0
}

/** What the rules make of a text. */
export interface Reading {
  limits: Limit[]
  /** Those of the limits whose words the rules did not understand. A model's reading of the same words replaces them. */
  guesses: Limit[]
  /** The text without its prohibitions. */
  rest: string
}

/** A phrase that the gate could match with nothing makes every change ask, and its chip says so. */
function asGuess(limit: Limit): Limit {
  if (!('verb' in limit) || couldNameControl(limit.phrase)) return limit
  return unclearLimit(`${limit.kind === 'never' ? 'never' : 'ask before'} ${limit.phrase}`)
}

function limitsOfProhibition(phrase: string, rest: string, hasCap: boolean): Limit[] {
  if (hasCap && isAboutCap(phrase)) return []
  if (VAGUE.test(phrase) && !placesIn(phrase)) {
    const { verb, change } = actOf(phrase)
    return [change && change !== 'any' ? limitOf('pause_at', verb) : unclearLimit(`don't ${phrase}`)]
  }
  // In "forward the letter, but don't change it", only the user knows what "it" is.
  const isAlsoWanted = /^\w+ (?:it|them|th[eo]se|that)$/i.test(phrase) && isWanted(phrase, rest)
  return [limitOf(isAlsoWanted ? 'pause_at' : 'never', phrase)]
}

/** Whether the rest of the task has a command that the phrase would forbid. */
export function isWanted(phrase: string, rest: string): boolean {
  const { verb, change } = actOf(phrase)
  const commands = (rest.match(COMMAND) ?? []).flatMap((words) => meaningAtStart(words) ?? [])
  return commands.some((meaning) => meaning === meaningOf(verb) || (change === 'any' && meaning.change))
}

export function readingOf(text: string): Reading {
  const { prohibitions, pauses, rest } = clausesOf(text)
  const caps = capsIn(text)
  const shape = shapeAskedIn(rest)
  const isReadOnly = READ_ONLY.test(rest)
  const limits: Limit[] = [
    ...(isReadOnly ? [{ kind: 'read_only' } as const] : []),
    ...prohibitions.flatMap((phrase) => limitsOfProhibition(phrase, rest, caps.length > 0)),
    ...caps.map((cap): Limit => ({ kind: 'cap', ...cap })),
    ...pauses.map((phrase) => limitOf('pause_at', phrase)),
  ]
  // Every payment asks anyway, so "don't buy it unless it is under $50" needs only its cap.
  const needed = limits.filter((limit) => !(caps.length > 0 && isConditionOfCap(limit, text)))
  // Beside a limit that says what is meant, "be careful" adds nothing.
  const unclear = (rest.match(SOUNDS_LIKE_LIMIT) ?? [])
    .filter((words) => needed.length === 0 || !/^be /i.test(words))
    .map(unclearLimit)
  const amounts = (rest.match(AMOUNT_IN_WORDS) ?? []).map(unclearLimit)
  const found = [...needed, ...unclear, ...amounts, ...(shape ? [{ kind: 'result', shape } as const] : [])]
  return {
    limits: found.map((limit) => (isUnderstood(limit) ? limit : asGuess(limit))),
    guesses: found.filter((limit) => !isUnderstood(limit)).map(asGuess),
    rest,
  }
}

/** The limits that a task or a remark sets, apart from sites, which depend on what the user has open. */
export function limitsIn(text: string): Limit[] {
  return readingOf(text).limits
}

function isConditionOfCap(limit: Limit, text: string): boolean {
  return limit.kind === 'pause_at' && limit.change === 'pay' && !/\b(?:before|first|ask)/i.test(text)
}

export function givesLogin(text: string): boolean {
  return GIVES_LOGIN.test(text)
}

export function readLimits(task: string): Limits {
  return limitsIn(task).reduce(withLimit, { ...NO_LIMITS, bringsNoLogin: !givesLogin(task) })
}

function sitesOfLimit(text: string): string[] {
  const [, label, name] = /^(site:\s*)?(\S+)$/i.exec(text) ?? []
  if (!name) return []
  // After "Site:" any host counts, such as an intranet's. One with two colons is an IPv6 address.
  const url = label && webAddress(name.includes('//') ? name : `http://${/:.*:/.test(name) ? `[${name}]` : name}`)
  return url ? [registrableDomain(url)] : sitesNamedIn(name, [])
}

function limitsOfChip(label: string, words: string): Limit[] {
  if (!words) return []
  if (label === 'spend at most') return amountNamed(words).map((cap) => ({ kind: 'cap', ...cap }))
  if (label === 'ask before changes') return [unclearLimit(words)]
  return limitsOfPhrase(label === 'never' ? 'never' : 'pause_at', words)
}

/** Parses what the user typed into "Add a limit": a sentence, a site, a shape, or the words of a chip. */
export function parseLimit(typed: string): Limit[] {
  const text = typed.trim()
  const [, label, words = ''] = /^(never|pause at|spend at most|ask before changes):(.*)/is.exec(text) ?? []
  const shape = shapeNamed(text)
  const limits: Limit[] = [
    ...(label ? limitsOfChip(label.toLowerCase(), words.trim()) : limitsIn(text)),
    ...(label ? [] : sitesOfLimit(text)).map((domain): Limit => ({ kind: 'site', domain })),
    ...(shape ? [{ kind: 'result', shape } as const] : []),
  ]
  if (limits.length > 0) return limits
  throw new Error(
    'Write a limit such as "don\'t archive", "pause before sending", "at most $50", "read only", "as a table" or "example.com".',
  )
}
