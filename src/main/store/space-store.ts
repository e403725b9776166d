import type { Database } from 'better-sqlite3'
import type { Colour } from '../../shared/space.ts'

/** A tab's back history. */
export interface Trail {
  entries: { url: string; title: string; pageState?: string }[]
  index: number
}

export interface TabRecord {
  id: string
  trail: Trail
  icon?: string
  pinned: boolean
  muted: boolean
}

export interface SpaceRecord {
  id: string
  name: string
  colour: Colour
  profileId: string
  finishedAt?: number
  tabs: TabRecord[]
  activeTabId?: string
}

const MOST_ARCHIVED = 500

/** The Spaces that come back at the next start, the archived ones, and their tabs' icons. */
export class SpaceStore {
  /** Each open Space's position and record as they were last written. */
  private written = new Map<string, string>()

  constructor(private readonly database: Database) {}

  open(): SpaceRecord[] {
    const records = this.records('archived_at IS NULL ORDER BY position').map(({ record }) => record)
    this.written = new Map(records.map(({ id }) => [id, '']))
    return records
  }

  /** Latest first. */
  archived(): { record: SpaceRecord; archivedAt: number }[] {
    return this.records('archived_at IS NOT NULL ORDER BY archived_at DESC, rowid DESC')
  }

  findArchived(id: string): SpaceRecord | undefined {
    return this.records('archived_at IS NOT NULL AND id = ?', id)[0]?.record
  }

  saveOpen(records: SpaceRecord[]): void {
    const earlier = this.written
    const current = new Map<string, string>()
    this.database.transaction(() => {
      for (const [position, record] of records.entries()) {
        const text = JSON.stringify(record)
        current.set(record.id, position + text)
        if (earlier.get(record.id) === position + text) continue
        this.database.prepare('REPLACE INTO spaces VALUES (?, ?, NULL, ?)').run(record.id, position, text)
      }
      for (const id of earlier.keys()) if (!current.has(id)) this.delete(id)
    })()
    this.written = current
  }

  archive(record: SpaceRecord, archivedAt: number): void {
    this.written.delete(record.id)
    this.database.prepare('REPLACE INTO spaces VALUES (?, 0, ?, ?)').run(record.id, archivedAt, JSON.stringify(record))
    this.database
      .prepare(
        `DELETE FROM spaces WHERE id IN
           (SELECT id FROM spaces WHERE archived_at IS NOT NULL ORDER BY archived_at DESC, rowid DESC LIMIT -1 OFFSET ?)`,
      )
      .run(MOST_ARCHIVED)
  }

  delete(id: string): void {
    this.written.delete(id)
    this.database.prepare('DELETE FROM spaces WHERE id = ?').run(id)
  }

  icon(key: string): string | undefined {
    return this.database.prepare<[string], string>('SELECT data_url FROM tab_icons WHERE key = ?').pluck().get(key)
  }

  addIcon(key: string, dataUrl: string): void {
    this.database.prepare('INSERT OR IGNORE INTO tab_icons VALUES (?, ?)').run(key, dataUrl)
  }

  dropUnusedIcons(): void {
    this.database.exec(`DELETE FROM tab_icons WHERE key NOT IN
      (SELECT tab.value ->> 'icon' FROM spaces, json_each(record, '$.tabs') AS tab WHERE tab.value ->> 'icon' NOT NULL)`)
  }

  private records(condition: string, ...values: string[]): { record: SpaceRecord; archivedAt: number }[] {
    return this.database
      .prepare<string[], { record: string; archivedAt: number }>(
        `SELECT record, archived_at AS archivedAt FROM spaces WHERE ${condition}`,
      )
      .all(...values)
      .map(({ record, archivedAt }) => ({ record: JSON.parse(record) as SpaceRecord, archivedAt }))
  }
}
