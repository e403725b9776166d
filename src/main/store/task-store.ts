import type { Database } from 'better-sqlite3'
import type { Task, TaskEvent, TaskSummary } from '../../shared/task.ts'
import { essence } from '../../shared/text.ts'
import { emptyWriteAheadLog } from './queries.ts'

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
    emptyWriteAheadLog(this.database)
  }

  rewrite(task: Task, events: TaskEvent[]): void {
    this.database.transaction(() => {
      this.database.prepare('DELETE FROM task_events WHERE task_id = ?').run(task.id)
      this.database.prepare('UPDATE tasks SET text = ? WHERE id = ?').run(task.text, task.id)
      for (const event of events) this.append(task, event)
    })()
    emptyWriteAheadLog(this.database)
  }

  addPicture(taskId: string, step: number, jpeg: Buffer): void {
    this.database.prepare('INSERT INTO step_pictures VALUES (?, ?, ?)').run(taskId, step, jpeg)
  }

  picture(taskId: string, step: number): Buffer | undefined {
    const query = 'SELECT jpeg FROM step_pictures WHERE task_id = ? AND step = ?'
    return this.database.prepare<[string, number], Buffer>(query).pluck().get(taskId, step)
  }

  /** After a damaged database was restored, a task may have lost the end of its log, or all of it. */
  mend(): void {
    this.database.exec(`
      DELETE FROM tasks WHERE id NOT IN (SELECT task_id FROM task_events);
      UPDATE tasks SET status = 'running' WHERE 'ended' != (
        SELECT event ->> 'type' AS type FROM task_events
        WHERE task_id = tasks.id AND type IN ('created', 'continued', 'ended') ORDER BY sequence DESC LIMIT 1
      )`)
  }

  /** Drops the oldest pictures and the oldest steps' text beyond these sizes. Answers and their excerpts stay. */
  trim(pictureBytes: number, eventBytes: number): void {
    const beyond = (table: string, column: string): string => `(
      SELECT max(at) FROM (SELECT rowid AS at, sum(octet_length(${column})) OVER (ORDER BY rowid DESC) AS total FROM ${table})
      WHERE total > ?)`
    this.database
      .prepare(`DELETE FROM step_pictures WHERE rowid <= ${beyond('step_pictures', 'jpeg')}`)
      .run(pictureBytes)
    this.database
      .prepare(
        `UPDATE task_events SET event = json_set(event, '$.output', ?)
         WHERE sequence <= ${beyond('task_events', 'event')} AND length(event ->> 'output') > 200`,
      )
      .run('(This old step’s text was dropped to save space.)', eventBytes)
  }

  unfinishedIds(): string[] {
    return this.database
      .prepare<[], string>(`SELECT id FROM tasks WHERE status IN ('running', 'needs_user')`)
      .pluck()
      .all()
  }
}
