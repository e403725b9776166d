import type { Failure, ResultItem } from '../../../../shared/results/items.ts'
import { messageOf } from '../../../../shared/text/strings.ts'
import { ActionError } from '../../../page/errors.ts'
import type { Page } from '../../../page/page.ts'
import { whilePageStays, type GateDependencies } from '../asking.ts'

const MOST_HELD = 500

/** The messages of one Space that wait for the user, and what came of those that were not let out. */
export class HeldMessages {
  /** Settles once each that is held now has been decided. */
  decided: Promise<unknown> = Promise.resolve()
  private count = 0
  /** Why something was held back, for the agent's next result. */
  private blocked?: Failure
  private readonly noted = new Set<string>()
  private readonly notes: ResultItem[] = []

  constructor(private readonly dependencies: GateDependencies) {}

  get isAny(): boolean {
    return this.count > 0
  }

  /** Waits until nothing is held, and says what was held back since the last time. */
  async takeBlocked(): Promise<Failure | undefined> {
    await this.decided
    const { blocked } = this
    this.blocked = undefined
    return blocked
  }

  /** One question at a time. Whatever goes wrong while asking, the answer is no. */
  inTurn(
    page: Page | undefined,
    question: (withdrawn: AbortSignal) => Promise<boolean>,
    onFailure?: () => void,
  ): Promise<boolean> | boolean {
    if (this.count >= MOST_HELD)
      return this.block(new ActionError('refused', 'Refused: the page sent too many changes at once.'))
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
      .catch((error: unknown) => {
        onFailure?.()
        const code = error instanceof ActionError ? error.code : 'failed'
        return this.block(new ActionError(code, `${messageOf(error)} Nothing was sent.`))
      })
      .finally(() => this.count--)
    this.decided = decision
    return decision
  }

  /** Tells the agent once of something that was held back, and does not fail its action. */
  note(text: string): false {
    if (!this.noted.has(text)) this.notes.push({ kind: 'notice', text })
    this.noted.add(text)
    return false
  }

  takeNotes(): ResultItem[] {
    return this.notes.splice(0)
  }

  /** The page has made good by itself what the agent was about to be told. */
  unblock({ failure }: ActionError): void {
    if (this.blocked === failure) this.blocked = undefined
  }

  block({ failure }: ActionError): false {
    this.blocked ??= failure
    return false
  }
}
