import type { ResultShape } from '../../../shared/tasks/task.ts'
import { webAddress } from '../../../shared/browser/addresses.ts'
import { plainWords, stem } from '../../../shared/text/words.ts'
import { clausesOf } from './clauses.ts'
import { shapeAskedIn, shapeNamed } from './result-shape.ts'
import { addressesIn, isWithin, registrableDomain, sitesNamedIn } from './sites.ts'
import { commitOfLabel, type Commit } from '../policy/words.ts'

export { stem }

export interface Rule {
  /** As the user wrote it. */
  phrase: string
  /** The stems of its meaningful words, the verb first. */
  stems: string[]
  /** Set when the verb stands for a whole kind, as "buy" does for every way to pay. */
  commit?: Commit
  /** Set when it is about going somewhere: addresses, or a site's bare name. */
  places?: string[]
}

/** The limits that a task's own words set. */
export interface Limits {
  forbidden: Rule[]
  pauseAt: Rule[]
  readOnly: boolean
  /** The sites that the user named. An outside agent has none, and names its own. */
  sites?: string[]
  /** The task's text gives no login. */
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

/** "Open example.com", "go to GitHub", and the bare address that ends "visit a.com or b.com". */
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

function toRule(phrase: string): Rule | undefined {
  const words = plainWords(phrase)
    .replace(/^check(ing)? out$/, 'checkout')
    .replace(/^(plac|complet|finish|finali[sz])\w* (?=(\w+ )?(order|purchase|payment|booking|checkout))/, '')
    .split(' ')
    .filter((word) => word && !FILLER.has(word))
  const stems = words.map(stem)
  const verb = stems[0]
  if (!verb) return undefined
  const commit = PAYS.has(verb) ? 'pay' : (commitOfLabel(verb) ?? commitOfLabel(`${verb}e`))
  // "Don't archive" is about archiving, not about everything that saves.
  const kind = commit === 'submit' && verb !== 'submit' ? undefined : commit
  return { phrase: phrase.trim(), stems, commit: kind, places: placesIn(phrase) }
}

function rules(list: string[]): Rule[] {
  return list
    .flatMap((clause) => clause.split(/,\s*(?:and\s+)?|(?<![^\s,])n?or(?![^\s,])/))
    .flatMap((phrase) => toRule(phrase) ?? [])
}

function limitsFrom(prohibitions: string[], pauses: string[]): Limits {
  const forbidden = rules(prohibitions)
  const isBlanket = ({ stems }: Rule): boolean => stems.length === 1 && CHANGES.has(stems[0]!)
  return {
    forbidden: forbidden.filter((rule) => !isBlanket(rule)),
    pauseAt: rules(pauses),
    readOnly: forbidden.some(isBlanket),
  }
}

export function readLimits(task: string): Limits {
  const { prohibitions, pauses, rest } = clausesOf(task)
  const limits = limitsFrom(prohibitions, pauses)
  return {
    ...limits,
    readOnly: limits.readOnly || READ_ONLY.test(task),
    bringsNoLogin: !GIVES_LOGIN.test(task),
    shape: shapeAskedIn(rest),
  }
}

export function describeLimits({ forbidden, pauseAt, readOnly, sites = [], shape }: Limits): string[] {
  const limits = [
    ...sites.map((site) => `Site: ${site}`),
    ...(readOnly ? ['Read only'] : []),
    ...forbidden.map(({ phrase }) => `Never: ${phrase}`),
    ...pauseAt.map(({ phrase }) => `Pause at: ${phrase}`),
    ...(shape ? [`Result: ${shape}`] : []),
  ]
  return [...new Set(limits)]
}

/** A chip's phrase is a rule as it stands, whatever words it holds. */
function readLimit(text: string): Limits {
  const [, kind, phrase] = /^(never|pause at):(.*)/is.exec(text) ?? []
  if (!kind) return readLimits(text)
  return kind.toLowerCase() === 'never' ? limitsFrom([phrase!], []) : limitsFrom([], [phrase!])
}

function sitesOfLimit(text: string): string[] {
  const [, chip, name] = /^(site:\s*)?(\S+)$/i.exec(text) ?? []
  if (!name) return []
  // A chip's site may be any host, such as an intranet's. One with two colons is an IPv6 address.
  const url = chip && webAddress(name.includes('//') ? name : `http://${/:.*:/.test(name) ? `[${name}]` : name}`)
  return url ? [registrableDomain(url)] : sitesNamedIn(name, [])
}

/** Adds a limit that the user typed, in a task's words or in a chip's. */
export function withLimit(limits: Limits, text: string): Limits {
  const added = readLimit(text.trim())
  const sites = sitesOfLimit(text.trim())
  const shape = shapeNamed(text) ?? added.shape
  if (describeLimits({ ...added, sites, shape }).length === 0) {
    throw new Error(
      'Write a limit such as "don\'t archive", "pause before sending", "read only", "as a table" or "example.com".',
    )
  }
  return {
    ...limits,
    shape: shape ?? limits.shape,
    forbidden: [...limits.forbidden, ...added.forbidden],
    pauseAt: [...limits.pauseAt, ...added.pauseAt],
    readOnly: limits.readOnly || added.readOnly,
    sites: [...(limits.sites ?? []), ...sites],
  }
}

/** `limit` is one of `describeBoundaries`. */
export function withoutLimit(limits: Limits, limit: string): Limits {
  const { forbidden, pauseAt, readOnly, sites = [], shape } = limits
  const stays = (part: Partial<Limits>): boolean => describeLimits({ ...NO_LIMITS, ...part })[0] !== limit
  return {
    ...limits,
    shape: stays({ shape }) ? shape : undefined,
    forbidden: forbidden.filter((rule) => stays({ forbidden: [rule] })),
    pauseAt: pauseAt.filter((rule) => stays({ pauseAt: [rule] })),
    readOnly: readOnly && stays({ readOnly }),
    sites: sites.filter((site) => stays({ sites: [site] })),
  }
}
