export interface CacheCounts {
  /** Found where it was remembered. */
  hits: number
  /** Found again after the page had changed. */
  heals: number
  /** Found with nothing remembered. */
  misses: number
}

export interface CacheEntry extends CacheCounts {
  /** `space:NAME` or `profile:ID`. */
  cache: string
  site: string
  /** The kind of page, such as `/orders/*`. */
  page: string
  words: string
  selector: string
  usedAt: number
}
