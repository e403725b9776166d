import { EventEmitter } from 'node:events'
import { isDeepStrictEqual } from 'node:util'
import type { Routine } from '../../../shared/routines/routine.ts'
import { describeChange } from '../../../shared/routines/watch.ts'
import { isActive, type Task } from '../../../shared/tasks/task.ts'
import type { TaskLog } from '../../tasks/task-log.ts'
import type { RunStore } from '../runs/run-store.ts'
import { withReading, type Reading } from './history.ts'
import type { WatchStore } from './watch-store.ts'

/** Keeps the history of the routines that are watches, from their runs. */
export class Watches extends EventEmitter<{ news: [routine: Routine, text: string] }> {
  constructor(
    readonly store: WatchStore,
    private readonly runStore: RunStore,
    private readonly log: TaskLog,
  ) {
    super()
  }

  noteEnd(routine: Routine, task: Task): void {
    const reading = task.status === 'done' ? this.readingOf(routine, task) : undefined
    if (reading !== undefined) {
      const [before, now] = [this.store.get(routine.id), Date.now()]
      const state = withReading(before, routine.watch!, reading, now)
      this.store.put(routine.id, state)
      const [latest, earlier] = state.history
      const isNew = latest!.since === now
      this.runStore.markChanged(task.id, isNew && earlier !== undefined)
      if (isNew && latest!.isNews)
        this.emit('news', routine, [describeChange(latest!, earlier), latest!.doubt].filter(Boolean).join('. '))
    }
    // Others have yet to hear that this run has ended, and may compare it with the one before.
    queueMicrotask(() => this.dropIdleCheck(routine, task))
  }

  /** What the last reading step found. A run with other values than the usual ones is about something else. */
  private readingOf({ values }: Routine, { id }: Task): Reading | undefined {
    const [rowRun] = this.runStore.find(id)!.rowRuns
    if (rowRun!.row !== undefined || !isDeepStrictEqual(rowRun!.values, values)) return undefined
    const found = Object.values(rowRun!.found).at(-1)
    return found?.watched ?? found?.plain
  }

  /** Checks that found nothing new would crowd the user's own tasks out of the list, so only the latest stays. */
  private dropIdleCheck({ id }: Routine, task: Task): void {
    const [latest, run] = this.runStore.latest(id, 2)
    if (latest?.taskId !== task.id || !run?.isScheduled || run.hasChanged || isActive(run.status)) return
    const { receipts, remarks, files } = this.log.get(run.taskId)
    if (receipts.length + remarks.length + files.length === 0) this.log.remove(run.taskId)
  }
}
