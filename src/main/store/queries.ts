import type { Database, Statement } from 'better-sqlite3'

/** The base of a store whose statements are each prepared once, on first use. */
export class Queries {
  private readonly statements = new Map<string, Statement>()

  constructor(protected readonly database: Database) {}

  /** All of the work is stored, or none of it. */
  atomically<Result>(work: () => Result): Result {
    return this.database.transaction(work)()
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

  private prepared(sql: string): Statement {
    if (!this.statements.has(sql)) this.statements.set(sql, this.database.prepare(sql))
    return this.statements.get(sql)!
  }
}

/** Until then, the write-ahead log still holds what was deleted. */
export function emptyWriteAheadLog(database: Database): void {
  database.pragma('wal_checkpoint(TRUNCATE)')
}
