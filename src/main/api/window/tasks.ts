import { dialog } from 'electron'
import type { taskCommands, TasksState } from '../../../shared/bridge/tasks.ts'
import { agentWorker } from '../../agent/agent.ts'
import { attachmentsAt } from '../../tasks/runner/attachments.ts'
import { listLimits, parseLimit, withLimit, withoutLimit } from '../../safety/limits/limits.ts'
import type { MainWindow } from '../../browser/window/main-window.ts'
import type { Services } from '../services.ts'
import type { WindowPart } from './part.ts'

const MOST_LISTED_TASKS = 100

export function tasksPart(services: Services, main: MainWindow): WindowPart<typeof taskCommands, TasksState> {
  const { log, runner, models, spaces, startTask, taskSettings, changeTaskSettings, changed } = services
  log.on('event', (task, event) => {
    main.send('taskEvent', { taskId: task.id, event })
    changed()
  })
  return {
    state: () => ({ tasks: log.latest(MOST_LISTED_TASKS), taskSettings: taskSettings() }),
    commands: {
      getTask: ({ taskId }) => log.get(taskId),
      startTask: (request) => ({ taskId: startTask(request, models.open()).id }),
      previewLimits: ({ text }) => listLimits(runner.limitsFor(text)),
      async chooseAttachments() {
        const { filePaths } = await dialog.showOpenDialog(main.window, { properties: ['openFile', 'multiSelections'] })
        return attachmentsAt(filePaths)
      },
      tellTask: ({ taskId, text }) => void runner.tell(taskId, text, agentWorker(models.open())),
      resumeTask: ({ taskId }) => void services.resumeTask(taskId),
      recheckTask: ({ taskId }) => void runner.resume(taskId, agentWorker(models.open()), { kind: 'check_again' }),
      stopTask: ({ taskId }) => runner.stop(taskId),
      addLimit: ({ taskId, text }) =>
        runner.changeLimits(taskId, (limits) => parseLimit(text).reduce(withLimit, limits)),
      removeLimit: ({ taskId, limit }) => runner.changeLimits(taskId, (limits) => withoutLimit(limits, limit)),
      searchTasks: ({ query }) => log.search(query, MOST_LISTED_TASKS),
      async deleteTask({ taskId }) {
        await runner.stop(taskId)
        const space = spaces.find(log.get(taskId).spaceId)
        // One that the user has since made their own stays.
        if (space?.finishedAt !== undefined) spaces.close(space)
        log.remove(taskId)
        changed()
      },
      getStepPicture: ({ taskId, step }) => log.picture(taskId, step),
      changeTaskSettings,
    },
  }
}
