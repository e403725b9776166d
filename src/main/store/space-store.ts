import type { Colour } from '../../shared/browser/space.ts'
import { Queries } from './queries.ts'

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
export class SpaceStore extends Queries {
  /** Each open Space's position and record as they were last written. */
  private written = new Map<string, string>()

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
    this.atomically(() => {
      for (const [position, record] of records.entries()) {
        const text = JSON.stringify(record)
        current.set(record.id, position + text)
        if (earlier.get(record.id) === position + text) continue
        this.run('REPLACE INTO spaces VALUES (?, ?, NULL, ?)', record.id, position, text)
      }
      for (const id of earlier.keys()) if (!current.has(id)) this.delete(id)
    })
    this.written = current
  }

  archive(record: SpaceRecord, archivedAt: number): void {
    this.written.delete(record.id)
    this.run('REPLACE INTO spaces VALUES (?, 0, ?, ?)', record.id, archivedAt, JSON.stringify(record))
    this.run(
      `DELETE FROM spaces WHERE id IN
           (SELECT id FROM spaces WHERE archived_at IS NOT NULL ORDER BY archived_at DESC, rowid DESC LIMIT -1 OFFSET ?)`,
      MOST_ARCHIVED,
    )
  }

  delete(id: string): void {
    this.written.delete(id)
    this.run('DELETE FROM spaces WHERE id = ?', id)
  }

  icon(key: string): string | undefined {
    return this.column<string>('SELECT data_url FROM tab_icons WHERE key = ?', key)[0]
  }

  addIcon(key: string, dataUrl: string): void {
    this.run('INSERT OR IGNORE INTO tab_icons VALUES (?, ?)', key, dataUrl)
  }

  dropUnusedIcons(): void {
    this.database.exec(`DELETE FROM tab_icons WHERE key NOT IN
      (SELECT tab.value ->> 'icon' FROM spaces, json_each(record, '$.tabs') AS tab WHERE tab.value ->> 'icon' NOT NULL)`)
  }

  private records(condition: string, ...values: string[]): { record: SpaceRecord; archivedAt: number }[] {
    return this.rows<{ record: string; archivedAt: number }>(
      `SELECT record, archived_at AS archivedAt FROM spaces WHERE ${condition}`,
      ...values,
    ).map(({ record, archivedAt }) => ({ record: JSON.parse(record) as SpaceRecord, archivedAt }))
  }
}
