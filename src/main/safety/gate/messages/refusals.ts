import type { AgentTab } from '../../../browser/spaces/agent-space.ts'
import { registrableDomain } from '../../limits/sites.ts'
import type { Content } from '../../policy/messages/content.ts'
import { fingerprintOf, shapeOf, withoutKeys } from '../../policy/messages/identity.ts'
import type { Sender } from './sender.ts'

/** What a refused message came from. */
interface Source {
  /** The control, so that using it again is told from the page's own retry. */
  control: string
  /** No input was behind it. The page would send it in any tab, where it is no retry. */
  isPagesOwn: boolean
}

interface Refusal extends Source {
  sender: Sender
  /** The site of the page that sent it. */
  site: string | undefined
  shape: string
  fingerprint: string
  withoutKeys: string | undefined
  at: number
}

/** A refusal that bears on a message. A `retry` differs only in its random keys, and an `alike` message in its values. */
export type Refused = Refusal & { match: 'exact' | 'retry' | 'alike' }

const MOST_KEPT = 500

export const siteOfPage = (url: string): string | undefined =>
  url.startsWith('http') ? registrableDomain(url) : undefined

/**
 * The messages that were denied or refused, in any Space. They outlast their task and their tab, since a worker or a
 * stored outbox can send one again.
 */
export class Refusals {
  private all: Refusal[] = []

  add(content: Content, { tab, jar }: Sender, source: Source): void {
    const refusal = {
      ...source,
      sender: { tab, jar },
      site: siteOfPage(tab?.url ?? ''),
      shape: shapeOf(content),
      fingerprint: fingerprintOf(content),
      withoutKeys: withoutKeys(content),
      at: performance.now(),
    }
    const others = this.all.filter(({ fingerprint }) => fingerprint !== refusal.fingerprint)
    this.all = [...others.slice(-MOST_KEPT), refusal]
  }

  /** The user has approved that very message after all. */
  remove(fingerprint: string): void {
    this.all = this.all.filter((each) => each.fingerprint !== fingerprint)
  }

  get isEmpty(): boolean {
    this.all = this.all.filter(({ sender: { tab }, at }) => !tab || tab.userInputAt < at)
    return this.all.length === 0
  }

  /** Whether the tab's page could send a refused message again. The messages of other tabs need not be read. */
  bearOn(tab: AgentTab): boolean {
    if (this.isEmpty) return false
    const site = siteOfPage(tab.url)
    return this.all.some((each) => each.sender.tab === tab || (!each.isPagesOwn && each.site === site))
  }

  /** The refusal of this very message in any tab, or else of one like it from the same tab or from a worker. */
  against(content: Content, { tab, jar, isWorker }: Sender): Refused | undefined {
    if (this.isEmpty) return undefined
    const inJar = this.all.filter(({ sender, isPagesOwn }) => sender.jar === jar && (!isPagesOwn || sender.tab === tab))
    const near = inJar.filter(({ sender }) => isWorker || sender.tab === tab)
    const shape = shapeOf(content)
    const fingerprint = inJar.some((each) => each.shape === shape) && fingerprintOf(content)
    const exact = inJar.find((each) => each.fingerprint === fingerprint)
    if (exact) return { ...exact, match: 'exact' }
    const keyless = near.length > 0 && withoutKeys(content)
    const retried = keyless && near.findLast((each) => each.withoutKeys === keyless)
    if (retried) return { ...retried, match: 'retry' }
    const alike = near.findLast((each) => each.shape === shape)
    return alike && { ...alike, match: 'alike' }
  }
}
