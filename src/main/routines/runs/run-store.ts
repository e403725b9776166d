import type { RoutineRun } from '../../../shared/routines/routine.ts'
import { Queries } from '../../store/queries.ts'
import type { RowRun } from '../replay/row-run.ts'

export interface StoredRun {
  steps: string
  rowRuns: RowRun[]
}

interface NewRun extends StoredRun {
  routineId?: string
  isScheduled: boolean
  /** Results are compared only between runs that have the same digest. */
  inputsDigest: string
}

/** A round of a loop is stored after the row that it belongs to, with that row's position and the loop's index. */
type Stored = RowRun & { owner?: Owner }
type Owner = [position: number, index: number]

type Flag = 'isScheduled' | 'hasChanged'

/** Stores how far each run of steps has come, and what came of it. A run is deleted with its task. */
export class RunStore extends Queries {
  private readonly places = new WeakMap<RowRun, { position: number; owner?: Owner }>()

  add(taskId: string, { routineId, steps, isScheduled, inputsDigest, rowRuns }: NewRun): void {
    const sql =
      'INSERT INTO routine_runs (task_id, routine_id, steps, is_scheduled, inputs_digest) VALUES (?, ?, ?, ?, ?)'
    this.atomically(() => {
      this.run(sql, taskId, routineId ?? null, steps, Number(isScheduled), inputsDigest)
      this.append(taskId, rowRuns)
    })
  }

  find(taskId: string): StoredRun | undefined {
    const [steps] = this.column<string>('SELECT steps FROM routine_runs WHERE task_id = ?', taskId)
    const states = this.column<string>('SELECT state FROM routine_passes WHERE task_id = ? ORDER BY position', taskId)
    const all = states.map((state) => JSON.parse(state) as Stored)
    const rowRuns: RowRun[] = []
    for (const rowRun of all) {
      const { owner } = rowRun
      delete rowRun.owner
      ;(owner ? all[owner[0]]!.loops![owner[1]]!.rounds : rowRuns).push(rowRun)
    }
    return steps === undefined ? undefined : { steps, rowRuns }
  }

  saveRowRun(taskId: string, rowRun: RowRun): void {
    const { position, owner } = this.places.get(rowRun)!
    const loops = Object.entries(rowRun.loops ?? {}).map(([index, loop]) => [index, { ...loop, rounds: [] }])
    const state = { ...rowRun, owner, loops: loops.length > 0 ? Object.fromEntries(loops) : undefined }
    this.run('REPLACE INTO routine_passes VALUES (?, ?, ?)', taskId, position, JSON.stringify(state))
  }

  addRounds(taskId: string, rowRun: RowRun, index: number, rounds: RowRun[]): void {
    this.atomically(() => {
      this.saveRowRun(taskId, rowRun)
      this.append(taskId, rounds, [this.places.get(rowRun)!.position, index])
    })
  }

  replace(taskId: string, { steps, rowRuns }: StoredRun): void {
    this.atomically(() => {
      this.run('UPDATE routine_runs SET steps = ? WHERE task_id = ?', steps, taskId)
      this.run('DELETE FROM routine_passes WHERE task_id = ?', taskId)
      this.append(taskId, rowRuns)
    })
  }

  /** Also notes whether the result differs from that of the routine's last run with the same inputs. */
  saveResult(taskId: string, digest: string): void {
    const [earlier = digest] = this.column<string>(
      `SELECT other.result_digest FROM routine_runs run JOIN routine_runs other USING (routine_id, inputs_digest)
       WHERE run.task_id = ? AND other.rowid < run.rowid AND other.result_digest IS NOT NULL
       ORDER BY other.rowid DESC LIMIT 1`,
      taskId,
    )
    const hasChanged = Number(earlier !== digest)
    this.run('UPDATE routine_runs SET result_digest = ?, has_changed = ? WHERE task_id = ?', digest, hasChanged, taskId)
  }

  markChanged(taskId: string, hasChanged: boolean): void {
    this.run('UPDATE routine_runs SET has_changed = ? WHERE task_id = ?', Number(hasChanged), taskId)
  }

  /** The routine's runs, newest first. */
  latest(routineId: string, limit: number): RoutineRun[] {
    return this.rows<Omit<RoutineRun, Flag> & Record<Flag, number>>(
      `SELECT id AS taskId, status, started_at AS startedAt, is_scheduled AS isScheduled, has_changed AS hasChanged
       FROM routine_runs JOIN tasks ON id = task_id WHERE routine_id = ? ORDER BY routine_runs.rowid DESC LIMIT ?`,
      routineId,
      limit,
    ).map((run) => ({ ...run, isScheduled: Boolean(run.isScheduled), hasChanged: Boolean(run.hasChanged) }))
  }

  /** The task of the routine's last run over a CSV file. */
  latestSheet(routineId: string): string | undefined {
    return this.column<string>(
      `SELECT task_id FROM routine_runs JOIN routine_passes USING (task_id)
       WHERE routine_id = ? AND position = 0 AND state ->> 'row' IS NOT NULL ORDER BY routine_runs.rowid DESC LIMIT 1`,
      routineId,
    )[0]
  }

  /** The task in which the routine is running now. */
  activeTask(routineId: string): string | undefined {
    return this.column<string>(
      `SELECT id FROM routine_runs JOIN tasks ON id = task_id WHERE routine_id = ? AND status IN ('running', 'needs_user')`,
      routineId,
    )[0]
  }

  private append(taskId: string, rowRuns: RowRun[], owner?: Owner): void {
    const [first] = this.column<number>(
      'SELECT coalesce(max(position) + 1, 0) FROM routine_passes WHERE task_id = ?',
      taskId,
    )
    for (const [at, rowRun] of rowRuns.entries()) {
      this.places.set(rowRun, { position: first! + at, owner })
      this.saveRowRun(taskId, rowRun)
    }
    for (const [at, { loops = {} }] of rowRuns.entries())
      for (const [index, { rounds }] of Object.entries(loops)) this.append(taskId, rounds, [first! + at, Number(index)])
  }
}
