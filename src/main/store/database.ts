import { existsSync, renameSync, statSync } from 'node:fs'
import Sqlite, { type Database } from 'better-sqlite3'
import { MIGRATIONS } from './migrations.ts'

export interface OpenedDatabase {
  database: Database
  /** Where a damaged database was moved to. What could be read of it is in the new one. */
  setAside?: string
}

/** Checking reads the whole file, so a larger one is checked only after a crash. */
const ALWAYS_CHECKED_BYTES = 32_000_000

function isDamage(error: unknown): boolean {
  return error instanceof Sqlite.SqliteError && /^SQLITE_(CORRUPT|NOTADB)/.test(error.code)
}

export function isDiskFull(error: unknown): boolean {
  return error instanceof Sqlite.SqliteError && error.code === 'SQLITE_FULL'
}

/** Opened to read only, so that a database that is newer or damaged stays exactly as it is. */
function isSound(path: string): boolean {
  const hasCrashed = existsSync(`${path}-wal`)
  const database = new Sqlite(path, { readonly: true })
  try {
    if ((database.pragma('user_version', { simple: true }) as number) > MIGRATIONS.length)
      throw new Error(`${path} was written by a newer Errand. Update Errand to open it.`)
    const isChecked = hasCrashed || statSync(path).size <= ALWAYS_CHECKED_BYTES
    return !isChecked || database.pragma('quick_check(1)', { simple: true }) === 'ok'
  } catch (error) {
    if (isDamage(error)) return false
    throw error
  } finally {
    database.close()
  }
}

function openMigrated(path: string): Database {
  const database = new Sqlite(path)
  database.pragma('journal_mode = WAL')
  // What the user deletes must not linger in free pages.
  database.pragma('secure_delete = ON')
  const version = database.pragma('user_version', { simple: true }) as number
  // With nothing to write, Errand still opens on a full disk.
  if (version === MIGRATIONS.length) return database
  database.transaction(() => {
    for (const migration of MIGRATIONS.slice(version)) database.exec(migration)
    database.pragma(`user_version = ${MIGRATIONS.length}`)
  })()
  return database
}

/** Copies the rows of each table up to its first unreadable one. */
function salvage(path: string, into: Database): void {
  const damaged = new Sqlite(path, { readonly: true })
  const query = `SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT LIKE 'sqlite%'`
  // Tables come in no order of theirs. A task whose row is lost leaves events that nothing reads.
  into.pragma('foreign_keys = OFF')
  into.transaction(() => {
    for (const table of into.prepare<[], string>(query).pluck().all()) {
      try {
        const rows = damaged.prepare(`SELECT * FROM ${table}`).raw()
        const columns = rows.columns().map(({ name }) => `"${name}"`)
        const insert = into.prepare(
          `INSERT OR IGNORE INTO ${table} (${columns.join()}) VALUES (${columns.map(() => '?').join()})`,
        )
        for (const row of rows.iterate()) insert.run(row)
      } catch (error) {
        if (!(error instanceof Sqlite.SqliteError)) throw error
      }
    }
  })()
  into.pragma('foreign_keys = ON')
  damaged.close()
}

export function openDatabase(path: string): OpenedDatabase {
  if (!existsSync(path) || isSound(path)) return { database: openMigrated(path) }
  const setAside = path.replace(/\.db$/, `.damaged-${new Date().toISOString().replace(/\D/g, '')}.db`)
  for (const suffix of ['-wal', '-shm', '']) if (existsSync(path + suffix)) renameSync(path + suffix, setAside + suffix)
  const database = openMigrated(path)
  salvage(setAside, database)
  return { database, setAside }
}
