import type { Receipt } from '../../../shared/tasks/receipt.ts'
import type { Entry } from '../policy/effect.ts'
import type { Answer, PauseRequest, Risk } from '../../../shared/tasks/pause.ts'
import type { ActionCall, Plan } from '../../actions/action.ts'
import type { ActionCache } from '../../page/locate/cache/caches.ts'
import type { Page } from '../../page/page.ts'
import type { Limits } from '../limits/limits.ts'

/** A change as the agent made it: its last input, and the values that it entered. */
export interface Described {
  summary: string
  entries: Entry[]
}

/** Whoever asks the gate to run an action: a task's agent, or an outside one. */
export interface Caller {
  limits: Limits
  signal: AbortSignal
  cwd: string
  /** Names the task, or the CSV row, on its cards. */
  asker?: string
  /** It is a routine, which cannot see that a captcha came back unsolved. */
  followsSteps?: boolean
  /** It is a CSV row or a part, which the name of its Space does not tell. */
  isOneOfSeveral?: boolean
  /** Missing for a caller that learns nothing, as in a signed-out Space. */
  cache?: ActionCache
  /** False when a pause could never be answered, and should end the call instead. */
  waitsForUser: boolean
  /** Gives a call inside another, as in a batch, the meaning that it has for this caller. */
  interpret?(call: ActionCall): ActionCall
  onPlan?(plan: Pick<Plan, 'summary' | 'secret' | 'target' | 'effect'>, page: Page): void | Promise<void>
  /** Hears of each value that must not be kept, in the steps of a form or a batch too. */
  onSecret?(secret: string): void
  /** Called just before the action is run, and never for one that was refused. */
  onStart?(): void
  /** Hears of a receipt when it is made, and again whenever its state changes, also after the action has ended. */
  onReceipt?(receipt: Receipt): void
  /** A model's view of a change that the rules find ordinary and that would not be asked about. It can only add a question. */
  secondOpinion?(change: Described): Promise<Risk | undefined>
  onPause?(request: PauseRequest): void
  onAnswer?(answer: Answer): void
}
