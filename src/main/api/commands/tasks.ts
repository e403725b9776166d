import { z } from 'zod'
import { deferred, untilAborted } from '../../../shared/deferred.ts'
import type { ModelChange } from '../../../shared/model.ts'

import { isActive, openPauses, type FollowUp, type Task, type TaskEvent } from '../../../shared/tasks/task.ts'
import { choiceFromFlags } from '../../models/choice.ts'
import type { Model } from '../../models/model.ts'
import type { Models } from '../../models/models.ts'

import { hasUsedDetails } from '../../tasks/details/user-details.ts'
import { exportTask } from '../../tasks/export/export.ts'
import { command, noFields, oneTab, oneTask, type SocketCall } from '../command.ts'
import { openTo } from './details.ts'
import { draftLimits } from './limits.ts'
import type { Services } from '../services.ts'

/** A task that has been set going. Its new steps are those after `afterSteps`. */
export interface StartedTask {
  taskId: string
  afterSteps: number
}

/** The window shows this many tasks, and the socket lists ten times as many. */
export const MOST_SHOWN_TASKS = 100
const DOWNLOAD_REPORT_INTERVAL_MS = 5000

/** These name a model in place of the app's own. `apiKey` is for the server at `modelUrl`. */
export const modelFlags = z.object({ model: z.string(), modelUrl: z.string(), apiKey: z.string() }).partial()
export const taskExport = oneTask.extend({ format: z.enum(['html', 'json']) })
const text = z.object({ text: z.string() })
const following = oneTask.extend({ afterSteps: z.int().min(0).optional() })
const newTask = text.extend({ files: z.array(z.string()).optional(), ...draftLimits.shape })
/** `tabId` is a tab to work in, and `about` has those that are only asked about. */
const usersTabs = oneTab.extend({ about: z.array(oneTab.extend({ selection: z.string().optional() })) }).partial()
/** `agreedModel` is the app's model as the user saw it when agreeing that the task should change to it. */
const endedTask = oneTask.extend({
  ...modelFlags.shape,
  agreedModel: z.object({ name: z.string(), host: z.string().optional() }).optional(),
})

export function modelFor(models: Models, { model, modelUrl, apiKey = '' }: z.infer<typeof modelFlags>): Model {
  return models.open(choiceFromFlags(model, modelUrl), modelUrl ? apiKey : undefined)
}

export function started({ id, steps }: Task): StartedTask {
  return { taskId: id, afterSteps: steps.length }
}

type Dependencies = Pick<Services, 'log' | 'runner' | 'dispatcher' | 'models' | 'spaces' | 'attended' | 'changed'>

export function taskCommands({ log, runner, dispatcher, models, spaces, attended, changed }: Dependencies) {
  /** Only a call from the socket has `call`. */
  function startedBy(call: SocketCall | void, task: Task): StartedTask {
    runner.allowDetails(task.id, !call)
    return started(task)
  }

  async function continueTask(
    input: z.infer<typeof endedTask>,
    followUp: FollowUp,
    call: SocketCall | void,
  ): Promise<StartedTask | ModelChange> {
    openTo(call, log.get(input.taskId))
    const model = modelFor(models, input)
    const isNamed = input.model !== undefined || input.modelUrl !== undefined
    const isAgreed = input.agreedModel?.name === model.name && input.agreedModel.host === model.host
    const result = await dispatcher.continue(input.taskId, followUp, model, isNamed || isAgreed)
    return 'id' in result ? startedBy(call, result) : result
  }

  async function follow({ taskId, afterSteps = 0 }: z.infer<typeof following>, call: SocketCall): Promise<Task> {
    const { signal, report } = call
    const { promise, resolve } = deferred<Task>()
    const onEvent = (current: Task, event?: TaskEvent): void => {
      if (current.id !== taskId) return
      if (hasUsedDetails(current) || !isActive(current.status) || (current.status === 'needs_user' && !attended))
        resolve(current)
      else if (event?.type === 'paused') report({ kind: 'paused', request: event.request })
      else if (!event && current.status === 'needs_user')
        report({ kind: 'paused', request: openPauses(current).at(-1)!.request })
      else if (event?.type === 'step_started') report({ kind: 'step', summary: event.summary })
      else if (event?.type === 'resumed') report({ kind: 'resumed' })
      else if (current.modelWait && (!event || event.type === 'model_waiting'))
        report({ kind: 'model_waiting', wait: current.modelWait })
    }
    // A first task waits minutes for its model, with no step to show.
    const reportDownload = (): void => {
      const { model } = log.get(taskId)
      const download = models.state().downloads.find(({ name, state }) => name === model && state === 'downloading')
      if (download) report({ kind: 'downloading', download })
    }

    for (const { summary } of openTo(call, log.get(taskId)).steps.slice(afterSteps)) report({ kind: 'step', summary })
    onEvent(log.get(taskId))
    log.on('event', onEvent)
    const timer = setInterval(reportDownload, DOWNLOAD_REPORT_INTERVAL_MS)
    return untilAborted(promise, signal)
      .then((task) => openTo(call, task))
      .finally(() => {
        clearInterval(timer)
        log.off('event', onEvent)
      })
  }

  return {
    /** Starts a task in a new background Space. */
    startTask: command('both', newTask.extend(modelFlags.shape), ({ model, modelUrl, apiKey, ...request }, call) =>
      startedBy(call, dispatcher.start(request, modelFor(models, { model, modelUrl, apiKey }))),
    ),
    /** An outside agent must not reach the user's own tabs, so this is a command of its own. */
    startTaskInTab: command('window', newTask.extend(usersTabs.shape), (request, call) =>
      startedBy(call, dispatcher.start(request, models.open())),
    ),
    /** Corrects a running task, or follows up on one that has ended. */
    tellTask: command('both', endedTask.extend(text.shape), (input, call) =>
      continueTask(input, { kind: 'typed', text: input.text }, call),
    ),
    /** Lets a task that failed or was stopped go on from where it was. */
    resumeTask: command('both', endedTask, (input, call) => continueTask(input, { kind: 'go_on' }, call)),
    /** Has the agent read the page afresh and check its answer. */
    recheckTask: command('window', endedTask, (input) => continueTask(input, { kind: 'check_again' })),
    stopTask: command('both', oneTask, ({ taskId }, call) =>
      runner.stop(taskId).then(() => openTo(call, log.get(taskId))),
    ),
    /** Reports each step and pause, and ends with the task or at a pause that nobody could answer. */
    followTask: command('socket', following, follow),

    tasks: command('socket', noFields, () => log.latest(MOST_SHOWN_TASKS * 10)),
    searchTasks: command('window', z.object({ query: z.string() }), ({ query }) => log.search(query, MOST_SHOWN_TASKS)),
    getTask: command('window', oneTask, ({ taskId }) => log.get(taskId)),
    getTaskExport: command('socket', taskExport, ({ taskId, format }, call) =>
      exportTask(log, openTo(call, log.get(taskId)).id, format),
    ),
    /** Returns a data URL, if the step has a picture. */
    getStepPicture: command('window', oneTask.extend({ step: z.number() }), ({ taskId, step }) =>
      log.picture(taskId, step),
    ),
    /** Deletes the task with its evidence and pictures. Files that it downloaded stay. */
    deleteTask: command('window', oneTask, async ({ taskId }) => {
      await runner.stop(taskId)
      const space = spaces.find(log.get(taskId).spaceId)
      // A Space that the user has since made their own stays.
      if (space?.finishedAt !== undefined) spaces.close(space)
      log.remove(taskId)
      changed()
    }),
  }
}
