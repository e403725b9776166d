import type { ModelChange } from '../../shared/model.ts'
import type { Routine } from '../../shared/routines/routine.ts'
import { isActive, MAX_TASK_LENGTH, type FollowUp, type Task } from '../../shared/tasks/task.ts'
import { agentWorker } from '../agent/agent.ts'
import type { Model } from '../models/model.ts'

import type { TaskRequest } from '../tasks/runner/task-context.ts'
import type { TaskRunner } from '../tasks/runner/task-runner.ts'
import type { TaskLog } from '../tasks/task-log.ts'
import { isWrittenAsSteps } from './language/program.ts'
import type { Routines } from './routines.ts'
import type { RunStore } from './runs/run-store.ts'
import type { Runs } from './runs/runs.ts'

interface DispatcherDependencies {
  log: TaskLog
  runner: TaskRunner
  routines: Routines
  runs: Runs
  runStore: RunStore
}

/** Gives each task to its worker, which is the agent or a run of steps. Every task is continued through here. */
export class Dispatcher {
  constructor(private readonly dependencies: DispatcherDependencies) {}

  runsAsSteps(text: string, model: Model): boolean {
    if (text.length > MAX_TASK_LENGTH || !isWrittenAsSteps(text)) return false
    // One line, such as "Open example.com", is as much a sentence as a step.
    return text.trim().includes('\n') || model.needsDownload === true
  }

  start(request: TaskRequest, model: Model): Task {
    const { runs, runner } = this.dependencies
    if (!request.about?.length && this.runsAsSteps(request.text, model)) return runs.startTyped(request, model)
    return runner.start(request, agentWorker(model))
  }

  /** `isChosen` says that the user picked the model for this task, and that it is not merely the app's current one. */
  async continue(taskId: string, followUp: FollowUp, model: Model, isChosen: boolean): Promise<Task | ModelChange> {
    const { log, runner, routines, runs } = this.dependencies
    const task = log.get(taskId)
    // A running task keeps its worker, so `model` is not used for it.
    if (!isChosen && !isActive(task.status) && !this.maySee(model, task))
      return { from: { name: task.model, host: task.modelHost }, to: { name: model.name, host: model.host } }
    if (followUp.kind === 'typed') return runner.tell(taskId, followUp.text, agentWorker(model))
    if (followUp.kind === 'go_on' && this.isOnlySteps(task))
      return runs.resume(taskId, routines.find(task.routine!.id), model)
    return runner.resume(taskId, agentWorker(model), followUp)
  }

  saveAsRoutine(taskId: string, name?: string): Routine {
    const { log, routines, runStore } = this.dependencies
    const task = log.get(taskId)
    const own = routines.find(task.routine?.id)
    if (own) throw new Error(`This task is a run of the routine "${own.name}".`)
    return routines.saveTask(task, task.routine && runStore.find(taskId)?.steps, name)
  }

  /**
   * A model that continues a task is sent the pages that the task has read, so it must be the model that the task ran
   * on. A run of steps has no such model, and may go to any that is local or at the host that it could heal with.
   * A task with no recorded host counts as local.
   */
  private maySee(model: Model, task: Task): boolean {
    if (model.host !== undefined && model.host !== task.modelHost) return false
    return model.name === task.model || this.isOnlySteps(task)
  }

  /** Whether the task is a run of steps that the agent has never continued. */
  private isOnlySteps({ id, routine, remarks }: Task): boolean {
    return (
      !!routine && remarks.every(({ kind }) => kind === 'go_on') && this.dependencies.runStore.find(id) !== undefined
    )
  }
}
