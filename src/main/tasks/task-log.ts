import { EventEmitter } from 'node:events'
import { isActive, reduceTask, type Task, type TaskEvent, type TaskSummary } from '../../shared/tasks/task.ts'
import { Secrets } from '../safety/secrets/secrets.ts'
import { isDiskFull } from '../store/database.ts'
import type { TaskStore } from '../store/task-store.ts'

type WithoutTime<Event> = Event extends unknown ? Omit<Event, 'at'> : never
export type NewEvent = WithoutTime<TaskEvent>

export class Interruption extends Error {
  override message =
    'Errand closed before this task ended. Nothing was repeated: check what its last step did, then let it go on.'
}

const DISK_FULL = 'The disk is full, so Errand cannot keep a record of this task. Free some space, and let it go on.'

function withSecretsHidden(event: TaskEvent, secrets: Secrets): TaskEvent {
  return secrets.hide(event, event.type === 'step_ended' ? event.page?.url : undefined)
}

function replayed(id: string, events: TaskEvent[]): Task | undefined {
  return events.reduce<Task | undefined>((task, event) => reduceTask(id, task, event), undefined)
}

/** Tasks as append-only logs of events. */
export class TaskLog extends EventEmitter<{ event: [task: Task, event: TaskEvent] }> {
  private readonly active = new Map<string, Task>()
  /** Endings that could not be written yet, as on a full disk. Their tasks stay in memory. */
  private readonly unwritten = new Map<string, TaskEvent>()

  /** `answerAfterKill` may add what a task had done to the reason why it has ended. */
  constructor(
    private readonly store: TaskStore,
    answerAfterKill = (_: Task, reason: string): string => reason,
  ) {
    super()
    this.setMaxListeners(0)
    for (const id of store.unfinishedIds()) {
      this.append(id, {
        type: 'ended',
        status: 'stopped',
        cause: 'interrupted',
        result: { answer: answerAfterKill(this.get(id), new Interruption().message), evidence: [], unverified: [] },
      })
    }
  }

  append(id: string, fresh: NewEvent, secrets: Secrets = new Secrets()): Task {
    const event: TaskEvent = withSecretsHidden({ ...fresh, at: Date.now() }, secrets)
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

  /** For a password that only became known as one when it was typed. The log may hold it by then. */
  hide(id: string, secrets: Secrets): void {
    const old = this.store.events(id)
    const events = old.map((event) => withSecretsHidden(event, secrets))
    if (events.every((event, index) => event === old[index])) return
    const task = replayed(id, events)!
    this.store.rewrite(task, events)
    this.active.set(id, task)
  }

  has(id: string): boolean {
    return this.find(id) !== undefined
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
    return this.active.get(id) ?? replayed(id, this.store.events(id))
  }
}
