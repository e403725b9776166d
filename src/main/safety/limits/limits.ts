import { isDeepStrictEqual } from 'node:util'
import type { Commit } from '../../../shared/lang/language.ts'
import type { Limit, ResultShape } from '../../../shared/tasks/limit.ts'
import { webAddress } from '../../../shared/browser/addresses.ts'
import { plainWords, stem } from '../../../shared/text/words.ts'
import { clausesOf } from './clauses.ts'
import { shapeAskedIn, shapeNamed } from './result-shape.ts'
import { addressesIn, isWithin, registrableDomain, sitesNamedIn } from './sites.ts'
import { commitOfLabel } from '../policy/commands.ts'

/** The phrase of a `never` or `pause_at` limit, prepared for matching. It is derived on each run and never stored. */
export interface Rule {
  /** The phrase as the user wrote it. */
  phrase: string
  /** The stems of its meaningful words, the verb first. */
  stems: string[]
  /** Set when the verb stands for a whole kind, as "buy" does for every way to pay. */
  commit?: Commit
  /** The addresses, or the bare name of a site, when the phrase is about going somewhere. */
  places?: string[]
}

/** The limits in force, in the form that the gate checks, with the facts about the task that it also needs. */
export interface Limits {
  forbidden: Rule[]
  pauseAt: Rule[]
  readOnly: boolean
  /** The sites that the user named. An outside agent has none, and names its own. */
  sites?: string[]
  /** Set when the task's text gives no user name or password. */
  bringsNoLogin?: boolean
  shape?: ResultShape
  /** The files that the user attached, which may be uploaded without a question. */
  attached?: string[]
  /** An earlier step may or may not have happened, so nothing that was allowed ahead of time holds. */
  wasInterrupted?: boolean
}

export const NO_LIMITS: Limits = { forbidden: [], pauseAt: [], readOnly: false }

const GOES_TO =
  /^(?:ever )?(?:visit|open|go|navigat|brows|us|access|load|enter|look|search|check|read|touch|follow|(?:log|sign)\w* ?in)(?:e|ing|to)?\b(?: (?:to|on|at|into|the))* /i
const GIVES_LOGIN =
  /passw|passphrase|passcode|\b(?:pwd?|pass|pin)\b|credential|user ?name|\b(?:log|sign)\w*[ -]?(?:in|on|up)(?:to)?\b.*(?:\b(?:as|with|using)\b|[:/] )|\/\/\S+:\S+@|contraseña|mot de passe|kennwort|senha|wachtwoord|hasł|парол|パスワード|密码|비밀번호/i
const READ_ONLY = /\bread[- ]only\b|\b(?:change|modify|touch) nothing\b|\bmake no changes\b/i
const CHANGES = new Set(['chang', 'modify', 'touch', 'alter', 'edit'])
const PAYS = new Set(['order', 'spend', 'book', 'checkout'])
const FILLER = new Set(
  'a an the any anything anyone all as it them of to on in my me you your i we is are there s yet ever actually really click clicking press pressing hit hitting tap money button make making do doing something this that these those see get reach'.split(
    ' ',
  ),
)

/** The places that a phrase goes to, as in "open example.com" or "go to GitHub". A bare address counts too. */
function placesIn(phrase: string): string[] | undefined {
  const place = phrase.trim().replace(GOES_TO, '')
  const addresses = addressesIn(place)
  if (place === phrase.trim()) return addresses.length > 0 && !place.includes(' ') ? addresses : undefined
  return addresses.length > 0 ? addresses : /^[\w-]+$/.test(place) ? [place.toLowerCase()] : undefined
}

/** The rule that forbids going to an address, if any. */
export function ruleAgainstVisiting({ forbidden }: Limits, url: string): Rule | undefined {
  const holds = (place: string): boolean =>
    place.includes('//') ? isWithin(url, place) : registrableDomain(url).split('.')[0] === place
  return forbidden.find(({ places }) => places?.some(holds))
}

/** The stems of a phrase's meaningful words, the verb first. */
function stemsIn(phrase: string): string[] {
  return plainWords(phrase)
    .replace(/^check(ing)? out$/, 'checkout')
    .replace(/^(plac|complet|finish|finali[sz])\w* (?=(\w+ )?(order|purchase|payment|booking|checkout))/, '')
    .split(' ')
    .filter((word) => word && !FILLER.has(word))
    .map(stem)
}

