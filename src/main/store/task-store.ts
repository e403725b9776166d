import type { Database } from 'better-sqlite3'
import type { TaskEvent, TaskSummary } from '../../shared/task.ts'

export class TaskStore {
  constructor(private readonly database: Database) {}

  /** `summary` is the task after the event, kept so that listing tasks needs no log. */
  append({ id, text, status, spaceId, startedAt }: TaskSummary, event: TaskEvent): void {
    const { database } = this
    database.transaction(() => {
      database
        .prepare('INSERT INTO tasks VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET status = excluded.status')
        .run(id, text, status, spaceId, startedAt)
      database.prepare('INSERT INTO task_events (task_id, event) VALUES (?, ?)').run(id, JSON.stringify(event))
    })()
  }

  events(taskId: string): TaskEvent[] {
    const query = 'SELECT event FROM task_events WHERE task_id = ? ORDER BY sequence'
    const events = this.database.prepare<[string], string>(query).pluck().all(taskId)
    return events.map((event) => JSON.parse(event) as TaskEvent)
  }

  latest(limit: number): TaskSummary[] {
    const query =
      'SELECT id, text, status, space_id AS spaceId, started_at AS startedAt FROM tasks ORDER BY rowid DESC LIMIT ?'
    return this.database.prepare<[number], TaskSummary>(query).all(limit)
  }

  unfinishedIds(): string[] {
    return this.database
      .prepare<[], string>(`SELECT id FROM tasks WHERE status IN ('running', 'needs_user')`)
      .pluck()
      .all()
  }
}
