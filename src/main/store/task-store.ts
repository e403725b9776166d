import type { ResultItem } from '../../shared/results/items.ts'
import { doubtAbout, wasDenied } from '../../shared/tasks/recap.ts'
import type { Task, TaskEvent, TaskSummary } from '../../shared/tasks/task.ts'
import { essence } from '../../shared/text/words.ts'
import { emptyWriteAheadLog, Queries } from './queries.ts'

const SUMMARY = `id, text, status, space_id AS spaceId, started_at AS startedAt, routine, is_in_doubt AS isInDoubt,
  was_denied AS isDenied`
const DROP_RESULT = `UPDATE task_events SET event = json_set(event, '$.items', json(?))
  WHERE sequence = ? AND length(event ->> 'items') > 400`
const TRIMMED: ResultItem[] = [{ kind: 'trimmed' }]

type Row = Omit<TaskSummary, 'routine' | 'isInDoubt'> & { routine: string | null; isInDoubt: number; isDenied: number }

function summaryOf({ routine, isInDoubt, isDenied, ...task }: Row): TaskSummary {
  return {
    ...task,
    routine: routine ? (JSON.parse(routine) as Task['routine']) : undefined,
    isInDoubt: isInDoubt === 1,
    wasDenied: isDenied === 1,
  }
}

/** All that was said after the task's own text, which a search looks through. */
function conversationOf({ remarks, result }: Task): string {
  const earlier = remarks.flatMap(({ kind, text, follows }) => [follows?.result.answer, kind === 'typed' && text])
  return [...earlier, result?.answer].filter(Boolean).join('\n')
}

export class TaskStore extends Queries {
  /** The task's row is its state after the event, kept so that listing tasks needs no log. */
  append(task: Task, event: TaskEvent): void {
    const { id, text, status, spaceId, startedAt, routine } = task
    const sql = `INSERT INTO tasks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
      SET status = excluded.status, space_id = excluded.space_id, answer = excluded.answer,
        is_in_doubt = excluded.is_in_doubt, was_denied = excluded.was_denied`
    this.atomically(() => {
      this.run(
        sql,
        id,
        text,
        status,
        spaceId,
        startedAt,
        conversationOf(task),
        routine ? JSON.stringify(routine) : null,
        doubtAbout(task) ? 1 : 0,
        wasDenied(task) ? 1 : 0,
      )
      this.run('INSERT INTO task_events (task_id, event) VALUES (?, ?)', id, JSON.stringify(event))
    })
  }

  events(taskId: string): TaskEvent[] {
    const events = this.column<string>('SELECT event FROM task_events WHERE task_id = ? ORDER BY sequence', taskId)
    return events.map((event) => JSON.parse(event) as TaskEvent)
  }

  latest(limit: number): TaskSummary[] {
    return this.rows<Row>(`SELECT ${SUMMARY} FROM tasks ORDER BY rowid DESC LIMIT ?`, limit).map(summaryOf)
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
    this.run('DELETE FROM tasks WHERE id = ?', id)
    emptyWriteAheadLog(this.database)
  }

  rewrite(task: Task, events: TaskEvent[]): void {
    this.atomically(() => {
      this.run('DELETE FROM task_events WHERE task_id = ?', task.id)
      this.run('UPDATE tasks SET text = ? WHERE id = ?', task.text, task.id)
      for (const event of events) this.append(task, event)
    })
    emptyWriteAheadLog(this.database)
  }

  addPicture(taskId: string, step: number, jpeg: Buffer): void {
    this.run('INSERT INTO step_pictures VALUES (?, ?, ?)', taskId, step, jpeg)
  }

  picture(taskId: string, step: number): Buffer | undefined {
    return this.column<Buffer>('SELECT jpeg FROM step_pictures WHERE task_id = ? AND step = ?', taskId, step)[0]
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
  trim(pictureBytes: number, eventBytes: number): Promise<void> {
    return this.inSlices(this.trimming(pictureBytes, eventBytes))
  }

  unfinishedIds(): string[] {
    return this.column(`SELECT id FROM tasks WHERE status IN ('running', 'needs_user')`)
  }

  private *trimming(pictureBytes: number, eventBytes: number): Generator<void> {
    for (const id of this.beyond('step_pictures', 'jpeg', pictureBytes)) {
      if (id) this.run('DELETE FROM step_pictures WHERE rowid = ?', id)
      yield
    }
    for (const id of this.beyond('task_events', 'event', eventBytes)) {
      if (id) this.run(DROP_RESULT, JSON.stringify(TRIMMED), id)
      yield
    }
  }

  /** Goes through a table from its newest row, and gives the id of each that the size has no room for. */
  private *beyond(table: string, column: string, bytes: number): Generator<number | undefined> {
    const sql = `SELECT rowid AS id, octet_length(${column}) AS size FROM ${table} WHERE rowid < ? ORDER BY rowid DESC LIMIT 500`
    let [left, last] = [bytes, Number.MAX_SAFE_INTEGER]
    for (let rows; (rows = this.rows<{ id: number; size: number }>(sql, last)).length > 0; last = rows.at(-1)!.id)
      for (const { id, size } of rows) yield (left -= size) < 0 ? id : undefined
  }
}
