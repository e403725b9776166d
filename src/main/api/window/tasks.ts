import type { taskCommands, TasksState } from '../../../shared/bridge/tasks.ts'
import { DEFAULT_TASK_SETTINGS } from '../../../shared/task-settings.ts'
import { withLimit, withoutLimit } from '../../policy/boundaries.ts'
import type { MainWindow } from '../../spaces/main-window.ts'
import type { Services } from '../services.ts'
import type { WindowPart } from './part.ts'

const MOST_LISTED_TASKS = 100

export function tasksPart(
  { log, runner, models, startTask, changed }: Services,
  main: MainWindow,
): WindowPart<typeof taskCommands, TasksState> {
  log.on('event', (task, event) => {
    main.send('taskEvent', { taskId: task.id, event })
    changed()
  })
  return {
    state: () => ({ tasks: log.latest(MOST_LISTED_TASKS), taskSettings: DEFAULT_TASK_SETTINGS }),
    commands: {
      getTask: ({ taskId }) => log.get(taskId),
      startTask: ({ text }) => ({ taskId: startTask({ text }, models.open()).id }),
      stopTask: ({ taskId }) => runner.stop(taskId),
      addLimit: ({ taskId, text }) => runner.changeLimits(taskId, (limits) => withLimit(limits, text)),
      removeLimit: ({ taskId, limit }) => runner.changeLimits(taskId, (limits) => withoutLimit(limits, limit)),
    } as WindowPart<typeof taskCommands>['commands'],
  }
}
