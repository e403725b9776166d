import type { Risk } from '../../../shared/tasks/pause.ts'
import type { Receipt } from '../../../shared/tasks/receipt.ts'

const NEVER_IMPLIED = new Set<Risk>(['pay', 'grant'])

/** What the user has answered for one input. It goes for the input's messages, so that they are asked once. */
export class ApprovalScope {
  isDenied = false
  /** The names of the attached files that the input uploads. */
  attached: string[] = []
  /** The receipt of the change that was approved or allowed last. */
  receipt?: Receipt
  /** A message has left under this scope, so the change is no longer one that the page delays. */
  hasSent = false
  private readonly approved = new Set<Risk>()
  private readonly remembered = new Set<Risk>()
  private readonly payments = new Set<string>()

  get isApproved(): boolean {
    return this.approved.size > 0
  }

  /** A change was approved or allowed, and the page has sent nothing for it yet. */
  get isOwed(): boolean {
    return (this.isApproved || this.remembered.size > 0) && !this.hasSent && !this.isDenied
  }

  approve(risk: Risk): void {
    this.approved.add(risk)
  }

  /** Nobody was asked, so it stretches to no other kind of harm. */
  allowAsRemembered(risk: Risk): void {
    this.remembered.add(risk).add('submit')
  }

  /** Sending may also delete a draft. An ordinary change stretches to nothing else, and nothing to paying or granting. */
  covers(risk: Risk): boolean {
    if (this.approved.has(risk) || this.remembered.has(risk)) return true
    return !NEVER_IMPLIED.has(risk) && [...this.approved].some((each) => each !== 'submit')
  }

  /** The page's own question may name a new amount or scope, so those are asked about again. */
  coversConfirmation(risk: Risk): boolean {
    return !NEVER_IMPLIED.has(risk) && this.covers(risk)
  }

  /** Lets a message out if it is covered. A payment may take several messages, but none of them twice. */
  spend(risk: Risk, shape: string): boolean {
    if (!this.covers(risk)) return false
    if (risk !== 'pay') return true
    const isFirst = !this.payments.has(shape)
    this.payments.add(shape)
    return isFirst
  }
}
