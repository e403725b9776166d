import type { Connection } from '../../cdp/connection.ts'

type Stage = keyof typeof PATIENCE_MS

interface NavigationEvents {
  changed(): void
  committed(): void
  /** The response left the old document in place, as a file to be saved does. */
  mayBeDownload(): void
}

export const RESPONSE_DEADLINE_MS = 25_000
const PATIENCE_MS = { requested: 1000, fetching: RESPONSE_DEADLINE_MS, parsing: 8000, loading: 1000 }

/** A tab's current document, and its way to the next. */
export class Navigation {
  /** How many documents the tab has had. */
  documents = 0
  /** Why the current document is an error page, or its HTTP status if that is an error. */
  failure?: { network?: string; status?: number }
  /** Loading the current document again would repeat a POST. */
  wasPosted = false
  giveUpAt = 0
  private stage?: Stage
  private next?: { requestId: string; posted: boolean; status?: number; error?: string }

  constructor(
    private readonly cdp: Connection,
    private readonly mainId: string,
    public url: string,
    private readonly events: NavigationEvents,
  ) {
    this.watchStages(cdp)
    this.watchRequest(cdp)
  }

  get isUnderWay(): boolean {
    return this.giveUpAt > this.cdp.clock.now()
  }

  /** No response has come yet, so the page answers no command. */
  get isFetching(): boolean {
    return this.stage === 'fetching'
  }

  /** The HTTP error of the document that is loading or has just loaded. */
  get errorStatus(): number | undefined {
    const status = (this.next ? this.next.status : this.failure?.status) ?? 0
    return status >= 400 ? status : undefined
  }

  reach(stage: Stage | 'done'): void {
    this.stage = stage === 'done' ? undefined : stage
    this.giveUpAt = stage === 'done' ? 0 : this.cdp.clock.now() + PATIENCE_MS[stage]
    this.events.changed()
  }

  private watchStages(cdp: Connection): void {
    cdp.on('Page.frameRequestedNavigation', ({ frameId, disposition, url }) => {
      if (disposition === 'currentTab' && frameId === this.mainId && /^https?:/.test(url)) this.reach('requested')
    })
    cdp.on('Page.frameNavigated', ({ frame }) => {
      if (frame.id !== this.mainId) return
      if (this.next?.requestId !== frame.loaderId && !frame.unreachableUrl) this.next = undefined
      const status = this.next && this.errorStatus
      const network = frame.unreachableUrl && (this.next?.error ?? 'ERR_FAILED')
      this.url = frame.unreachableUrl ?? frame.url + (frame.urlFragment ?? '')
      this.failure = network || status ? { network, status } : undefined
      this.wasPosted = this.next?.posted ?? false
      this.documents++
      this.next = undefined
      this.events.committed()
      this.reach('parsing')
    })
    cdp.on('Page.navigatedWithinDocument', ({ frameId, url }) => {
      if (frameId !== this.mainId) return
      this.url = url
      if (this.stage === 'requested') this.reach('done')
    })
    const hasCommitted = (): boolean => this.stage === 'parsing' || this.stage === 'loading'
    cdp.on('Page.domContentEventFired', (_, session) => session === cdp.root && hasCommitted() && this.reach('loading'))
    cdp.on('Page.loadEventFired', (_, session) => session === cdp.root && hasCommitted() && this.reach('done'))
    cdp.on('Page.frameStoppedLoading', ({ frameId }) => {
      if (frameId === this.mainId && this.stage !== 'requested') this.reach('done')
    })
  }

  private watchRequest(cdp: Connection): void {
    cdp.on('Network.requestWillBeSent', ({ requestId, request, type, frameId }) => {
      if (type !== 'Document' || frameId !== this.mainId) return
      this.next = { requestId, posted: request.method === 'POST' }
      this.reach('fetching')
    })
    cdp.on('Network.responseReceived', ({ requestId, response }) => {
      if (requestId === this.next?.requestId) this.next.status = response.status
    })
    cdp.on('Network.loadingFailed', ({ requestId, errorText }) => {
      if (requestId !== this.next?.requestId) return
      this.next.error = errorText.replace('net::', '')
      if (this.next.error !== 'ERR_ABORTED') return
      if (this.next.status === 200) this.events.mayBeDownload()
      this.reach('done')
    })
  }
}
