import type { CacheCounts, CacheEntry } from '../../shared/page/cache.ts'
import { Queries } from './queries.ts'

export interface CacheKey {
  cache: string
  /** A host, with its port. */
  site: string
  page: string
  words: string
  /** Tells apart the pages of one kind, and the rows that the same words have been used on. */
  variant: string
}

export interface CacheFilter {
  cache?: string
  /** A host. Its subdomains count, and so does any port unless one is given. */
  site?: string
  /** Only what has been used since this time. */
  since?: number
}

export const MOST_VARIANTS = 20
export const MOST_IN_A_CACHE = 2000
const MOST_IN_ALL = 20_000
const SAME_WORDS = 'cache = @cache AND site = @site AND page = @page AND words = @words'
const FILTERED = `(@cache IS NULL OR cache = @cache) AND used_at >= @since
  AND (@site IS NULL OR instr('.' || site || ':', '.' || @site || ':') > 0)`

/** The rows of every action cache. The least recently used go first when it is full. */
export class CacheStore extends Queries {
  /** The key's own signature, or else the latest of another variant. */
  find(key: CacheKey): { signature: string; variant: string } | undefined {
    const sql = `SELECT signature, variant FROM action_cache WHERE ${SAME_WORDS}
      ORDER BY variant = @variant DESC, used_at DESC LIMIT 1`
    return this.rows<{ signature: string; variant: string }>(sql, key)[0]
  }

  save(key: CacheKey, signature: string, counted?: keyof CacheCounts): void {
    const counts = { hits: 0, heals: 0, misses: 0, ...(counted && { [counted]: 1 }) }
    this.atomically(() => {
      this.run(
        `INSERT INTO action_cache VALUES (@cache, @site, @page, @words, @variant, @signature, @hits, @heals, @misses, @now)
         ON CONFLICT DO UPDATE SET signature = @signature, used_at = @now,
           hits = hits + @hits, heals = heals + @heals, misses = misses + @misses`,
        { ...key, ...counts, signature, now: Date.now() },
      )
      if (counted === 'hits') return
      this.trim(SAME_WORDS, key, MOST_VARIANTS)
      this.trim('cache = @cache', key, MOST_IN_A_CACHE)
      this.trim('true', key, MOST_IN_ALL)
    })
  }

  list(filter: CacheFilter): CacheEntry[] {
    const sql = `SELECT cache, site, page, words, hits, heals, misses, used_at AS usedAt,
        coalesce(iif(json_valid(signature), signature ->> 'selector', ''), '') AS selector
      FROM action_cache WHERE ${FILTERED} ORDER BY used_at DESC`
    return this.rows(sql, bound(filter))
  }

  /** Returns how many entries went. */
  remove(filter: CacheFilter): number {
    return this.run(`DELETE FROM action_cache WHERE ${FILTERED}`, bound(filter))
  }

  private trim(where: string, key: CacheKey, most: number): void {
    const size = this.column<number>(`SELECT count(*) FROM action_cache WHERE ${where}`, key)[0]!
    if (size <= most) return
    const oldest = `SELECT rowid FROM action_cache WHERE ${where} ORDER BY used_at, rowid LIMIT @excess`
    this.run(`DELETE FROM action_cache WHERE rowid IN (${oldest})`, { ...key, excess: size - most })
  }
}

function bound({ cache, site, since }: CacheFilter): object {
  return { cache: cache ?? null, site: site?.toLowerCase() ?? null, since: since ?? 0 }
}
