import {
  MOST_PARTS,
  MOST_PARTS_AT_ONCE,
  type Part,
  type PartOutcome,
  type PartPlan,
} from '../../../shared/tasks/part.ts'
import { partsInTable, partsOfRun } from '../../../shared/tasks/split-task.ts'
import type { Step } from '../../../shared/tasks/task.ts'
import { count, messageOf } from '../../../shared/text/strings.ts'
import { LimitReached } from '../runner/budget.ts'
import type { ContextDependencies, LoggedContext } from '../runner/logged-context.ts'
import type { PartWorker, Splitting } from '../runner/task-context.ts'
import { partWorkplace } from '../runner/workplace.ts'
import { tableOf } from './merge.ts'
import { PartContext } from './part-context.ts'
import { outcomeOf, unfinished } from './rows.ts'

/** Runs the parts of one run of a task, a few at a time. */
export class Splitter implements Splitting {
  readonly running = new Set<PartContext>()
  /** What the user has said during this run, which a part that starts later must hear too. */
  private readonly corrections: string[] = []

  constructor(
    private readonly lead: LoggedContext,
    private readonly dependencies: ContextDependencies,
  ) {}

  get room(): number {
    return MOST_PARTS - partsOfRun(this.lead.task()).length
  }

  async run(plans: PartPlan[], work: PartWorker): Promise<Step> {
    const { lead } = this
    await lead.readLimits()
    const first = lead.task().parts?.length ?? 0
    lead.record({ type: 'split', plans })
    // The goals are taken as the model wrote them, since the log leaves out a password.
    const waiting = lead
      .task()
      .parts!.slice(first)
      .map((part, index) => ({ ...part, goal: plans[index]!.goal }))
    const lane = async (): Promise<void> => {
      for (let part; (part = waiting.shift());) {
        const outcome = await this.runPart(part, work).catch((error: unknown) => this.outcomeOfError(error))
        lead.record({ type: 'part_ended', part: part.number, outcome })
      }
    }
    // No part may outlive the task, even when another's ending could not be logged.
    for (const ended of await Promise.allSettled(Array.from({ length: MOST_PARTS_AT_ONCE }, lane)))
      if (ended.status === 'rejected') throw ended.reason

    const parts = partsInTable(lead.task())
    const done = parts.filter(({ state }) => state === 'done').length
    const lines = tableOf(parts)
      .split('\n')
      .map((line) => ({ parts: [line] }))
    return lead.logStep('split', `Merge ${count(parts.length, 'part')}, ${done} done`, [{ kind: 'lines', lines }])
  }

  correct(text: string): void {
    this.corrections.push(text)
    for (const context of this.running) context.hear(text)
  }

  private async runPart(part: Part, work: PartWorker): Promise<PartOutcome> {
    const { lead, dependencies } = this
    const { gate, spaces } = dependencies
    lead.signal.throwIfAborted()
    lead.run.budget.check()
    const place = partWorkplace(spaces, part.name, lead.run.space)
    gate.joinErrand(place.space, lead.run.space)
    const context = new PartContext(lead, part, place.space, dependencies)
    for (const text of this.corrections) context.hear(text)
    this.running.add(context)
    try {
      lead.record({ type: 'part_started', part: part.number, spaceId: place.space.id })
      return outcomeOf(await work(context, part), part)
    } catch (error) {
      if (!place.space.closed.aborted) throw error
      return unfinished('stopped', 'Its Space was closed.')
    } finally {
      await gate.guardOf(place.space).untilDelivered(context.signal)
      this.running.delete(context)
      lead.run.budget.resume(context)
      gate.endErrand(place.space)
      place.leave()
    }
  }

  private outcomeOfError(error: unknown): PartOutcome {
    if (this.lead.signal.aborted) return unfinished('stopped', 'The task ended first.')
    if (error instanceof LimitReached) return unfinished('stopped', 'The task reached its limit first.')
    return unfinished('failed', messageOf(error))
  }
}
