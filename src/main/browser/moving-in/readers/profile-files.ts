import { copyFile, chmod, mkdtemp, readFile, rm, stat } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import Sqlite, { type Database } from 'better-sqlite3'

const COMPANIONS = ['', '-wal', '-journal']
const COPY_TRIES = 5
const COPY_PAUSE_MS = 200

/** Its message is ready for the user. */
export class Unreadable extends Error {}

const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? ''

function unlessMissing(error: unknown): undefined {
  if (codeOf(error) !== 'ENOENT') throw error
}

/** Changes whenever the database or one of its logs is written to. */
async function stampOf(path: string): Promise<string> {
  const stats = await Promise.all(COMPANIONS.map((suffix) => stat(path + suffix).catch(unlessMissing)))
  return stats.map((each) => `${each?.size} ${each?.mtimeMs}`).join()
}

/** Reads another browser's files, never writes to them, and says what is wrong with one. A missing file gives nothing. */
export class ProfileFiles {
  /** `scratch` is a private folder for copies. */
  constructor(
    readonly browser: string,
    private readonly scratch: string,
  ) {}

  async parse<Result>(path: string, read: (bytes: Buffer) => Result): Promise<Result | undefined> {
    try {
      const bytes = await readFile(path).catch(unlessMissing)
      return bytes && read(bytes)
    } catch (error) {
      throw this.explain(path, error)
    }
  }

  /** It works on a copy. SQLite writes beside a database even to read it, and a running browser holds its locks. */
  async query<Result>(path: string, read: (database: Database) => Result): Promise<Result | undefined> {
    const folder = await mkdtemp(join(this.scratch, 'copy-'))
    let database: Database | undefined
    try {
      if (!(await stat(path).catch(unlessMissing))?.size) return undefined
      database = new Sqlite(await this.copyAtRest(path, join(folder, 'copy')))
      if (database.pragma('quick_check(1)', { simple: true }) !== 'ok') throw new Error('The check failed.')
      return read(database)
    } catch (error) {
      throw this.explain(path, error)
    } finally {
      database?.close()
      await rm(folder, { recursive: true, force: true })
    }
  }

  newer(path: string): Unreadable {
    return new Unreadable(
      `${this.nameOf(path)} is from a version of ${this.browser} that Errand does not know. Update both, and try again.`,
    )
  }

  private async copyAtRest(path: string, copy: string): Promise<string> {
    for (let tries = 0; tries < COPY_TRIES; tries++) {
      const before = await stampOf(path)
      for (const suffix of COMPANIONS) {
        await rm(copy + suffix, { force: true })
        await copyFile(path + suffix, copy + suffix).then(() => chmod(copy + suffix, 0o600), unlessMissing)
      }
      if (before === (await stampOf(path))) return copy
      await sleep(COPY_PAUSE_MS)
    }
    throw this.locked(path)
  }

  private locked(path: string): Unreadable {
    return new Unreadable(`${this.nameOf(path)} is in use. Quit ${this.browser}, and try again.`)
  }

  private explain(path: string, error: unknown): Unreadable {
    if (error instanceof Unreadable) return error
    const [code, name] = [codeOf(error), this.nameOf(path)]
    if (code === 'EBUSY') return this.locked(path)
    // SQLite's general error, which for a sound file means that a table or a column is not there.
    if (code === 'SQLITE_ERROR') return this.newer(path)
    if (code === 'ENOSPC' || code === 'SQLITE_FULL') return new Unreadable(`The disk is too full to read ${name}.`)
    if (code !== 'EACCES' && code !== 'EPERM') return new Unreadable(`${name} is damaged.`, { cause: error })
    const remedy = ' Give it Full Disk Access in System Settings › Privacy & Security, and try again.'
    return new Unreadable(`Errand is not allowed to read ${name}.${process.platform === 'darwin' ? remedy : ''}`)
  }

  private nameOf(path: string): string {
    return `${this.browser}’s file “${basename(path)}”`
  }
}

export function rowsOf<Row>(database: Database, sql: string): Row[] {
  return database.prepare<[], Row>(sql).all()
}

/** `sql` selects `url`, `title` and `times`, which is a JSON array. */
export function pagesOf(database: Database, sql: string): { url: string; title: string; times: number[] }[] {
  return rowsOf<{ url: string; title: string | null; times: string }>(database, sql).map(({ url, title, times }) => ({
    url,
    title: title ?? '',
    times: JSON.parse(times) as number[],
  }))
}
