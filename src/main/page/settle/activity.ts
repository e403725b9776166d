import type { Protocol } from 'devtools-protocol'
import type { Connection, Session } from '../../cdp/connection.ts'
import { Navigation } from './navigation.ts'
import { Requests } from './requests.ts'
import { ResponseBodies } from './response-bodies.ts'

export interface FileChooser {
  session: Session
  backendNodeId: number
  multiple: boolean
}

type OutsideEffect = 'download' | 'tab'

const HELD_RECHECK_MS = 1000

/** What a tab is in the middle of: a navigation, requests, a dialog. Settling waits on this. */
export class Activity {
  readonly navigation: Navigation
  readonly requests: Requests
  readonly bodies: ResponseBodies
  dialog?: Protocol.Page.JavascriptDialogOpeningEvent
  /** The page asked to confirm leaving, and was made to stay. */
  keptFromLeaving = false
  /** How the last download since the last input ended. */
  download?: 'saved' | 'broken'
  /** Counts effects that show outside the page, such as a download or a new tab. */
  effects = 0
  /** When the last timer that the latest action left running goes off, by `performance.now()`. */
  delayedUntil = 0

  private chooser?: FileChooser
  private readonly expected = new Map<OutsideEffect, number>()
  private readonly arrived = new Set<OutsideEffect>()
  private readonly waiting = new Set<() => void>()

  constructor(
    private readonly cdp: Connection,
    mainId: string,
    url: string,
  ) {
    const changed = (): void => this.wake()
    this.requests = new Requests(cdp, mainId, changed)
    this.bodies = new ResponseBodies(cdp, mainId)
    this.navigation = new Navigation(cdp, mainId, url, {
      changed,
      mayBeDownload: () => this.expect('download', 1000),
      committed: () => {
        this.chooser = this.dialog = undefined
        this.expected.delete('download')
      },
    })
    cdp.on('Page.javascriptDialogOpening', (dialog) => {
      this.dialog = dialog
      this.wake()
    })
    cdp.on('Page.javascriptDialogClosed', ({ result }) => {
      if (this.dialog?.type === 'beforeunload' && !result) this.stayed()
      this.dialog = undefined
      this.wake()
    })
    cdp.on('Page.fileChooserOpened', ({ backendNodeId, mode }, session) => {
      if (backendNodeId) this.chooser = { session, backendNodeId, multiple: mode === 'selectMultiple' }
      this.noteEffect()
    })
    cdp.on('Page.windowOpen', () => this.expect('tab'))
    cdp.on('Page.frameRequestedNavigation', ({ disposition }) => {
      if (disposition !== 'currentTab') this.expect(disposition === 'download' ? 'download' : 'tab')
    })
  }

  get url(): string {
    return this.navigation.url
  }

  get documents(): number {
    return this.navigation.documents
  }

  /** How much longer it is worth waiting for what is under way. */
  get patienceMs(): number {
    if (this.cdp.clock.isHeld) return HELD_RECHECK_MS
    const giveUpAt = Math.max(this.navigation.giveUpAt, this.requests.giveUpAt, ...this.expected.values())
    return Math.max(0, giveUpAt - this.cdp.clock.now())
  }

  begin(): void {
    this.keptFromLeaving = false
    this.requests.begin()
    this.expected.clear()
    this.arrived.clear()
  }

  end(): void {
    this.requests.end()
  }

  /** The page and Electron tell of one effect by different ways, so it may have arrived already. */
  expect(effect: OutsideEffect, withinMs = 2000): void {
    if (!this.arrived.has(effect)) this.expected.set(effect, this.cdp.clock.now() + withinMs)
  }

  noteEffect(effect?: OutsideEffect): void {
    if (effect) {
      this.expected.delete(effect)
      this.arrived.add(effect)
    }
    this.effects++
    this.wake()
  }

  takeChooser(): FileChooser | undefined {
    const { chooser } = this
    this.chooser = undefined
    return chooser
  }

  stayed(): void {
    this.keptFromLeaving = true
    this.dialog = undefined
    this.navigation.reach('done')
    this.noteEffect()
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

  wake(): void {
    for (const wake of this.waiting) wake()
  }
}
