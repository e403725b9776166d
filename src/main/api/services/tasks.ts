import { app } from 'electron'
import { TaskRunner } from '../../agent/task-runner.ts'
import { TaskStore } from '../../store/task-store.ts'
import { TaskLog } from '../../tasks/task-log.ts'
import type { CacheServices } from './cache.ts'

export interface TaskServices extends CacheServices {
  log: TaskLog
  runner: TaskRunner
}

export function taskServices(earlier: CacheServices): TaskServices {
  const log = new TaskLog(new TaskStore(earlier.database))
  const runner = new TaskRunner({ ...earlier, log, bookmarks: earlier.placesAbout([]).bookmarks })
  app.on('before-quit', () => runner.stopAll())
  return { ...earlier, log, runner }
}
