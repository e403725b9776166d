import type { HistoryEntry, Place } from '../../../shared/browser/library.ts'
import { Queries, type MergeCounts } from '../queries.ts'
import { pageWords, queryWords } from './search-words.ts'
import { Settings } from '../settings.ts'

const HALF_LIFE_MS = 14 * 24 * 3600_000
/** A reload, or a page that rewrites its own address, is not another visit. */
const SAME_VISIT_MS = 30_000
/** Taking a page out of the index, leaving no trace, takes a millisecond. For more, rewriting the index is quicker. */
const MOST_ERASED_SINGLY = 30
const PAGES_AT_ONCE = 100
const PAGES_MERGED_AT_ONCE = 50
const INDEX_PAGES_AT_ONCE = 20
/** With more matches than this, the newest are found sooner by going back through the visits. */
const MOST_SORTED = 2000
const UNINDEX = "INSERT INTO history_index (history_index, rowid, words) VALUES ('delete', @standing, @words)"
const VISITED_SINCE = 'id IN (SELECT page_id FROM history_visits WHERE at >= ?)'
const PLACES = 'url, title, icon FROM history_pages AS page LEFT JOIN site_icons USING (origin)'
const dayOf = (visit: string): string => `date(${visit}.at / 1000, 'unixepoch', 'localtime')`

/** A page from another browser's history. Its times are in milliseconds. */
export interface VisitedPage {
  url: string
  title: string
  times: number[]
}

/**
 * The time of the one visit that would be worth as much as all of these, when a visit's worth halves each fortnight.
 * It orders pages by how often and how lately they were seen, and that order does not change as time passes.
 */
