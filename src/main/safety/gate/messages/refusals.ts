import type { Content } from '../../policy/messages/content.ts'
import { fingerprintOf, shapeOf } from '../../policy/messages/identity.ts'
import type { Sender } from './sender.ts'

export interface Refusal {
  sender: Sender
  shape: string
  fingerprint: string
  /** The control that it came from, so that using it again is told from the page's own retry. */
  control: string
  at: number
}

const MOST_KEPT = 500

/**
 * The messages that were denied or refused, in any Space. They outlast their task and their tab, since a worker or a
 * stored outbox can send one again.
 */
export class Refusals {
  private all: Refusal[] = []

  add(content: Content, { tab, jar }: Sender, control: string): void {
    const refusal = { shape: shapeOf(content), fingerprint: fingerprintOf(content), control, at: performance.now() }
    const others = this.all.filter(({ fingerprint }) => fingerprint !== refusal.fingerprint)
    this.all = [...others.slice(-MOST_KEPT), { ...refusal, sender: { tab, jar } }]
  }

  /** The user has approved that very message after all. */
  remove(fingerprint: string): void {
    this.all = this.all.filter((each) => each.fingerprint !== fingerprint)
  }

  get isEmpty(): boolean {
    this.all = this.all.filter(({ sender: { tab }, at }) => !tab || tab.userInputAt < at)
    return this.all.length === 0
  }

  /** The refusal of this very message in any tab, or else of one like it from the same tab or from a worker. */
  against(content: Content, { tab, jar, isWorker }: Sender): (Refusal & { isExact: boolean }) | undefined {
    if (this.isEmpty) return undefined
    const shape = shapeOf(content)
    const alike = this.all.filter((each) => each.shape === shape && each.sender.jar === jar)
    if (alike.length === 0) return undefined
    const fingerprint = fingerprintOf(content)
    const exact = alike.find((each) => each.fingerprint === fingerprint)
    const refusal = exact ?? alike.findLast((each) => isWorker || each.sender.tab === tab)
    return refusal && { ...refusal, isExact: exact !== undefined }
  }
}
