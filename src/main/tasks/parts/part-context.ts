import type { ResultShape } from '../../../shared/tasks/limit.ts'
import type { Part } from '../../../shared/tasks/part.ts'
import { asSeenBy } from '../../../shared/tasks/split-task.ts'
import type { Task } from '../../../shared/tasks/task.ts'
import type { Space } from '../../browser/spaces/space.ts'
import { LoggedContext, type ContextDependencies } from '../runner/logged-context.ts'
import type { NewEvent } from '../task-log.ts'

/** The context of one part. It has the task's own limits, budget and log, and a Space to itself. */
export class PartContext extends LoggedContext {
  constructor(
    private readonly lead: LoggedContext,
    private readonly part: Part,
    space: Space,
    dependencies: ContextDependencies,
  ) {
    const { run } = lead
    // With none of the user's places, the first page that it opens cannot become the task's site.
    super({ ...run, space, places: [], signal: AbortSignal.any([run.signal, space.closed]) }, dependencies)
    this.rowName = `part “${part.name}”`
  }

  override get shape(): ResultShape {
    return 'table'
  }

  override task(): Task {
    return asSeenBy(this.part.number, super.task())
  }

  override record(event: NewEvent): Task {
    const { number: part, name } = this.part
    if (event.type === 'step_started') return super.record({ ...event, part, summary: `${name}: ${event.summary}` })
    if (event.type === 'receipt') return super.record({ ...event, receipt: { ...event.receipt, part } })
    return super.record(event.type === 'paused' || event.type === 'resumed' ? { ...event, part } : event)
  }

  override readLimits(): Promise<void> {
    return this.lead.readLimits()
  }
}
