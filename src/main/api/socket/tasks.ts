import type { ModelFlags } from '../../../shared/socket/protocol.ts'
import { isActive } from '../../../shared/tasks/task.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import { agentWorker } from '../../agent/agent.ts'
import type { Model } from '../../models/model.ts'
import { choiceFromFlags } from '../../models/choice.ts'
import { exportTask } from '../../tasks/export/export.ts'
import { ROUTINE_WORKER } from '../../routines/runs/runs.ts'
import type { Services } from '../services.ts'
import { followTask, reportOn } from '../task-reports.ts'
import { orUsage, type SocketHandlers } from './answers.ts'

const MOST_LISTED_TASKS = 1000

export function modelFor({ models }: Services, { model, modelUrl, apiKey = '' }: ModelFlags): Model {
  return models.open(choiceFromFlags(model, modelUrl), modelUrl ? apiKey : undefined)
}

/** A task that was given a local model must not have its pages sent to another one unasked. */
function modelToGoOnWith(services: Services, taskId: string, flags: ModelFlags): Model {
  const [task, model] = [services.log.get(taskId), modelFor(services, flags)]
  const isNamed = flags.model !== undefined || flags.modelUrl !== undefined
  if (isNamed || isActive(task.status) || task.model === model.name || task.model === ROUTINE_WORKER) return model
  throw new Error(
    `This task ran on ${task.model}, and the app's model is ${model.name}. Name the one to go on with: --model or --model-url.`,
  )
}

export function taskAnswers(
  services: Services,
): SocketHandlers<'startTask' | 'tellTask' | 'resumeTask' | 'followTask' | 'stopTask' | 'exportTask' | 'tasks'> {
  const { log, runner, startTask, resumeTask } = services
  return {
    startTask: ({ text, files, ...flags }) =>
      orUsage(() => reportOn(startTask({ text, files }, modelFor(services, flags)))),
    tellTask: ({ taskId, text, ...flags }) =>
      orUsage(() => reportOn(runner.tell(taskId, text, agentWorker(modelToGoOnWith(services, taskId, flags))))),
    resumeTask: ({ taskId, ...flags }) =>
      orUsage(() => reportOn(resumeTask(taskId, modelToGoOnWith(services, taskId, flags)))),
    followTask: (request, signal, progress) => followTask(services, request, signal, progress),
    async stopTask({ taskId }) {
      await runner.stop(taskId)
      return { ...reportOn(log.get(taskId)), status: 'done' }
    },
    exportTask: async ({ taskId, format }) => ({
      status: 'done',
      text: (await exportTask(log, taskId, format)).content,
    }),
    tasks() {
      const data = log.latest(MOST_LISTED_TASKS).map(({ id, status, text, startedAt }) => ({
        id,
        status,
        text,
        startedAt: new Date(startedAt).toISOString(),
      }))
      const lines = data.map(({ id, status, text }) => `${id}  ${status.padEnd(10)}  ${clip(squash(text), 80)}`)
      return { status: 'done', text: lines.join('\n') || 'There are no tasks yet.', data }
    },
  }
}
