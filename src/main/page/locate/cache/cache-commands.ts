import { webAddress } from '../../../../shared/browser/addresses.ts'
import type { CacheCounts, CacheEntry } from '../../../../shared/bridge/cache.ts'
import type { Outcome } from '../../../../shared/socket/protocol.ts'
import { count } from '../../../../shared/text/strings.ts'
import { inert } from '../../snapshot/format.ts'
import { spaceCache, type ActionCaches } from './caches.ts'

export interface CacheRequest {
  command: 'stats' | 'list' | 'clear'
  /** A named Space. Without one, every cache. */
  space?: string
  /** A host or an address. */
  site?: string
}

const MOST_LISTED = 200
const entries = (amount: number): string => count(amount, 'entry', 'entries')
const counts = ({ hits, heals, misses }: CacheCounts): string => `hits ${hits}, healed ${heals}, misses ${misses}`

function totalOf(all: CacheEntry[]): CacheCounts & { entries: number; sites: number } {
  const sum = (name: keyof CacheCounts): number => all.reduce((total, entry) => total + entry[name], 0)
  const sites = new Set(all.map(({ site }) => site)).size
  return { entries: all.length, sites, hits: sum('hits'), heals: sum('heals'), misses: sum('misses') }
}

function stats(all: CacheEntry[]): Outcome {
  const names = [...new Set(all.map(({ cache }) => cache))].toSorted()
  const caches = names.map((name) => ({ cache: name, ...totalOf(all.filter(({ cache }) => cache === name)) }))
  const lines = caches.map((each) => `${inert(each.cache)}: ${entries(each.entries)}; ${counts(each)}`)
  return { status: 'done', text: lines.join('\n') || 'The cache is empty.', data: { ...totalOf(all), caches } }
}

function list(all: CacheEntry[]): Outcome {
  const lines = all
    .slice(0, MOST_LISTED)
    .map((entry) => inert(`${entry.cache}  ${entry.site}${entry.page}  ${entry.words}  (${counts(entry)})`))
  const more = all.length - lines.length
  if (more > 0) lines.push(`${entries(more)} more. Narrow the list with --space or --site.`)
  return { status: 'done', text: lines.join('\n') || 'The cache is empty.', data: all.slice(0, MOST_LISTED * 10) }
}

/** `errand cache stats`, `list` and `clear`. */
export function cacheCommand(caches: ActionCaches, { command, space, site }: CacheRequest): Outcome {
  const address = site === undefined ? undefined : webAddress(site)
  if (site !== undefined && !address) return { status: 'usage', text: 'Give the site as a host, such as example.com.' }
  const filter = {
    cache: space === undefined ? undefined : spaceCache(space),
    site: address ? new URL(address).host : undefined,
  }
  if (command !== 'clear') return (command === 'list' ? list : stats)(caches.list(filter))
  const cleared = caches.forget(filter)
  return { status: 'done', text: `Cleared ${entries(cleared)}.`, data: { cleared } }
}
