import type { Answer, PauseRequest } from '../../../shared/tasks/pause.ts'
import type { Plan } from '../../actions/action.ts'
import type { ActionCache } from '../../page/locate/cache/caches.ts'
import type { Page } from '../../page/page.ts'
import type { Limits } from '../limits/limits.ts'

/** Whoever asks the gate to run an action: a task's agent, or an outside one. */
export interface Caller {
  limits: Limits
  signal: AbortSignal
  cwd: string
  /** Missing for a caller that learns nothing, as in a signed-out Space. */
  cache?: ActionCache
  /** False when a pause could never be answered, and should end the call instead. */
  waitsForUser: boolean
  onPlan?(plan: Pick<Plan, 'summary' | 'secret' | 'target' | 'effect'>, page: Page): void | Promise<void>
  /** Hears of each value that must not be kept, in the steps of a form or a batch too. */
  onSecret?(secret: string): void
  /** Called just before the action is run, and never for one that was refused. */
  onStart?(): void
  onPause?(request: PauseRequest): void
  onAnswer?(answer: Answer): void
}
