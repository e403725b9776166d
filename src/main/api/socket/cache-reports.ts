import type { CacheCounts, CacheEntry } from '../../../shared/page/cache.ts'
import { inert } from '../../../shared/results/inert.ts'
import type { Outcome } from '../../../shared/socket/protocol.ts'
import { count } from '../../../shared/text/strings.ts'

const MOST_LISTED = 200
const entries = (amount: number): string => count(amount, 'entry', 'entries')
const counts = ({ hits, heals, misses }: CacheCounts): string => `hits ${hits}, healed ${heals}, misses ${misses}`

function totalOf(all: CacheEntry[]): CacheCounts & { entries: number; sites: number } {
  const sum = (name: keyof CacheCounts): number => all.reduce((total, entry) => total + entry[name], 0)
  const sites = new Set(all.map(({ site }) => site)).size
  return { entries: all.length, sites, hits: sum('hits'), heals: sum('heals'), misses: sum('misses') }
}

export function cacheTotals(all: CacheEntry[]): Outcome {
  const names = [...new Set(all.map(({ cache }) => cache))].toSorted()
  const caches = names.map((name) => ({ cache: name, ...totalOf(all.filter(({ cache }) => cache === name)) }))
  const lines = caches.map((each) => `${inert(each.cache)}: ${entries(each.entries)}; ${counts(each)}`)
  return { status: 'done', text: lines.join('\n') || 'The cache is empty.', data: { ...totalOf(all), caches } }
}

export function cacheList(all: CacheEntry[]): Outcome {
  const lines = all
    .slice(0, MOST_LISTED)
    .map((entry) => inert(`${entry.cache}  ${entry.site}${entry.page}  ${entry.words}  (${counts(entry)})`))
  const more = all.length - lines.length
  if (more > 0) lines.push(`${entries(more)} more. Narrow the list with --space or --site.`)
  return { status: 'done', text: lines.join('\n') || 'The cache is empty.', data: all.slice(0, MOST_LISTED * 10) }
}