function toRule(phrase: string): Rule | undefined {
  const stems = stemsIn(phrase)
  const verb = stems[0]
  if (!verb) return undefined
  const commit = PAYS.has(verb) ? 'pay' : (commitOfLabel(verb) ?? commitOfLabel(`${verb}e`))
  // "Don't archive" is about archiving, not about everything that saves.
  const kind = commit === 'submit' && verb !== 'submit' ? undefined : commit
  return { phrase, stems, commit: kind, places: placesIn(phrase) }
}

/** The limits as the log stores them, in the order of their chips. */
export function listLimits({ forbidden, pauseAt, readOnly, sites = [], shape }: Limits): Limit[] {
  return [
    ...sites.map((domain): Limit => ({ kind: 'site', domain })),
    ...(readOnly ? [{ kind: 'read_only' } as const] : []),
    ...forbidden.map(({ phrase }): Limit => ({ kind: 'never', phrase })),
    ...pauseAt.map(({ phrase }): Limit => ({ kind: 'pause_at', phrase })),
    ...(shape ? [{ kind: 'result', shape } as const] : []),
  ]
}

function withRule(rules: Rule[], phrase: string): Rule[] {
  const rule = toRule(phrase)
  return rule && !rules.some((other) => other.phrase === phrase) ? [...rules, rule] : rules
}

/** A limit that is already in force adds nothing, and a result's shape replaces the one before. */
export function withLimit(limits: Limits, limit: Limit): Limits {
  switch (limit.kind) {
    case 'site':
      return { ...limits, sites: [...new Set(limits.sites).add(limit.domain)] }
    case 'read_only':
      return { ...limits, readOnly: true }
    case 'never':
      return { ...limits, forbidden: withRule(limits.forbidden, limit.phrase) }
    case 'pause_at':
      return { ...limits, pauseAt: withRule(limits.pauseAt, limit.phrase) }
    case 'result':
      return { ...limits, shape: limit.shape }
  }
}

export function withoutLimit(limits: Limits, removed: Limit): Limits {
  return listLimits(limits)
    .filter((limit) => !isDeepStrictEqual(limit, removed))
    .reduce(withLimit, { ...limits, ...NO_LIMITS, sites: [], shape: undefined })
}

/** One limit for each thing that the clauses list, as in "buy, subscribe or sign up". */
export function limitsOfClauses(kind: 'never' | 'pause_at', clauses: string[]): Limit[] {
  return clauses
    .flatMap((clause) => clause.split(/,\s*(?:and\s+)?|(?<![^\s,])n?or(?![^\s,])/))
    .flatMap((phrase): Limit | Limit[] => {
      const [verb, ...rest] = stemsIn(phrase)
      if (!verb) return []
      const forbidsAllChanges = kind === 'never' && CHANGES.has(verb) && rest.length === 0
      return forbidsAllChanges ? { kind: 'read_only' } : { kind, phrase: phrase.trim() }
    })
}

/** The limits that a task or a remark sets, apart from sites, which depend on what the user has open. */
export function limitsIn(text: string): Limit[] {
  const { prohibitions, pauses, rest } = clausesOf(text)
  const shape = shapeAskedIn(rest)
  return [
    ...(READ_ONLY.test(text) ? [{ kind: 'read_only' } as const] : []),
    ...limitsOfClauses('never', prohibitions),
    ...limitsOfClauses('pause_at', pauses),
    ...(shape ? [{ kind: 'result', shape } as const] : []),
  ]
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

/** Parses what the user typed into "Add a limit": a sentence, a site, a shape, or a label and a phrase. */
export function parseLimit(typed: string): Limit[] {
  const text = typed.trim()
  const [, never, phrase] = /^(?:(never)|pause at):(.*)/is.exec(text) ?? []
  const shape = shapeNamed(text)
  const limits: Limit[] = [
    ...(phrase === undefined ? limitsIn(text) : limitsOfClauses(never ? 'never' : 'pause_at', [phrase])),
    ...sitesOfLimit(text).map((domain): Limit => ({ kind: 'site', domain })),
    ...(shape ? [{ kind: 'result', shape } as const] : []),
  ]
  if (limits.length > 0) return limits
  throw new Error(
    'Write a limit such as "don\'t archive", "pause before sending", "read only", "as a table" or "example.com".',
  )
}
