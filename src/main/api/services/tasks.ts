import { app } from 'electron'
import { DEFAULT_TASK_SETTINGS, type TaskSettings } from '../../../shared/tasks/settings.ts'
import { TaskRunner } from '../../tasks/runner/task-runner.ts'
import type { Setting } from '../../store/settings.ts'
import { TaskStore } from '../../store/task-store.ts'
import { TaskLog } from '../../tasks/task-log.ts'
import type { CacheServices } from './cache.ts'

const MOST_PICTURE_BYTES = 200_000_000
const MOST_EVENT_BYTES = 300_000_000
const FIRST_TRIM_MS = 3000
const TRIM_INTERVAL_MS = 10 * 60_000

export interface TaskServices extends CacheServices {
  log: TaskLog
  runner: TaskRunner
  taskSettings: () => TaskSettings
  changeTaskSettings: Setting<TaskSettings>['set']
}

export function taskServices(earlier: CacheServices): TaskServices {
  const store = new TaskStore(earlier.database)
  if (earlier.setAside) store.mend()
  const log = new TaskLog(store)
  const trim = (): void => void store.trim(MOST_PICTURE_BYTES, MOST_EVENT_BYTES).catch(console.error)
  // Also soon after the start, since a command's Errand may never stay open for long.
  setTimeout(trim, FIRST_TRIM_MS)
  setInterval(trim, TRIM_INTERVAL_MS)
  const stored = earlier.settings.entry<TaskSettings>('tasks')
  const taskSettings = (): TaskSettings => ({ ...DEFAULT_TASK_SETTINGS, ...stored.get() })
  const runner = new TaskRunner({ ...earlier, log, taskSettings })
  app.on('before-quit', () => runner.stopAll())
  const changeTaskSettings = (settings: TaskSettings): void => {
    stored.set(settings)
    runner.admitWaiting()
    earlier.changed()
  }
  return { ...earlier, log, runner, taskSettings, changeTaskSettings }
}
