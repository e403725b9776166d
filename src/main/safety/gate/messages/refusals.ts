import { createHash } from 'node:crypto'
import type { AgentTab } from '../../../browser/spaces/agent-space.ts'
import type { RefusalStore, StoredRefusal } from '../../../store/safety/refusal-store.ts'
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
  /** Its cookie jar ends with Errand, and so does any outbox. */
  isSignedOut?: boolean
}

interface Refusal extends Source, StoredRefusal {
  tab: AgentTab | undefined
  at: number
  isFromEarlierStart?: boolean
}

/** A refusal that bears on a message. A `retry` differs only in its random keys, and an `alike` message in its values. */
export type Refused = Refusal & { match: 'exact' | 'retry' | 'alike' }

const MOST_KEPT = 500

const hashOf = (text: string): string => createHash('sha256').update(text).digest('base64')

export const siteOfPage = (url: string): string | undefined =>
  url.startsWith('http') ? registrableDomain(url) : undefined

function hashOfSite(url: string): string | null {
  const site = siteOfPage(url)
  return site ? hashOf(site) : null
}

/**
 * The messages that were denied or refused, in any Space. They outlast their task, their tab and a restart, since a
 * worker or a stored outbox can send one again.
 */
export class Refusals {
  private all: Refusal[]

  /** `tabs` are those that have been restored. */
  constructor(
    private readonly store?: RefusalStore,
    tabs: AgentTab[] = [],
  ) {
    this.all = (store?.all() ?? []).map((stored) => {
      const tab = tabs.find(({ id }) => id === stored.tabId)
      return { ...stored, tab, at: 0, control: '', isPagesOwn: false, isFromEarlierStart: true }
    })
  }

  add(content: Content, { tab, jar }: Sender, source: Source): void {
    const stored: StoredRefusal = {
      fingerprint: fingerprintOf(content),
      withoutKeys: withoutKeys(content) ?? null,
      shape: hashOf(shapeOf(content)),
      site: hashOfSite(tab?.url ?? ''),
      jar,
      tabId: tab?.id ?? null,
      refusedOn: Date.now(),
    }
    this.drop(({ fingerprint }, index) => fingerprint === stored.fingerprint || index < this.all.length - MOST_KEPT)
    this.all.push({ ...stored, ...source, tab, at: performance.now() })
    if (!source.isPagesOwn && !source.isSignedOut) this.write((store) => store.add(stored))
  }

  /** The user has approved that very message after all. */
  remove(fingerprint: string): void {
    this.drop((each) => each.fingerprint === fingerprint)
  }

  /** The user has said that the page at `url` may send what it likes. */
  liftAt(url: string, jar: string): void {
    const site = hashOfSite(url)
    this.drop((each) => each.jar === jar && each.site === site)
  }

  /** These sites have lost their data and have no page running, so no outbox of theirs is left. */
  forgetCleared(jar: string, sites: Set<string>): void {
    const hashes = new Set<string | null>([...sites].map(hashOf))
    this.drop((each) => each.jar === jar && hashes.has(each.site))
  }

  get isEmpty(): boolean {
    this.drop(({ tab, at }) => tab !== undefined && tab.userInputAt >= at)
    return this.all.length === 0
  }

  /** Whether the tab's page could send a refused message again. The messages of other tabs need not be read. */
  bearOn(tab: AgentTab): boolean {
    return this.bearOnSiteOf(tab.url) || this.all.some((each) => each.tab === tab)
  }

  bearOnSiteOf(url: string): boolean {
    if (this.isEmpty) return false
    const site = hashOfSite(url)
    return this.all.some((each) => !each.isPagesOwn && each.site === site)
  }

  /** The refusal of this very message in any tab, or else of one like it from the same tab or from a worker. */
  against(content: Content, { tab, jar, isWorker }: Sender): Refused | undefined {
    if (this.isEmpty) return undefined
    const inJar = this.all.filter((each) => each.jar === jar && (!each.isPagesOwn || each.tab === tab))
    const shape = hashOf(shapeOf(content))
    const sameShape = inJar.filter((each) => each.shape === shape)
    const fingerprint = sameShape.length > 0 && fingerprintOf(content)
    // A time in a stored message was recent when it was refused, and was left out of its fingerprint.
    const exact = sameShape.find(
      (each) =>
        each.fingerprint === fingerprint ||
        (each.isFromEarlierStart && each.fingerprint === fingerprintOf(content, each.refusedOn)),
    )
    if (exact) return { ...exact, match: 'exact' }
    const near = inJar.filter((each) => isWorker || each.isFromEarlierStart || each.tab === tab)
    const keyless = near.length > 0 && withoutKeys(content)
    const retried = keyless && near.findLast((each) => each.withoutKeys === keyless)
    if (retried) return { ...retried, match: 'retry' }
    const alike = near.findLast((each) => each.shape === shape && !each.isFromEarlierStart)
    return alike && { ...alike, match: 'alike' }
  }

  private drop(isMeant: (refusal: Refusal, index: number) => boolean): void {
    const dropped = this.all.filter(isMeant)
    if (dropped.length === 0) return
    this.all = this.all.filter((each) => !dropped.includes(each))
    this.write((store) => dropped.forEach(({ fingerprint }) => store.remove(fingerprint)))
  }

  /** On a full disk, a refusal still holds until Errand ends. */
  private write(change: (store: RefusalStore) => void): void {
    try {
      if (this.store) change(this.store)
    } catch (error) {
      console.error(error)
    }
  }
}
