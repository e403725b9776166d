import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Database, Statement } from 'better-sqlite3'

const SLICE_MS = 15

/** How many records an import has added so far, and how many were there already. */
export interface MergeCounts {
  added: number
  known: number
}

/** The base of a store whose statements are each prepared once, on first use. */
export class Queries {
  private readonly statements = new Map<string, Statement>()

  constructor(protected readonly database: Database) {}

  /** All of the work is stored, or none of it. */
  atomically<Result>(work: () => Result): Result {
    return this.database.transaction(work)()
  }

  /** Runs long work as short transactions, with the process free between them. One may end wherever `work` yields. */
  protected async inSlices(work: Iterator<unknown>): Promise<void> {
    const slice = (): boolean => {
      const endAt = performance.now() + SLICE_MS
      while (performance.now() < endAt) if (work.next().done) return false
      return true
    }
    while (this.atomically(slice)) await nextTurn()
  }

  protected rows<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.prepared(sql).all(...values) as Row[]
  }

  protected column<Value>(sql: string, ...values: unknown[]): Value[] {
    return this.prepared(sql)
      .pluck()
      .all(...values) as Value[]
  }

  /** Returns how many rows changed. */
  protected run(sql: string, ...values: unknown[]): number {
    return this.prepared(sql).run(...values).changes
  }

  /** Returns the new row's id. `RETURNING` would take twice as long. */
  protected insert(sql: string, ...values: unknown[]): number {
    return Number(this.prepared(sql).run(...values).lastInsertRowid)
  }

  private prepared(sql: string): Statement {
    if (!this.statements.has(sql)) this.statements.set(sql, this.database.prepare(sql))
    return this.statements.get(sql)!
  }
}

/** The write-ahead log holds deleted rows until it is emptied. */
export function emptyWriteAheadLog(database: Database): void {
  database.pragma('wal_checkpoint(TRUNCATE)')
}
