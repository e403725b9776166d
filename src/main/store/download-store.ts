import type { Database } from 'better-sqlite3'
import type { Download } from '../../shared/download.ts'

const MOST_DOWNLOADS = 300

export class DownloadStore {
  constructor(private readonly database: Database) {}

  all(): Download[] {
    const rows = this.database.prepare<[], string>('SELECT record FROM downloads').pluck().all()
    return rows.map((row) => JSON.parse(row) as Download)
  }

  put(download: Download): void {
    this.database
      .prepare('REPLACE INTO downloads VALUES (?, ?, ?)')
      .run(download.id, download.startedAt, JSON.stringify(download))
    this.database
      .prepare(
        'DELETE FROM downloads WHERE id IN (SELECT id FROM downloads ORDER BY started_at DESC LIMIT -1 OFFSET ?)',
      )
      .run(MOST_DOWNLOADS)
  }

  delete(id: string): void {
    this.database.prepare('DELETE FROM downloads WHERE id = ?').run(id)
  }
}
