import type { Database } from 'better-sqlite3'
import type { RoutineRun } from '../../../shared/routines/routine.ts'
import type { RowRun } from '../replay/row-run.ts'

export interface StoredRun {
  routineId?: string
  steps: string
  isScheduled: boolean
  /** Runs with the same one are compared with each other. */
  inputsDigest: string
  passes: RowRun[]
}

type Flags<Row> = { [Name in keyof Row]: Row[Name] extends boolean ? number : Row[Name] }

/** How far each run of steps has come, and what came of it. A run is deleted with its task. */
export class RunStore {
  constructor(private readonly database: Database) {}

  add(taskId: string, { routineId, steps, isScheduled, inputsDigest, passes }: StoredRun): void {
    this.database.transaction(() => {
      this.database
        .prepare(
          'INSERT INTO routine_runs (task_id, routine_id, steps, is_scheduled, inputs_digest) VALUES (?, ?, ?, ?, ?)',
        )
        .run(taskId, routineId ?? null, steps, Number(isScheduled), inputsDigest)
      passes.forEach((rowRun, position) => this.savePass(taskId, position, rowRun))
    })()
  }

  find(taskId: string): StoredRun | undefined {
    const run = this.database
      .prepare<[string], Flags<Omit<StoredRun, 'passes'>>>(
        `SELECT routine_id AS routineId, steps, is_scheduled AS isScheduled, inputs_digest AS inputsDigest
         FROM routine_runs WHERE task_id = ?`,
      )
      .get(taskId)
    const states = this.database
      .prepare<[string], string>('SELECT state FROM routine_passes WHERE task_id = ? ORDER BY position')
      .pluck()
      .all(taskId)
    const passes = states.map((state) => JSON.parse(state) as RowRun)
    return run && { ...run, routineId: run.routineId ?? undefined, isScheduled: run.isScheduled === 1, passes }
  }

  savePass(taskId: string, position: number, rowRun: RowRun): void {
    this.database.prepare('REPLACE INTO routine_passes VALUES (?, ?, ?)').run(taskId, position, JSON.stringify(rowRun))
  }

  replaceSteps(taskId: string, steps: string): void {
    this.database.prepare('UPDATE routine_runs SET steps = ? WHERE task_id = ?').run(steps, taskId)
  }

  /** Also notes whether the result differs from that of the routine's last run with the same inputs. */
  saveResult(taskId: string, digest: string): void {
    const earlier = this.database
      .prepare<[string], string>(
        `SELECT other.result_digest FROM routine_runs run JOIN routine_runs other USING (routine_id, inputs_digest)
         WHERE run.task_id = ? AND other.rowid < run.rowid AND other.result_digest IS NOT NULL
         ORDER BY other.rowid DESC LIMIT 1`,
      )
      .pluck()
      .get(taskId)
    const hasChanged = earlier !== undefined && earlier !== digest
    this.database
      .prepare('UPDATE routine_runs SET result_digest = ?, has_changed = ? WHERE task_id = ?')
      .run(digest, Number(hasChanged), taskId)
  }

  /** Newest first. */
  latest(routineId: string, limit: number): RoutineRun[] {
    return this.database
      .prepare<[string, number], Flags<RoutineRun>>(
        `SELECT id AS taskId, status, started_at AS startedAt,
           is_scheduled AS isScheduled, has_changed AS hasChanged
         FROM routine_runs JOIN tasks ON id = task_id WHERE routine_id = ? ORDER BY routine_runs.rowid DESC LIMIT ?`,
      )
      .all(routineId, limit)
      .map((run) => ({ ...run, isScheduled: run.isScheduled === 1, hasChanged: run.hasChanged === 1 }))
  }

  /** The task of the routine's last run over a CSV file. */
  latestSheet(routineId: string): string | undefined {
    return this.database
      .prepare<[string], string>(
        `SELECT task_id FROM routine_runs JOIN routine_passes USING (task_id)
         WHERE routine_id = ? AND position = 0 AND state ->> 'row' IS NOT NULL ORDER BY routine_runs.rowid DESC LIMIT 1`,
      )
      .pluck()
      .get(routineId)
  }

  /** The task in which the routine is running now. */
  activeTask(routineId: string): string | undefined {
    return this.database
      .prepare<[string], string>(
        `SELECT id FROM routine_runs JOIN tasks ON id = task_id
         WHERE routine_id = ? AND status IN ('running', 'needs_user')`,
      )
      .pluck()
      .get(routineId)
  }
}
