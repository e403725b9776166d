import type { Database } from 'better-sqlite3'
import type { Task, TaskEvent, TaskSummary } from '../../shared/task.ts'
import { essence } from '../../shared/text.ts'

const SUMMARY = 'id, text, status, space_id AS spaceId, started_at AS startedAt, routine'

type Row = Omit<TaskSummary, 'routine'> & { routine: string | null }

function summaryOf({ routine, ...task }: Row): TaskSummary {
  return routine ? { ...task, routine: JSON.parse(routine) as Task['routine'] } : task
}

export class TaskStore {
  constructor(private readonly database: Database) {}

  /** The task's row is its state after the event, kept so that listing tasks needs no log. */
  append({ id, text, status, spaceId, startedAt, result, routine }: Task, event: TaskEvent): void {
    const { database } = this
    database.transaction(() => {
      database
        .prepare(
          `INSERT INTO tasks VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
           SET status = excluded.status, space_id = excluded.space_id, answer = excluded.answer`,
        )
        .run(id, text, status, spaceId, startedAt, result?.answer ?? '', routine ? JSON.stringify(routine) : null)
      database.prepare('INSERT INTO task_events (task_id, event) VALUES (?, ?)').run(id, JSON.stringify(event))
    })()
  }

  events(taskId: string): TaskEvent[] {
    const query = 'SELECT event FROM task_events WHERE task_id = ? ORDER BY sequence'
    const events = this.database.prepare<[string], string>(query).pluck().all(taskId)
    return events.map((event) => JSON.parse(event) as TaskEvent)
  }

  latest(limit: number): TaskSummary[] {
    const query = `SELECT ${SUMMARY} FROM tasks ORDER BY rowid DESC LIMIT ?`
    return this.database.prepare<[number], Row>(query).all(limit).map(summaryOf)
  }

  /** The latest tasks whose text or answer holds every word. SQLite folds the case of ASCII only. */
  search(words: string, limit: number): TaskSummary[] {
    const wanted = words.split(/\s+/).map(essence)
    const query = `SELECT ${SUMMARY}, answer FROM tasks ORDER BY rowid DESC`
    const found: TaskSummary[] = []
    for (const { answer, ...task } of this.database.prepare<[], Row & { answer: string }>(query).iterate()) {
      const text = essence(task.text + answer)
      if (wanted.every((word) => text.includes(word)) && found.push(summaryOf(task)) === limit) break
    }
    return found
  }

  remove(id: string): void {
    this.database.prepare('DELETE FROM tasks WHERE id = ?').run(id)
    // Until then the write-ahead log still holds the task's pages.
    this.database.pragma('wal_checkpoint(TRUNCATE)')
  }

  addPicture(taskId: string, step: number, jpeg: Buffer): void {
    this.database.prepare('INSERT INTO step_pictures VALUES (?, ?, ?)').run(taskId, step, jpeg)
  }

  picture(taskId: string, step: number): Buffer | undefined {
    const query = 'SELECT jpeg FROM step_pictures WHERE task_id = ? AND step = ?'
    return this.database.prepare<[string, number], Buffer>(query).pluck().get(taskId, step)
  }

  unfinishedIds(): string[] {
    return this.database
      .prepare<[], string>(`SELECT id FROM tasks WHERE status IN ('running', 'needs_user')`)
      .pluck()
      .all()
  }
}