export function standingOf(times: number[]): number {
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
  /** Whether the index may still hold the words of pages that have gone. */
  private readonly hasTraces = new Settings(this.database).entry<boolean>('historyHasTraces')

  visit(url: string, title: string, at = Date.now()): void {
    this.atomically(() => {
      const id = this.idOf(url) ?? this.addPage(url, title, at)
      const times = this.timesOf(id)
      if (times.some((time) => Math.abs(at - time) < SAME_VISIT_MS)) return
      this.addVisit(id, at)
      if (times.length > 0) this.restand(id)
    })
  }

  /** Adds the visits that are not here yet, in short transactions. No address may be listed twice. */
  async merge(pages: VisitedPage[], counts: MergeCounts): Promise<void> {
    await this.inSlices(this.merging(pages, counts))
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
    const tables = ['history_visits AS visit', 'history_pages AS page']
    const isRare =
      match && this.column('SELECT 1 FROM history_index(?) LIMIT 1 OFFSET ?', match, MOST_SORTED).length === 0
    const matches = `${isRare ? '' : '+'}standing IN (SELECT rowid FROM history_index(@match)) AND`
    return this.rows(
      `SELECT visit.id, at, url, title, icon
       FROM ${(isRare ? tables.toReversed() : tables).join(' CROSS JOIN ')} ON page.id = page_id
       LEFT JOIN site_icons USING (origin)
       WHERE ${match && matches} NOT EXISTS (
         SELECT 1 FROM history_visits AS later
         WHERE later.page_id = visit.page_id AND later.at > visit.at AND ${dayOf('later')} = ${dayOf('visit')}
       ) ORDER BY at DESC LIMIT @limit`,
      { match, limit },
    )
  }

  has(url: string): boolean {
    return this.idOf(url) !== undefined
  }

  originsSince(since?: number): string[] {
    if (since === undefined) return this.column('SELECT DISTINCT origin FROM history_pages')
    return this.column(`SELECT DISTINCT origin FROM history_pages WHERE ${VISITED_SINCE}`, since)
  }

  /** Removes the visit, along with that day's other visits to the page. */
  removeEntry(id: number): void {
    this.removeVisits(
      `id IN (SELECT other.id FROM history_visits AS visit JOIN history_visits AS other USING (page_id)
              WHERE visit.id = ? AND ${dayOf('other')} = ${dayOf('visit')})`,
      id,
    )
  }

  /** Removes the visits since then to these origins, or to every site if none are given. */
  async forget(since?: number, origins?: string[]): Promise<void> {
    if (since === undefined && !origins) return this.forgetAll()
    const conditions = [
      [VISITED_SINCE, since],
      ['origin IN (SELECT value FROM json_each(?))', origins && JSON.stringify(origins)],
    ].filter(([, value]) => value !== undefined)
    const where = conditions.map(([condition]) => condition).join(' AND ')
    const ids = this.column<number>(
      `SELECT id FROM history_pages WHERE ${where} ORDER BY standing`,
      ...conditions.map(([, value]) => value),
    )
    const remove = (some: number[]): void =>
      this.removeVisits('at >= ? AND page_id IN (SELECT value FROM json_each(?))', since ?? 0, JSON.stringify(some))
    if (ids.length <= MOST_ERASED_SINGLY) return remove(ids)
    await this.inSlices(this.leavingTraces(ids, remove))
    await this.eraseTraces()
  }

  /** Ends what `forget` began, also if Errand quit in the middle of it. */
  async eraseTraces(): Promise<void> {
    if (this.hasTraces.get()) await this.inSlices(this.rewriteIndex())
  }

  private *merging(pages: VisitedPage[], counts: MergeCounts): Generator<void> {
    // Pages come in rising order, so that many with the same time do not each search from the start for a free standing.
    let standing = 0
    for (let start = 0; start < pages.length; start += PAGES_MERGED_AT_ONCE) {
      const some = pages.slice(start, start + PAGES_MERGED_AT_ONCE)
      const fresh = some.filter(({ url }) => this.idOf(url) === undefined)
      const rows = fresh.map(({ url, title, times }) => {
        standing = this.unused(Math.max(standing + 1, standingOf(times)))
        return [url, new URL(url).origin, title, pageWords(title, url), standing]
      })
      // The index writes a segment for each statement.
      this.run(
        `INSERT INTO history_pages (url, origin, title, words, standing)
         SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4 FROM json_each(?)`,
        JSON.stringify(rows),
      )
      for (const page of fresh) this.addVisits(this.idOf(page.url)!, page.times)
      counts.added += fresh.length
      yield
      for (const page of some.filter((each) => !fresh.includes(each))) {
        const id = this.idOf(page.url)
        if (id !== undefined && this.addVisits(id, page.times) > 0) this.restand(id)
        counts.known++
        yield
      }
    }
  }

  /** Returns how many of them were new. */
  private addVisits(id: number, times: number[]): number {
    const here = new Set(this.timesOf(id))
    const fresh = [...new Set(times)].filter((time) => !here.has(time))
    for (const time of fresh) this.addVisit(id, time)
    return fresh.length
  }

  private addVisit(id: number, at: number): void {
    this.run('INSERT INTO history_visits (page_id, at) VALUES (?, ?)', id, at)
  }

  private idOf(url: string): number | undefined {
    return this.column<number>('SELECT id FROM history_pages WHERE url = ?', url)[0]
  }

  private forgetAll(): void {
    // Only with no keys to check does SQLite empty a table without going through its rows.
    this.database.pragma('foreign_keys = OFF')
    try {
      this.atomically(() =>
        this.database.exec(`DELETE FROM history_visits; DELETE FROM history_pages;
          INSERT INTO history_index (history_index) VALUES ('delete-all')`),
      )
    } finally {
      this.database.pragma('foreign_keys = ON')
    }
  }

  private *leavingTraces(ids: number[], remove: (some: number[]) => void): Generator<void> {
    for (let start = 0; start < ids.length; start += PAGES_AT_ONCE) {
      this.hasTraces.set(true)
      this.tellIndex('secure-delete', 0)
      remove(ids.slice(start, start + PAGES_AT_ONCE))
      this.tellIndex('secure-delete', 1)
      yield
    }
  }

  /** Merging all of the index's segments into one drops whatever is marked as deleted. */
  private *rewriteIndex(): Generator<void> {
    // A negative amount asks for that, and a step that changes nothing says that it is done.
    while (this.tellIndex('merge', -INDEX_PAGES_AT_ONCE) > 1) yield
    this.hasTraces.set(false)
  }

  /** Returns how many rows changed, the command's own included. */
  private tellIndex(command: string, value: number): number {
    const changes = (): number => this.column<number>('SELECT total_changes()')[0]!
    const before = changes()
    this.run('INSERT INTO history_index (history_index, rank) VALUES (?, ?)', command, BigInt(value))
    return changes() - before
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
      // The index gathers changes only while their ids rise.
      for (const page of gone.toSorted((a, b) => a.standing - b.standing)) this.run(UNINDEX, page)
      for (const id of this.column<number>(`SELECT id ${touched}`, ids)) this.restand(id)
    })
  }

  private addPage(url: string, title: string, at: number): number {
    const sql = 'INSERT INTO history_pages (url, origin, title, words, standing) VALUES (?, ?, ?, ?, ?)'
    return this.insert(sql, url, new URL(url).origin, title, pageWords(title, url), this.unused(at))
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
