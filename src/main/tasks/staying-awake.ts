import { powerSaveBlocker } from 'electron'
import type { TaskLog } from './task-log.ts'

/** Keeps the computer from sleeping while a task runs. One that waits for the user may wait for days, so it does not count. */
export function stayAwakeForTasks(log: TaskLog): void {
  const running = new Set<string>()
  let blocker: number | undefined
  log.on('event', ({ id, status }) => {
    if (status === 'running') running.add(id)
    else running.delete(id)
    if (running.size > 0) blocker ??= powerSaveBlocker.start('prevent-app-suspension')
    else if (blocker !== undefined) {
      powerSaveBlocker.stop(blocker)
      blocker = undefined
    }
  })
}
