import type { TaskSettings } from '../../../shared/tasks/settings.ts'
import { count } from '../../../shared/text/strings.ts'

export class LimitReached extends Error {
  constructor(limit: string) {
    super(`This task reached its limit of ${limit}, so it was stopped. Let it go on, or raise the limit in Settings.`)
  }
}

/** What one run of a task has spent, with all of its parts. A follow-up starts afresh. */
export class Budget {
  private steps = 0
  private modelCalls = 0
  private dollars = 0
  /** Unset until the first reply or step, since a first task may wait long for its model to download. */
  private startedAt?: number
  private pausedAt?: number
  /** The task's agent and those of its parts, while they wait for the user. */
  private readonly waiting = new Set<object>()

  constructor(private readonly limits: () => TaskSettings) {}

  /** Throws once a limit is used up. */
  check(): void {
    const { steps, minutes, dollars } = this.limits()
    // A model can also go round in circles without touching the page.
    if (this.steps >= steps || this.modelCalls > steps * 2) throw new LimitReached(count(steps, 'step'))
    if ((this.pausedAt ?? Date.now()) - (this.startedAt ?? Infinity) > minutes * 60_000)
      throw new LimitReached(count(minutes, 'minute'))
    if (this.dollars >= dollars) throw new LimitReached(`$${dollars.toFixed(2)}`)
  }

  noteStep(): void {
    this.startedAt ??= Date.now()
    this.steps++
  }

  noteReply(cost = 0): void {
    this.startedAt ??= Date.now()
    this.modelCalls++
    this.dollars += cost
  }

  pause(waiter: object): void {
    this.waiting.add(waiter)
    this.pausedAt ??= Date.now()
  }

  resume(waiter: object): void {
    this.waiting.delete(waiter)
    if (this.waiting.size > 0) return
    if (this.startedAt && this.pausedAt) this.startedAt += Date.now() - this.pausedAt
    this.pausedAt = undefined
  }
}
