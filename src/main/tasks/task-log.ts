import { EventEmitter } from 'node:events'
import { isActive, reduceTask, type Task, type TaskEvent, type TaskSummary } from '../../shared/task.ts'
import { withoutSecrets } from '../../shared/secrets.ts'
import type { TaskStore } from '../store/task-store.ts'

type WithoutTime<Event> = Event extends unknown ? Omit<Event, 'at'> : never
export type NewEvent = WithoutTime<TaskEvent>

export const INTERRUPTED =
  'Errand closed before this task ended. Nothing was repeated: check what its last step did, then let it go on.'
// These hold Errand's own words, which a short secret must not damage.
const STRUCTURAL = new Set(['type', 'kind', 'status', 'risk', 'action', 'spaceId', 'profileId', 'tabId', 'picture'])

/** Tasks as append-only logs of events. */
export class TaskLog extends EventEmitter<{ event: [task: Task, event: TaskEvent] }> {
  private readonly active = new Map<string, Task>()

  constructor(private readonly store: TaskStore) {
    super()
    this.setMaxListeners(0)
    for (const id of store.unfinishedIds()) {
      this.append(id, {
        type: 'ended',
        status: 'stopped',
        result: { answer: INTERRUPTED, evidence: [], unverified: [] },
      })
    }
  }

  append(id: string, fresh: NewEvent, secrets: ReadonlySet<string> = new Set()): Task {
    const hide = (name: string, value: unknown): unknown =>
      typeof value === 'string' && !STRUCTURAL.has(name) ? withoutSecrets(value, secrets) : value
    const event = JSON.parse(JSON.stringify({ ...fresh, at: Date.now() }, hide)) as TaskEvent
    const task = reduceTask(id, this.find(id), event)
    this.store.append(task, event)
    if (isActive(task.status)) this.active.set(id, task)
    else this.active.delete(id)
    this.emit('event', task, event)
    return task
  }

  get(id: string): Task {
    const task = this.find(id)
    if (!task) throw new Error('There is no task with that id. "errand tasks" lists them.')
    return task
  }

  latest(limit: number): TaskSummary[] {
    return this.store.latest(limit).map((task) => ({ ...task, queued: this.active.get(task.id)?.queued }))
  }

  search(words: string, limit: number): TaskSummary[] {
    return this.store.search(words, limit)
  }

  /** The task must have ended. */
  remove(id: string): void {
    this.store.remove(id)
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

  private find(id: string): Task | undefined {
    return (
      this.active.get(id) ??
      this.store.events(id).reduce<Task | undefined>((task, event) => reduceTask(id, task, event), undefined)
    )
  }
}
