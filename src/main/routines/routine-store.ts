import { randomBytes } from 'node:crypto'
import type { Database } from 'better-sqlite3'
import type { Definition, Routine } from '../../shared/routines/routine.ts'

interface Row {
  id: string
  definition: string
  served_at: number
}

function routineOf({ id, definition }: Row): Routine {
  return { ...(JSON.parse(definition) as Definition), id }
}

export class RoutineStore {
  constructor(private readonly database: Database) {}

  all(): Routine[] {
    return this.rows().map(routineOf)
  }

  /** Those with a schedule that is not paused, each with the time up to which it has been served. */
  scheduled(): { routine: Routine; servedAt: number }[] {
    return this.rows()
      .map((row) => ({ routine: routineOf(row), servedAt: row.served_at }))
      .filter(({ routine: { schedule } }) => schedule && !schedule.paused)
  }

  put({ name, steps, values, task, schedule, profileId }: Definition, id = randomBytes(5).toString('hex')): Routine {
    const definition = JSON.stringify({ name, steps, values, task, schedule, profileId })
    this.database
      .prepare('INSERT INTO routines VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET definition = excluded.definition')
      .run(id, definition, Date.now())
    return routineOf({ id, definition, served_at: 0 })
  }

  /** All or none. */
  putAll(definitions: Definition[]): void {
    this.database.transaction(() => definitions.forEach((definition) => this.put(definition)))()
  }

  markServed(id: string, at: number): void {
    this.database.prepare('UPDATE routines SET served_at = ? WHERE id = ?').run(at, id)
  }

  remove(id: string): void {
    this.database.prepare('DELETE FROM routines WHERE id = ?').run(id)
  }

  private rows(): Row[] {
    return this.database.prepare<[], Row>('SELECT * FROM routines').all()
  }
}
