import type { Protocol } from 'devtools-protocol'
import type { Connection, Session } from '../cdp/connection.ts'

export interface FileChooser {
  session: Session
  backendNodeId: number
  multiple: boolean
}

interface Request {
  /** When to stop waiting for it. */
  giveUpAt: number
  answered: boolean
}

const AWAITED_TYPES = new Set(['Document', 'Fetch', 'XHR', 'Script', 'Stylesheet'])
const REQUEST_PATIENCE_MS = 4000
// A stream, or a body that the page never reads, has no end to wait for.
const BODY_PATIENCE_MS = 250
const MOST_TRACKED_PATHS = 500
const PATIENCE_MS = { requested: 1000, fetching: 25_000, parsing: 8000, loading: 1000 }

/** What a tab is in the middle of: navigation, requests, a dialog. Settling waits on this. */
export class Activity {
  url: string
  dialog?: Protocol.Page.JavascriptDialogOpeningEvent
  chooser?: FileChooser
  /** How many documents the tab has had. */
  documents = 0
  /** Why the current document is an error page, or its HTTP status if that is an error. */
  failure?: { network?: string; status?: number }
  /** Loading the current document again would repeat a POST. */
  wasPosted = false
  /** The page asked to confirm leaving, and was made to stay. */
  keptFromLeaving = false
  /** Effects that show outside the page, such as a download or a new tab. */
  effects = 0

  private acting = false
  private navigation?: { stage: keyof typeof PATIENCE_MS; giveUpAt: number }
  private nextDocument?: { requestId: string; posted: boolean; status?: number; error?: string }
  private expecting = new Map<'download' | 'tab', number>()
  private readonly requests = new Map<string, Request>()
  private readonly repeats = new Map<string, number>()
  private readonly startedInAction = new Set<string>()
  private readonly waiting = new Set<() => void>()

  constructor(
    cdp: Connection,
    private readonly mainId: string,
    url: string,
  ) {
    this.url = url
    this.watchNavigation(cdp)
    this.watchRequests(cdp)
    cdp.on('Page.javascriptDialogOpening', (dialog) => this.update(() => (this.dialog = dialog)))
    cdp.on('Page.javascriptDialogClosed', ({ result }) => {
      if (this.dialog?.type === 'beforeunload' && !result) this.stayed()
      this.update(() => (this.dialog = undefined))
    })
    cdp.on('Page.fileChooserOpened', ({ backendNodeId, mode }, session) => {
      if (backendNodeId) this.chooser = { session, backendNodeId, multiple: mode === 'selectMultiple' }
      this.noteEffect()
    })
    cdp.on('Page.windowOpen', () => this.expect('tab'))
  }

  begin(): void {
    this.acting = true
    this.keptFromLeaving = false
    this.requests.clear()
    this.startedInAction.clear()
    this.expecting.clear()
  }

  end(): void {
    this.acting = false
  }

  expect(effect: 'download' | 'tab', withinMs = 2000): void {
    this.expecting.set(effect, performance.now() + withinMs)
  }

  noteEffect(expected?: 'download' | 'tab'): void {
    if (expected) this.expecting.delete(expected)
    this.update(() => this.effects++)
  }

  takeChooser(): FileChooser | undefined {
    const { chooser } = this
    this.chooser = undefined
    return chooser
  }

  expectNavigation(): void {
    this.reach('requested')
  }

  stayed(): void {
    this.keptFromLeaving = true
    this.navigation = undefined
    this.noteEffect()
  }

  /** How much longer it is worth waiting for what is under way. */
  get patienceMs(): number {
    const limits = [this.navigation, ...this.requests.values()].map((each) => each?.giveUpAt ?? 0)
    return Math.max(0, ...[...limits, ...this.expecting.values()].map((limit) => limit - performance.now()))
  }

  get isNavigating(): boolean {
    return this.navigation !== undefined && this.navigation.giveUpAt > performance.now()
  }

  /** No response has come yet, so the page answers no command. */
  get isFetchingDocument(): boolean {
    return this.navigation?.stage === 'fetching'
  }

  /** The HTTP error of the document that is loading or has just loaded. */
  get pendingStatus(): number | undefined {
    const status = this.nextDocument?.status ?? this.failure?.status ?? 0
    return status >= 400 ? status : undefined
  }

  get unansweredRequests(): number {
    return [...this.requests.values()].filter(({ answered }) => !answered).length
  }

