import type { Outcome } from '../../../../shared/socket/protocol.ts'
import { messageOf } from '../../../../shared/text/strings.ts'
import type { Page } from '../../../page/page.ts'
import { NobodyToAsk, whilePageStays, type GateDependencies } from '../asking.ts'

/** Why something was held back, for the agent's next result. */
export type Blocked = Pick<Outcome, 'status' | 'text'>

const MOST_HELD = 50

/** The requests of one Space that wait for the user, and what came of those that were not let out. */
export class HeldRequests {
  /** Settles once each that is held now has been decided. */
  decided: Promise<unknown> = Promise.resolve()
  private count = 0
  private blocked?: Blocked

  constructor(private readonly dependencies: GateDependencies) {}

  get isAny(): boolean {
    return this.count > 0
  }

  /** Waits until nothing is held, and says what was held back since the last time. */
  async takeBlocked(): Promise<Blocked | undefined> {
    await this.decided
    const { blocked } = this
    this.blocked = undefined
    return blocked
  }

  /** One question at a time. Whatever goes wrong while asking, the answer is no. */
  inTurn(page: Page | undefined, question: (withdrawn: AbortSignal) => Promise<boolean>): Promise<boolean> | boolean {
    if (this.count >= MOST_HELD) return false
    this.count++
    const { decided } = this
    const { lost } = this.dependencies.space
    const whenFree = async (signal: AbortSignal): Promise<boolean> => {
      await decided
      signal.throwIfAborted()
      return question(signal)
    }
    const asking = page ? whilePageStays(page, (left) => whenFree(AbortSignal.any([lost, left]))) : whenFree(lost)
    const decision = asking
      .catch((error: unknown) =>
        this.block(error instanceof NobodyToAsk ? 'needs_user' : 'failed', `${messageOf(error)} Nothing was sent.`),
      )
      .finally(() => this.count--)
    this.decided = decision
    return decision
  }

  block(status: Blocked['status'], text: string): false {
    this.blocked ??= { status, text }
    return false
  }
}
