import { BlockList, isIP } from 'node:net'
import { unescape } from 'node:querystring'
import { parse } from 'tldts'
import { webAddress } from '../../../shared/browser/addresses.ts'
import { clausesOf } from './reading/clauses.ts'

const PRIVATE_RANGES = [
  '0.0.0.0/8',
  '10.0.0.0/8',
  '100.64.0.0/10',
  '127.0.0.0/8',
  '169.254.0.0/16',
  '172.16.0.0/12',
  '192.168.0.0/16',
  '::/127',
  'fc00::/7',
  'fe80::/10',
]
// Chinese, Japanese and Korean put no space around an address. Within its path, their letters are part of it.
const BETWEEN_WORDS =
  /[\s<>"“”，。、「」（）]+|(?<!\/[^\s/]{0,200})[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}]+|(?<=\/\/[\w.:-]+)[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}]+/u
const privateAddresses = new BlockList()
for (const [network, bits] of PRIVATE_RANGES.map((range) => range.split('/') as [string, string])) {
  privateAddresses.addSubnet(network, Number(bits), isIP(network) === 6 ? 'ipv6' : 'ipv4')
}

function hostnameOf(url: string): string {
  return new URL(url).hostname.replace(/\.$/, '').replace(/^\[|\]$/g, '')
}

/** The registrable domain, which is as far as a login's cookies can reach. */
export function registrableDomain(url: string): string {
  const host = hostnameOf(url)
  return parse(host, { allowPrivateDomains: true }).domain ?? host
}

export function isPrivateIp(ip: string): boolean {
  return privateAddresses.check(ip, isIP(ip) === 6 ? 'ipv6' : 'ipv4')
}

/** Whether an address is on this computer or its network, judging by the address alone. */
export function isLocal(url: string): boolean {
  const host = hostnameOf(url)
  if (isIP(host)) return isPrivateIp(host)
  return !host.includes('.') || /\.(localhost|local|internal|lan|home\.arpa)$/.test(host)
}

/** Whether an address is at a place or below it: on its host or a subdomain, and on its port and path if it has them. */
export function isWithin(url: string, place: string): boolean {
  const [inner, outer] = [new URL(url), new URL(place)]
  const pathOf = ({ pathname }: URL): string => `${unescape(pathname).toLowerCase()}/`.replace(/\/+/g, '/')
  return (
    `.${hostnameOf(url)}`.endsWith(`.${hostnameOf(place).replace(/^www\./, '')}`) &&
    (outer.port === '' || outer.port === inner.port) &&
    pathOf(inner).startsWith(pathOf(outer))
  )
}

function wordsOf(text: string): string[] {
  return text.split(BETWEEN_WORDS).map((word) => word.replace(/^[('[]+|('s)?[)\]'.,;:!?]*$/g, ''))
}

export function addressesIn(text: string): string[] {
  return wordsOf(text).flatMap((word) => {
    const url = webAddress(word)
    return url && (word.includes('//') || parse(url).isIcann || isLocal(url)) ? url : []
  })
}

/**
 * The sites that a task names: by address, or by the name of one that the user knows, as "GitHub" names github.com.
 * A prohibition names none.
 */
export function sitesNamedIn(task: string, knownUrls: string[]): string[] {
  const { rest } = clausesOf(task)
  const said = new Set(wordsOf(rest).map((word) => word.toLowerCase()))
  const byName = knownUrls.map(registrableDomain).filter((site) => said.has(site.split('.')[0]!))
  return [...new Set([...addressesIn(rest).map(registrableDomain), ...byName])]
}

/** Which sites a Space's agent may visit, and what kinds of page it has seen so far. */
export interface Scope {
  /** The sites that the task names or that the user approved. */
  allowed: ReadonlySet<string>
  /** The sites that an outside agent named. That is not enough to enter one where the user is signed in. */
  requested: ReadonlySet<string>
  hasSeenPublicPage: boolean
  hasSeenSignedInPage: boolean
  hasAttachments?: boolean
  hasSeenDetails?: boolean
}

export type Visit = { kind: 'allow' } | { kind: 'ask' | 'refuse'; reason: string }

export function judgeVisit(url: string, scope: Scope, isSignedIn: boolean): Visit {
  const site = registrableDomain(url)
  if (scope.allowed.has(site)) return { kind: 'allow' }
  const isRequested = scope.requested.has(site)
  if (!isRequested && scope.hasSeenPublicPage && isLocal(url)) {
    return { kind: 'refuse', reason: 'a public page may not lead to an address on this computer or its network' }
  }
  if (isSignedIn) return { kind: 'ask', reason: 'You are signed in there, so the agent will see and act as you.' }
  if (scope.hasAttachments)
    return { kind: 'ask', reason: 'The agent could carry the files that you attached to this site.' }
  if (scope.hasSeenDetails) return { kind: 'ask', reason: 'The agent could carry your details to this site.' }
  if (isRequested || !scope.hasSeenSignedInPage) return { kind: 'allow' }
  return {
    kind: 'ask',
    reason: 'The agent has read a page where you are signed in, and could carry what it saw to this site.',
  }
}