  /** Resolves at the next event, or after `ms`. */
  next(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer)
        this.waiting.delete(wake)
        resolve()
      }
      const timer = setTimeout(wake, ms)
      this.waiting.add(wake)
    })
  }

  update(change?: () => unknown): void {
    change?.()
    for (const wake of this.waiting) wake()
  }

  private reach(stage: keyof typeof PATIENCE_MS | 'done'): void {
    const next = stage === 'done' ? undefined : { stage, giveUpAt: performance.now() + PATIENCE_MS[stage] }
    this.update(() => (this.navigation = next))
  }

  private watchNavigation(cdp: Connection): void {
    const isMain = (frameId: string): boolean => frameId === this.mainId
    cdp.on('Page.frameRequestedNavigation', ({ frameId, disposition, url }) => {
      if (disposition === 'currentTab' && isMain(frameId) && /^https?:/.test(url)) this.reach('requested')
      else if (disposition !== 'currentTab') this.expect(disposition === 'download' ? 'download' : 'tab')
    })
    cdp.on('Page.frameNavigated', ({ frame }) => {
      if (!isMain(frame.id)) return
      const { posted = false, status = 0, error } = this.nextDocument ?? {}
      this.url = frame.unreachableUrl ?? frame.url + (frame.urlFragment ?? '')
      this.failure = frame.unreachableUrl
        ? { network: error ?? 'ERR_FAILED', status }
        : status >= 400
          ? { status }
          : undefined
      this.wasPosted = posted
      this.documents++
      this.nextDocument = this.chooser = this.dialog = undefined
      this.requests.clear()
      this.repeats.clear()
      this.expecting.delete('download')
      this.reach('parsing')
    })
    cdp.on('Page.navigatedWithinDocument', ({ frameId, url }) => {
      if (!isMain(frameId)) return
      this.url = url
      if (this.navigation?.stage === 'requested') this.reach('done')
    })
    const onMain = (event: 'Page.domContentEventFired' | 'Page.loadEventFired', stage: 'loading' | 'done'): unknown =>
      cdp.on(event, (_, session) => {
        const hasCommitted = this.navigation?.stage === 'parsing' || this.navigation?.stage === 'loading'
        if (session === cdp.root && hasCommitted) this.reach(stage)
      })
    onMain('Page.domContentEventFired', 'loading')
    onMain('Page.loadEventFired', 'done')
    cdp.on('Page.frameStoppedLoading', ({ frameId }) => {
      if (isMain(frameId) && this.navigation?.stage !== 'requested') this.reach('done')
    })
  }

  private watchRequests(cdp: Connection): void {
    cdp.on('Network.requestWillBeSent', ({ requestId, request, type, frameId }) => {
      if (type === 'Document' && frameId === this.mainId) {
        this.nextDocument = { requestId, posted: request.method === 'POST' }
        return this.reach('fetching')
      }
      if (!AWAITED_TYPES.has(type ?? '') || this.isPolling(request) || !this.acting) return
      this.update(() =>
        this.requests.set(requestId, { giveUpAt: performance.now() + REQUEST_PATIENCE_MS, answered: false }),
      )
    })
    cdp.on('Network.responseReceived', ({ requestId, response }) => {
      if (requestId === this.nextDocument?.requestId) this.nextDocument.status = response.status
      const request = this.requests.get(requestId)
      if (request)
        this.update(() => Object.assign(request, { giveUpAt: performance.now() + BODY_PATIENCE_MS, answered: true }))
    })
    cdp.on('Network.loadingFinished', ({ requestId }) => this.requests.delete(requestId) && this.update())
    cdp.on('Network.loadingFailed', ({ requestId, errorText }) => {
      if (this.requests.delete(requestId)) this.update()
      if (requestId !== this.nextDocument?.requestId) return
      this.nextDocument.error = errorText.replace('net::', '')
      if (this.nextDocument.error !== 'ERR_ABORTED') return
      // The response was a download or had no content, so the old document stays.
      if (this.nextDocument.status === 200) this.expect('download', 300)
      this.reach('done')
    })
  }

  /** A request that the page keeps making by itself says nothing about an action. */
  private isPolling({ method, url }: Protocol.Network.Request): boolean {
    const path = `${method} ${url.split('?', 1)[0]!.slice(0, 200)}`
    if (this.repeats.size > MOST_TRACKED_PATHS) this.repeats.clear()
    const isOwnDoing = !this.acting || this.startedInAction.has(path)
    if (this.acting) this.startedInAction.add(path)
    const repeats = (this.repeats.get(path) ?? 0) + (isOwnDoing ? 1 : 0)
    this.repeats.set(path, repeats)
    return repeats >= 3
  }
}
