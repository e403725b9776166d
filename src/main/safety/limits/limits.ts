import { isSameLimit, type Act, type Limit, type ResultShape } from '../../../shared/tasks/limit.ts'
import type { Money } from '../../../shared/text/values/money.ts'
import { addressesIn, isWithin, registrableDomain } from './sites.ts'

/** A `never` or `pause_at` limit in force. */
export interface Rule extends Act {
  /** The addresses, or the bare name of a site, when it is about going somewhere. */
  places?: string[]
}

/** The limits in force, in the form that the gate checks, with the facts about the task that it also needs. */
export interface Limits {
  forbidden: Rule[]
  pauseAt: Rule[]
  readOnly: boolean
  /** The task's payments together must stay within each of these. */
  caps: Money[]
  /** The user's words that could not be enforced. While there are any, every change asks. */
  unclear: string[]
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

export const NO_LIMITS: Limits = { forbidden: [], pauseAt: [], readOnly: false, caps: [], unclear: [] }

const GOES_TO =
  /^(?:ever )?(?:visit|open|go|navigat|brows|us|access|load|enter|look|search|check|read|touch|follow|(?:log|sign)\w* ?in)(?:e|ing|to)?\b(?: (?:to|on|at|into|the))* /i

/** The places that a phrase goes to, as in "open example.com" or "go to GitHub". A bare address counts too. */
export function placesIn(phrase: string): string[] | undefined {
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

export function limitOfRule(kind: 'never' | 'pause_at', { places: _places, ...act }: Rule): Limit {
  return { kind, ...act }
}

/** The limits as the log stores them, in the order of their chips. */
export function listLimits({ forbidden, pauseAt, readOnly, caps, unclear, sites = [], shape }: Limits): Limit[] {
  return [
    ...sites.map((domain): Limit => ({ kind: 'site', domain })),
    ...(readOnly ? [{ kind: 'read_only' } as const] : []),
    ...forbidden.map((rule) => limitOfRule('never', rule)),
    ...caps.map((cap): Limit => ({ kind: 'cap', ...cap })),
    ...pauseAt.map((rule) => limitOfRule('pause_at', rule)),
    ...unclear.map((phrase): Limit => ({ kind: 'unclear', phrase })),
    ...(shape ? [{ kind: 'result', shape } as const] : []),
  ]
}

/** A limit that is already in force adds nothing, and a result's shape replaces the one before. */
export function withLimit(limits: Limits, limit: Limit): Limits {
  if (listLimits(limits).some((other) => isSameLimit(limit, other))) return limits
  switch (limit.kind) {
    case 'site':
      return { ...limits, sites: [...(limits.sites ?? []), limit.domain] }
    case 'read_only':
      return { ...limits, readOnly: true }
    case 'never':
    case 'pause_at': {
      const { kind, ...act } = limit
      const list = kind === 'never' ? 'forbidden' : 'pauseAt'
      return { ...limits, [list]: [...limits[list], { ...act, places: placesIn(act.phrase) }] }
    }
    case 'cap':
      return { ...limits, caps: [...limits.caps, { amount: limit.amount, currency: limit.currency }] }
    case 'unclear':
      return { ...limits, unclear: [...limits.unclear, limit.phrase] }
    case 'result':
      return { ...limits, shape: limit.shape }
  }
}

export function withoutLimit(limits: Limits, removed: Limit): Limits {
  return listLimits(limits)
    .filter((limit) => !isSameLimit(limit, removed))
    .reduce(withLimit, { ...limits, ...NO_LIMITS, sites: [], shape: undefined })
}
