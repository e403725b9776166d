import type { Download } from '../../../shared/browser/download.ts'
import { Queries } from '../queries.ts'

const MOST_DOWNLOADS = 300

export class DownloadStore extends Queries {
  all(): Download[] {
    const rows = this.column<string>('SELECT record FROM downloads')
    return rows.map((row) => JSON.parse(row) as Download)
  }

  put(download: Download): void {
    this.run('REPLACE INTO downloads VALUES (?, ?, ?)', download.id, download.startedAt, JSON.stringify(download))
    this.run(
      'DELETE FROM downloads WHERE id IN (SELECT id FROM downloads ORDER BY started_at DESC LIMIT -1 OFFSET ?)',
      MOST_DOWNLOADS,
    )
  }

  delete(id: string): void {
    this.run('DELETE FROM downloads WHERE id = ?', id)
  }
}
