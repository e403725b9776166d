import { randomBytes } from 'node:crypto'
import type { Definition, Routine } from '../../shared/routines/routine.ts'
import { Queries } from '../store/queries.ts'

function routineOf({ id, definition }: { id: string; definition: string }): Routine {
  return { ...(JSON.parse(definition) as Definition), id }
}

export class RoutineStore extends Queries {
  all(): Routine[] {
    return this.stored().map(({ routine }) => routine)
  }

  /** The routines whose schedule is not paused, each with the time up to which it has been served. */
  scheduled(): { routine: Routine; servedAt: number }[] {
    return this.stored().filter(({ routine: { schedule } }) => schedule && !schedule.paused)
  }

  put(
    { name, steps, values, task, schedule, watch, profileId }: Definition,
    id = randomBytes(5).toString('hex'),
  ): Routine {
    const definition = JSON.stringify({ name, steps, values, task, schedule, watch, profileId })
    const sql = 'INSERT INTO routines VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET definition = excluded.definition'
    this.run(sql, id, definition, Date.now())
    return routineOf({ id, definition })
  }

  markServed(id: string, at: number): void {
    this.run('UPDATE routines SET served_at = ? WHERE id = ?', at, id)
  }

  remove(id: string): void {
    this.run('DELETE FROM routines WHERE id = ?', id)
  }

  private stored(): { routine: Routine; servedAt: number }[] {
    const rows = this.rows<{ id: string; definition: string; served_at: number }>('SELECT * FROM routines')
    return rows.map((row) => ({ routine: routineOf(row), servedAt: row.served_at }))
  }
}
