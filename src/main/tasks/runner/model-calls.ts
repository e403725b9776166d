import type { ModelWait } from '../../../shared/tasks/model-wait.ts'
import type { Task } from '../../../shared/tasks/task.ts'
import type { Model, Prompt, Reply } from '../../models/model.ts'
import { askSideQuestion, type SideQuestion } from '../../models/side-question.ts'
import type { NewEvent } from '../task-log.ts'
import type { Budget } from './budget.ts'

interface CallingTask {
  readonly run: { model?: Model; budget: Budget; signal: AbortSignal }
  task(): Task
  record(event: NewEvent): unknown
}

/** A task's calls to a model, with their waits and their cost written to its log. */
export class ModelCalls {
  constructor(private readonly host: CallingTask) {}

  async reply(model: Model, prompt: Prompt): Promise<Reply> {
    const { budget, signal } = this.host.run
    budget.check()
    const reply = await model.reply(prompt, signal, this.noteWait).finally(this.noteWait)
    this.count(reply)
    return reply
  }

  /** It gives nothing when the task has no model, or the model no usable answer. */
  async askAside<Result>(question: SideQuestion<Result>): Promise<Result | undefined> {
    const { model, signal } = this.host.run
    return model && askSideQuestion(model, question, signal, this.count, this.noteWait).finally(this.noteWait)
  }

  /** With no `wait`, it says that the wait is over. */
  private readonly noteWait = (wait?: ModelWait): void => {
    const { host } = this
    try {
      if (!host.run.signal.aborted && (wait || host.task().modelWait)) host.record({ type: 'model_waiting', wait })
    } catch {
      // A timer calls this. If the log cannot be written, the task's next event says so.
    }
  }

  private readonly count = ({ inputTokens, outputTokens, cachedTokens, cost }: Reply): void => {
    this.host.run.budget.noteReply(cost)
    this.host.record({ type: 'model_replied', inputTokens, outputTokens, cachedTokens, cost })
  }
}
