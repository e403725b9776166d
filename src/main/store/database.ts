import { existsSync, renameSync, statSync } from 'node:fs'
import Sqlite, { type Database } from 'better-sqlite3'

/** Takes the database from one format to the next, as SQL or as a function. */
export type Migration = string | ((database: Database) => void)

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

function formatOf(database: Database): number {
  return database.pragma('user_version', { simple: true }) as number
}

/** The file is opened read-only, so that a database that is newer or damaged stays exactly as it is. */
function isSound(path: string, newestFormat: number): boolean {
  const hasCrashed = existsSync(`${path}-wal`)
  const database = new Sqlite(path, { readonly: true })
  try {
    if (formatOf(database) > newestFormat)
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

function connect(path: string): Database {
  const database = new Sqlite(path)
  database.pragma('journal_mode = WAL')
  // What the user deletes must not linger in free pages.
  database.pragma('secure_delete = ON')
  return database
}

/** Applies the migrations that the database lacks, in one transaction. */
function migrate(database: Database, migrations: Migration[]): void {
  const pending = migrations.slice(formatOf(database))
  // With nothing to write, Errand still opens on a full disk.
  if (pending.length === 0) return
  database.transaction(() => {
    for (const migration of pending) {
      if (typeof migration === 'string') database.exec(migration)
      else migration(database)
    }
    database.pragma(`user_version = ${migrations.length}`)
  })()
}

/** Copies the rows of each table up to its first unreadable one. */
function copyRows(damaged: Database, into: Database): void {
  const query = `SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT LIKE 'sqlite%'`
  // A table may be copied before the one that it refers to. A task whose row is lost leaves events that nothing reads.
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
}

/** Restores the rows in the format that they were written in, so that the later migrations convert them. */
function salvage(path: string, into: Database, migrations: Migration[]): void {
  const damaged = new Sqlite(path, { readonly: true })
  try {
    migrate(into, migrations.slice(0, formatOf(damaged)))
    copyRows(damaged, into)
  } catch (error) {
    if (!isDamage(error)) throw error
  } finally {
    damaged.close()
  }
}

function moveAside(path: string): string {
  const newPath = path.replace(/\.db$/, `.damaged-${new Date().toISOString().replace(/\D/g, '')}.db`)
  for (const suffix of ['-wal', '-shm', '']) if (existsSync(path + suffix)) renameSync(path + suffix, newPath + suffix)
  return newPath
}

export function openDatabase(path: string, migrations: Migration[]): OpenedDatabase {
  const setAside = existsSync(path) && !isSound(path, migrations.length) ? moveAside(path) : undefined
  const database = connect(path)
  if (setAside) salvage(setAside, database, migrations)
  migrate(database, migrations)
  return { database, setAside }
}
