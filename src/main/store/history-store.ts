import type { HistoryEntry, Place } from '../../shared/library.ts'
import { Queries } from './queries.ts'
import { pageWords, queryWords } from './search-words.ts'

const HALF_LIFE_MS = 14 * 24 * 3600_000
/** A reload, or a page that rewrites its own address, is not another visit. */
const SAME_VISIT_MS = 30_000
/** Taking a page out of the index, leaving no trace, costs about as much as putting this many in. */
const ADDITIONS_PER_REMOVAL = 50
const UNINDEX = "INSERT INTO history_index (history_index, rowid, words) VALUES ('delete', @standing, @words)"
const PLACES = 'url, title, icon FROM history_pages AS page LEFT JOIN site_icons USING (origin)'
const dayOf = (visit: string): string => `date(${visit}.at / 1000, 'unixepoch', 'localtime')`

/**
 * The time of the one visit that would be worth as much as all of these, when a visit's worth halves each fortnight.
 * It orders pages by how often and how lately they were seen, and that order does not change as time passes.
 */
function standingOf(times: number[]): number {
  const latest = times.reduce((a, b) => Math.max(a, b))
  const worth = times.reduce((sum, time) => sum + 2 ** ((time - latest) / HALF_LIFE_MS), 0)
  return Math.round(latest + HALF_LIFE_MS * Math.log2(worth))
}

function matchFor(query: string): string {
  return queryWords(query)
    .map((word) => `"${word}"*`)
    .join(' ')
}

/** The pages that the user has visited. */
export class HistoryStore extends Queries {
  visit(url: string, title: string, at = Date.now()): void {
    this.atomically(() => {
      const id =
        this.column<number>('SELECT id FROM history_pages WHERE url = ?', url)[0] ?? this.addPage(url, title, at)
      const times = this.timesOf(id)
      if (times.some((time) => Math.abs(at - time) < SAME_VISIT_MS)) return
      this.run('INSERT INTO history_visits (page_id, at) VALUES (?, ?)', id, at)
      if (times.length > 0) this.restand(id)
    })
  }

  retitle(url: string, title: string): void {
    const sql = 'UPDATE history_pages SET title = ?, words = ? WHERE url = ? AND title != ?'
    this.run(sql, title, pageWords(title, url), url, title)
  }

  /** The pages that match, most used first. */
  best(query: string, limit: number): Place[] {
    const match = matchFor(query)
    if (!match) return []
    return this.rows(
      `SELECT ${PLACES} WHERE standing IN (SELECT rowid FROM history_index(?) ORDER BY rowid DESC LIMIT ?)
       ORDER BY standing DESC`,
      match,
      limit,
    )
  }

  /** The most used page of each of the most used sites. */
  frequent(limit: number): Place[] {
    return this.rows(
      `SELECT ${PLACES} WHERE standing IN (
         SELECT max(standing) FROM (SELECT origin, standing FROM history_pages ORDER BY standing DESC LIMIT 2000)
         GROUP BY origin
       ) ORDER BY standing DESC LIMIT ?`,
      limit,
    )
  }

  /** Newest first, with a page once for each day. */
  entries(query: string, limit: number): HistoryEntry[] {
    const match = matchFor(query)
    if (!match && query.trim()) return []
    return this.rows(
      `SELECT visit.id, at, url, title, icon
       FROM history_visits AS visit CROSS JOIN history_pages AS page ON page.id = page_id
       LEFT JOIN site_icons USING (origin)
       WHERE ${match && '+standing IN (SELECT rowid FROM history_index(@match)) AND'} NOT EXISTS (
         SELECT 1 FROM history_visits AS later
         WHERE later.page_id = visit.page_id AND later.at > visit.at AND ${dayOf('later')} = ${dayOf('visit')}
       ) ORDER BY at DESC LIMIT @limit`,
      { match, limit },
    )
  }

  originsSince(since = 0): string[] {
    const sql =
      'SELECT DISTINCT origin FROM history_pages WHERE id IN (SELECT page_id FROM history_visits WHERE at >= ?)'
    return this.column(sql, since)
  }

  /** With that day's other visits to the page. */
  removeEntry(id: number): void {
    this.removeVisits(
      `id IN (SELECT other.id FROM history_visits AS visit JOIN history_visits AS other USING (page_id)
              WHERE visit.id = ? AND ${dayOf('other')} = ${dayOf('visit')})`,
      id,
    )
  }

  forget(since = 0, origins = this.originsSince(since)): void {
    this.removeVisits(
      'at >= ? AND page_id IN (SELECT id FROM history_pages WHERE origin IN (SELECT value FROM json_each(?)))',
      since,
      JSON.stringify(origins),
    )
  }

  private removeVisits(condition: string, ...values: unknown[]): void {
    this.atomically(() => {
      const removed = this.column<number>(`DELETE FROM history_visits WHERE ${condition} RETURNING page_id`, ...values)
      const touched = 'FROM history_pages AS page WHERE id IN (SELECT value FROM json_each(?))'
      const ids = JSON.stringify(removed)
      const gone = this.rows<{ standing: number; words: string }>(
        `DELETE ${touched} AND NOT EXISTS (SELECT 1 FROM history_visits WHERE page_id = page.id)
         RETURNING standing, words`,
        ids,
      )
      this.unindex(gone)
      for (const id of this.column<number>(`SELECT id ${touched}`, ids)) this.restand(id)
    })
  }

  private unindex(pages: { standing: number; words: string }[]): void {
    const [left] = this.column<number>('SELECT count(*) FROM history_pages')
    if (pages.length * ADDITIONS_PER_REMOVAL > left!)
      this.run("INSERT INTO history_index (history_index) VALUES ('rebuild')")
    else for (const page of pages) this.run(UNINDEX, page)
  }

  private addPage(url: string, title: string, at: number): number {
    const sql = 'INSERT INTO history_pages (url, origin, title, words, standing) VALUES (?, ?, ?, ?, ?) RETURNING id'
    return this.column<number>(sql, url, new URL(url).origin, title, pageWords(title, url), this.unused(at))[0]!
  }

  private restand(id: number): void {
    this.run('UPDATE history_pages SET standing = ? WHERE id = ?', this.unused(standingOf(this.timesOf(id))), id)
  }

  private unused(standing: number): number {
    let free = standing
    while (this.column('SELECT 1 FROM history_pages WHERE standing = ?', free).length > 0) free++
    return free
  }

  private timesOf(id: number): number[] {
    return this.column('SELECT at FROM history_visits WHERE page_id = ?', id)
  }
}
