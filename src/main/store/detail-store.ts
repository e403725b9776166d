import { randomUUID } from 'node:crypto'
import type { Database } from 'better-sqlite3'
import { MOST_DETAILS, problemWith, titleOf, type Detail, type NewDetail } from '../../shared/tasks/detail.ts'
import { caseless } from '../../shared/text/words.ts'
import { emptyWriteAheadLog } from './queries.ts'
import { Settings, type Setting } from './settings.ts'

/** The details that the user entered about themselves. */
export class DetailStore {
  private readonly stored: Setting<Detail[]>

  constructor(private readonly database: Database) {
    this.stored = new Settings(database).entry('details')
  }

  all(): Detail[] {
    return this.stored.get() ?? []
  }

  /** Saves all or none. Each takes the place of one with the same title. */
  save(fresh: NewDetail[]): void {
    const problem = fresh.map(problemWith).find(Boolean)
    if (problem) throw new Error(problem)
    const all = [...this.all(), ...fresh.map((detail) => ({ ...detail, id: randomUUID() }))]
    const byTitle = new Map(all.map((detail) => [caseless(titleOf(detail)), detail]))
    if (byTitle.size > MOST_DETAILS) throw new Error(`Errand keeps at most ${MOST_DETAILS} details. Delete one first.`)
    this.write([...byTitle.values()])
  }

  remove(id: string): void {
    this.write(this.all().filter((detail) => detail.id !== id))
  }

  private write(details: Detail[]): void {
    this.stored.set(details)
    emptyWriteAheadLog(this.database)
  }
}
