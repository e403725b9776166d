import { app, powerMonitor } from 'electron'
import type { Routine, RoutineSummary } from '../../../shared/routines/routine.ts'
import { MAX_TASK_LENGTH, type Task } from '../../../shared/tasks/task.ts'
import { messageOf } from '../../../shared/text/strings.ts'
import { agentWorker } from '../../agent/agent.ts'
import type { TaskRequest } from '../../tasks/runner/task-context.ts'
import type { Model } from '../../models/model.ts'
import { Leftovers } from '../../routines/runs/leftovers.ts'
import { practiceRoutines } from '../../routines/practice.ts'
import { isWrittenAsSteps } from '../../routines/language/program.ts'
import { RoutineStore } from '../../routines/routine-store.ts'
import { Routines } from '../../routines/routines.ts'
import { RunStore } from '../../routines/runs/run-store.ts'
import { Runs } from '../../routines/runs/runs.ts'
import { Scheduler } from '../../routines/schedule/scheduler.ts'
import type { TaskServices } from './tasks.ts'

export interface RoutineServices extends TaskServices {
  routines: Routines
  runs: Runs
  runStore: RunStore
  summaryOf: (routine: Routine) => RoutineSummary
  saveTaskAsRoutine: (taskId: string, name?: string) => Routine
  runsAsSteps: (text: string, model?: Model) => boolean
  /** A task that is written as steps runs with no model. Any other goes to the agent. */
  startTask: (request: TaskRequest, model: Model) => Task
  /** Lets an ended task go on: a run of steps from where it was, and any other with the agent. */
  resumeTask: (taskId: string, model?: Model) => Task
}

// A missed run must not slow the window's start.
const START_DELAY_MS = 2000

export function routineServices(earlier: TaskServices): RoutineServices {
  const { database, runner, log, models, logins, spaces, practiceUrl, changed } = earlier
  const readyModel = (model = models.open()): Model | undefined =>
    models.state().downloads.some(({ name, state }) => name === model.name && state !== 'ready') ? undefined : model
  const [store, runStore, leftovers] = [new RoutineStore(database), new RunStore(database), new Leftovers(spaces)]
  const runs = new Runs({
    runner,
    log,
    store: runStore,
    leftovers,
    readyModel,
    logins: () => logins.all(),
    reword: (id, changes) => routines.reword(id, changes),
  })
  const scheduler = new Scheduler(store, (routine) => {
    try {
      runs.start(routine, { isScheduled: true })
    } catch (error) {
      console.error(`A scheduled run was passed over: ${messageOf(error)}`)
    }
    changed()
  })
  const routines: Routines = new Routines(store, practiceRoutines(practiceUrl), () => {
    scheduler.check()
    changed()
  })

  log.on('event', (task, { type }) => {
    if (type !== 'ended' || !task.routine) return
    leftovers.noteEnd(task)
    const { id } = task.routine
    if (id && task.status === 'done' && runStore.latest(id, 1)[0]?.isScheduled) leftovers.closeThoseOf(id)
  })
  scheduler.checkIn(START_DELAY_MS)
  powerMonitor.on('resume', () => scheduler.check())
  app.on('before-quit', () => scheduler.stop())

  /** The steps of a task that no model has had a hand in. */
  const stepsOf = ({ id, routine, remarks }: Task): string | undefined =>
    routine && remarks.every(({ kind }) => kind === 'go_on') ? runStore.find(id)?.steps : undefined
  // One line, such as "Open example.com", is as much a sentence as a step.
  const runsAsSteps = (text: string, model?: Model): boolean =>
    text.length <= MAX_TASK_LENGTH && isWrittenAsSteps(text) && (text.trim().includes('\n') || !readyModel(model))

  return {
    ...earlier,
    routines,
    runs,
    runStore,
    runsAsSteps,
    summaryOf: (routine) => ({
      ...routine,
      nextRunAt: scheduler.nextRunOf(routine.id),
      lastRun: runStore.latest(routine.id, 1)[0],
    }),
    saveTaskAsRoutine(taskId, name) {
      const task = log.get(taskId)
      const own = routines.find(task.routine?.id)
      if (own) throw new Error(`This task is a run of the routine "${own.name}".`)
      return routines.saveTask(task, task.routine && runStore.find(taskId)?.steps, name)
    },
    startTask: (request, model) =>
      runsAsSteps(request.text, model) ? runs.startTyped(request, model) : runner.start(request, agentWorker(model)),
    resumeTask(taskId, model = models.open()) {
      const task = log.get(taskId)
      if (stepsOf(task) === undefined) return runner.resume(taskId, agentWorker(model))
      return runs.resume(taskId, routines.find(task.routine!.id), model)
    },
  }
}
