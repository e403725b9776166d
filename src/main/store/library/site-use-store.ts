import { Queries } from '../queries.ts'

const WRITE_AFTER_MS = 1000

/** When each origin could last have stored data. Electron neither dates site data nor lists who has any. */
export class SiteUseStore extends Queries {
  private readonly unwritten = new Map<string, number>()
  private timer?: NodeJS.Timeout

  note(origin: string): void {
    this.unwritten.set(origin, Date.now())
    this.timer ??= setTimeout(() => this.write(), WRITE_AFTER_MS)
  }

  originsSince(since = 0): string[] {
    this.write()
    return this.column('SELECT origin FROM site_use WHERE used_at >= ?', since)
  }

  forget(origins: string[]): void {
    this.run('DELETE FROM site_use WHERE origin IN (SELECT value FROM json_each(?))', JSON.stringify(origins))
  }

  write(): void {
    clearTimeout(this.timer)
    this.timer = undefined
    this.atomically(() => {
      for (const [origin, at] of this.unwritten) this.run('REPLACE INTO site_use VALUES (?, ?)', origin, at)
    })
    this.unwritten.clear()
  }
}
