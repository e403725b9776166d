import { Queries } from '../queries.ts'

/** A message that may not leave. Its content, its address and its site are there only as hashes. */
export interface StoredRefusal {
  fingerprint: string
  withoutKeys: string | null
  shape: string
  /** The site of the page that sent it. */
  site: string | null
  jar: string
  tabId: string | null
  /** By the calendar, in milliseconds. */
  refusedOn: number
}

export class RefusalStore extends Queries {
  all(): StoredRefusal[] {
    return this.rows<StoredRefusal>(
      `SELECT fingerprint, without_keys AS withoutKeys, shape, site, jar, tab_id AS tabId, refused_on AS refusedOn
       FROM refusals ORDER BY refused_on`,
    )
  }

  add(refusal: StoredRefusal): void {
    this.run(
      'INSERT OR REPLACE INTO refusals VALUES (@fingerprint, @withoutKeys, @shape, @site, @jar, @tabId, @refusedOn)',
      refusal,
    )
  }

  remove(fingerprint: string): void {
    this.run('DELETE FROM refusals WHERE fingerprint = ?', fingerprint)
  }
}
