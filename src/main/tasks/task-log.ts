import { EventEmitter } from 'node:events'
import { isActive, reduceTask, type Task, type TaskEvent, type TaskSummary } from '../../shared/tasks/task.ts'
import { masked } from '../safety/secrets/mask.ts'
import { isDiskFull } from '../store/database.ts'
import type { TaskStore } from '../store/task-store.ts'

type WithoutTime<Event> = Event extends unknown ? Omit<Event, 'at'> : never
export type NewEvent = WithoutTime<TaskEvent>

export class Interruption extends Error {
  override message =
    'Errand closed before this task ended. Nothing was repeated: check what its last step did, then let it go on.'
}

const DISK_FULL = 'The disk is full, so Errand cannot keep a record of this task. Free some space, and let it go on.'

/** Tasks as append-only logs of events. */
export class TaskLog extends EventEmitter<{ event: [task: Task, event: TaskEvent] }> {
  private readonly active = new Map<string, Task>()
  /** Endings that could not be written yet, as on a full disk. Their tasks stay in memory. */
  private readonly unwritten = new Map<string, TaskEvent>()

  constructor(private readonly store: TaskStore) {
    super()
    this.setMaxListeners(0)
    for (const id of store.unfinishedIds()) {
      this.append(id, {
        type: 'ended',
        status: 'stopped',
        cause: 'interrupted',
        result: { answer: new Interruption().message, evidence: [], unverified: [] },
      })
    }
  }

  append(id: string, fresh: NewEvent, secrets: ReadonlySet<string> = new Set()): Task {
    const event: TaskEvent = masked({ ...fresh, at: Date.now() }, secrets)
    const task = reduceTask(id, this.find(id), event)
    try {
      this.writeEndings()
      this.store.append(task, event)
    } catch (cause) {
      // Any other event must fail, so that nothing is done that the log does not hold.
      if (event.type !== 'ended') throw isDiskFull(cause) ? new Error(DISK_FULL, { cause }) : cause
      this.unwritten.set(id, event)
    }
    if (isActive(task.status) || this.unwritten.has(id)) this.active.set(id, task)
    else this.active.delete(id)
    this.emit('event', task, event)
    return task
  }

  /** For a password in the user's words that only became known as one when it was typed. */
  hide(id: string, secret: string): void {
    const { text, remarks, pauses } = this.get(id)
    const secrets = new Set([secret])
    const said = { text, remarks, pauses }
    if (masked(said, secrets) === said) return
    const task = masked(this.get(id), secrets)
    this.store.rewrite(task, masked(this.store.events(id), secrets))
    this.active.set(id, task)
  }

  get(id: string): Task {
    const task = this.find(id)
    if (!task) throw new Error('There is no task with that id. "errand tasks" lists them.')
    return task
  }

  latest(limit: number): TaskSummary[] {
    return this.store.latest(limit).map((task) => {
      const { status, queued } = this.active.get(task.id) ?? task
      return { ...task, status, queued }
    })
  }

  search(words: string, limit: number): TaskSummary[] {
    return this.store.search(words, limit)
  }

  /** The task must have ended. */
  remove(id: string): void {
    this.store.remove(id)
    this.active.delete(id)
    this.unwritten.delete(id)
  }

  addPicture(id: string, step: number, jpeg: Buffer): void {
    this.store.addPicture(id, step, jpeg)
    this.append(id, { type: 'pictured', step })
  }

  /** A data URL. */
  picture(id: string, step: number): string | undefined {
    const jpeg = this.store.picture(id, step)
    return jpeg && `data:image/jpeg;base64,${jpeg.toString('base64')}`
  }

  private writeEndings(): void {
    for (const [id, event] of this.unwritten) {
      this.store.append(this.active.get(id)!, event)
      this.unwritten.delete(id)
      this.active.delete(id)
    }
  }

  private find(id: string): Task | undefined {
    return (
      this.active.get(id) ??
      this.store.events(id).reduce<Task | undefined>((task, event) => reduceTask(id, task, event), undefined)
    )
  }
}
