import type { Risk } from '../../../shared/tasks/pause.ts'

const NEVER_IMPLIED = new Set<Risk>(['pay', 'grant'])

/** What the user has answered for one action. It goes for the action's requests, so that they are asked once. */
export class ApprovalScope {
  isDenied = false
  /** The names of the attached files that the action uploads. */
  attached: string[] = []
  private readonly approved = new Set<Risk>()
  private readonly remembered = new Set<Risk>()
  private readonly payments = new Set<string>()

  get isApproved(): boolean {
    return this.approved.size > 0
  }

  approve(risk: Risk): void {
    this.approved.add(risk)
  }

  /** Nobody was asked, so it stretches to no other kind of harm. */
  allowAsRemembered(risk: Risk): void {
    this.remembered.add(risk).add('submit')
  }

  /** Saving may also delete a draft, but only an approval to pay pays, and only one to grant grants. */
  covers(risk: Risk): boolean {
    if (this.approved.has(risk) || this.remembered.has(risk)) return true
    return this.isApproved && !NEVER_IMPLIED.has(risk)
  }

  /** The page's own question may name a new amount or scope, so those are asked about again. */
  coversConfirmation(risk: Risk): boolean {
    return !NEVER_IMPLIED.has(risk) && this.covers(risk)
  }

  /** Lets a request out if it is covered. A payment may take several requests, but none of them twice. */
  spend(risk: Risk, signature: string): boolean {
    if (!this.covers(risk)) return false
    if (risk !== 'pay') return true
    const isFirst = !this.payments.has(signature)
    this.payments.add(signature)
    return isFirst
  }
}
