import { agentWorker } from '../../agent/agent.ts'
import type { TaskRequest } from '../../agent/work.ts'
import type { Model } from '../../models/model.ts'
import type { Task } from '../../../shared/task.ts'
import type { TaskServices } from './tasks.ts'

export interface RoutineServices extends TaskServices {
  /** A task that is written as steps runs with no model. Any other goes to the agent. */
  startTask: (request: TaskRequest, model: Model) => Task
}

export function routineServices(earlier: TaskServices): RoutineServices {
  return { ...earlier, startTask: (request, model) => earlier.runner.start(request, agentWorker(model)) }
}
