import type { Database } from 'better-sqlite3'
import { isDiskFull } from './database.ts'
import { emptyWriteAheadLog } from './queries.ts'
import { Settings, type Setting } from './settings.ts'

/** Rewriting a larger file would stall the window, so that waits for the quit. */
const LARGEST_QUICK_BYTES = 32_000_000

/** SQLite overwrites a deleted row, but not the copies that it left behind whenever it moved the row to another page. */
export class Remnants {
  private readonly mayExist: Setting<boolean>

  constructor(private readonly database: Database) {
    this.mayExist = new Settings(database).entry('hasRemnants')
  }

  noteRemoval(): void {
    this.mayExist.set(true)
    emptyWriteAheadLog(this.database)
  }

  eraseIfQuick(): void {
    const sql =
      'SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size'
    if (this.database.prepare<[], number>(sql).pluck().get()! <= LARGEST_QUICK_BYTES) this.erase()
  }

  /** Rewrites the file, if anything has been removed since the last time. */
  erase(): void {
    if (!this.mayExist.get()) return
    try {
      this.database.exec('VACUUM')
      this.mayExist.set(false)
    } catch (error) {
      // It needs room for a second copy, and is tried again at the next quit.
      if (!isDiskFull(error)) throw error
    }
    emptyWriteAheadLog(this.database)
  }
}
