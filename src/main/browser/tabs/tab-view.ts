import { join } from 'node:path'
import { app, WebContentsView, type Session, type WebContents, type WebFrameMain } from 'electron'
import { deferred, untilAborted } from '../../../shared/deferred.ts'
import { CRASHED_TAB } from '../../../shared/browser/load-errors.ts'
import type { Trail } from '../../store/space-store.ts'
import { Outcome } from './outcome.ts'
import { restoreTrail } from './versions.ts'

export type Travel = 'back' | 'forward' | 'reload' | 'hardReload' | 'stop'

const GESTURES = new Set(['mouseDown', 'gestureTap', 'rawKeyDown', 'keyDown'])
const ABORTED = -3
const HUNG_CLOSE_MS = 2000
const ANSWER_MS = 2000

/** The native side of a tab that is awake: a sandboxed page. */
export class TabView {
  readonly native: WebContentsView
  readonly contents: WebContents
  readonly outcome = new Outcome()
  failure?: { url: string; code: string }
  /** Settles when the page that the tab had before it slept has loaded again. */
  restoring?: Promise<void>
  /** Present while the page is being asked whether it may close. */
  closing?: Promise<boolean>
  /** The latest navigation that Errand began, to be repeated if the page objects and the user insists. */
  attempt?: { at: number; to: string; repeat(): void }
  /** Chromium begins no reload of a form's result. */
  onReloadDropped?: () => void
  /** The page that is on its way, shown until there is one. */
  private awaited = { url: '', title: '' }
  private knownTrail?: Trail

  constructor(profile: Session, changed: () => void, hasRestingStorage: boolean, adopted?: WebContents) {
    const webPreferences = {
      session: profile,
      sandbox: true,
      contextIsolation: true,
      // In a sandbox this gives no frame Node. It only runs the preload in each.
      nodeIntegrationInSubFrames: true,
      plugins: true,
      ...(hasRestingStorage && { preload: join(app.getAppPath(), 'out', 'preload', 'waking.cjs') }),
    }
    this.native = new WebContentsView({ webPreferences, ...(adopted && { webContents: adopted }) })
    this.native.setBackgroundColor('#ffffff')
    // Each feature of the browser has listeners of its own.
    const contents = (this.contents = this.native.webContents.setMaxListeners(30))

    const moved = (): void => {
      this.knownTrail = undefined
      changed()
    }
    const fail = (url: string, code: string): void => {
      this.failure = { url, code }
      moved()
    }
    contents.on('page-title-updated', moved).on('did-navigate-in-page', moved)
    contents.on('did-start-loading', changed).on('did-stop-loading', moved).on('audio-state-changed', changed)
    contents.on('did-navigate', (_, url) => {
      this.outcome.noteArrival(url)
      this.failure = this.attempt = undefined
      // An agent's tab starts on a blank page, which is nowhere to go back to.
      const { navigationHistory: history } = contents
      if (history.getActiveIndex() === 1 && history.getEntryAtIndex(0).url === 'about:blank')
        history.removeEntryAtIndex(0)
      moved()
    })
    contents.on(
      'did-fail-load',
      (_, code, name, url, isMainFrame) => isMainFrame && code !== ABORTED && fail(url, name),
    )
    contents.on('render-process-gone', () => fail(this.url, CRASHED_TAB))
  }

  get url(): string {
    const url = this.failure?.url ?? this.contents.getURL()
    return url === '' || url === 'about:blank' ? this.awaited.url : url
  }

  /** The frames that have a document. Any other would never answer a script. */
  get frames(): WebFrameMain[] {
    return this.failure ? [] : this.contents.mainFrame.framesInSubtree.filter(({ url }) => url !== '')
  }

  /** Rejects if a frame does not answer soon. */
  async inEachFrame<Answer>(ask: (frame: WebFrameMain) => Promise<Answer>): Promise<Answer[]> {
    return untilAborted(Promise.all(this.frames.map(ask)), AbortSignal.timeout(ANSWER_MS))
  }

  get hasFrameOfOtherSite(): boolean {
    const { framesInSubtree, processId } = this.contents.mainFrame
    return framesInSubtree.some((frame) => frame.processId !== processId)
  }

  /** Input to a frame of another site is not heard. */
  get mayHaveUnheardInput(): boolean {
    return this.contents.isFocused() && this.hasFrameOfOtherSite
  }

  /** Hears each click, tap and key. */
  onInput(listener: () => void): void {
    const note = (_: unknown, { type }: { type: string }): void => {
      if (GESTURES.has(type)) listener()
    }
    this.contents.on('input-event', note).on('before-input-event', note)
  }

  onScroll(listener: () => void): void {
    this.contents.on('input-event', (_, { type }) => {
      if (type === 'mouseWheel' || type === 'gestureScrollUpdate') listener()
    })
  }

  get title(): string {
    if (!this.url || this.failure) return ''
    return (this.restoring && this.awaited.title) || this.contents.getTitle()
  }

  /** The back history without the pages' own state, which is slow to read and may hold what was typed. */
  get trail(): Trail {
    if (this.knownTrail) return this.knownTrail
    const { entries, index } = this.fullTrail()
    return (this.knownTrail = { entries: entries.map(({ url, title }) => ({ url, title })), index })
  }

  fullTrail(): Trail {
    const { navigationHistory: history } = this.contents
    const [entries, index] = [history.getAllEntries(), history.getActiveIndex()]
    const { url, title } = this
    return url && entries[index]?.url === url ? { entries, index } : { entries: url ? [{ url, title }] : [], index: 0 }
  }

  restore(trail: Trail): void {
    const entry = trail.entries[trail.index]
    if (!entry) return
    this.awaited = entry
    this.knownTrail = { ...trail, entries: trail.entries.map(({ url, title }) => ({ url, title })) }
    this.restoring = restoreTrail(this.contents, trail)
      .catch(() => {})
      .finally(() => (this.restoring = undefined))
  }

  /** This never rejects: a page that does not load sets `failure`. */
  async load(url: string): Promise<void> {
    if (url !== 'about:blank') this.awaited = { url, title: '' }
    this.knownTrail = undefined
    this.attempt = { at: Date.now(), to: url, repeat: () => void this.load(url) }
    await this.contents.loadURL(url).catch(() => {})
  }

  /** The address turned out to be a download, which a restart must not fetch again. */
  forgetAwaited(): void {
    this.awaited = { url: '', title: '' }
    this.knownTrail = undefined
  }

  forgetPast(isMeant: (url: string) => boolean): void {
    const { navigationHistory: history } = this.contents
    for (let index = history.length() - 1; index >= 0; index--) {
      if (index !== history.getActiveIndex() && isMeant(history.getEntryAtIndex(index).url))
        history.removeEntryAtIndex(index)
    }
    this.knownTrail = undefined
  }

  travel(to: Travel): void {
    const { contents, failure } = this
    this.attempt = { at: Date.now(), to, repeat: () => this.travel(to) }
    if (to === 'back') contents.navigationHistory.goBack()
    else if (to === 'forward') contents.navigationHistory.goForward()
    else if (to === 'stop') contents.stop()
    else if (failure || contents.getURL() === '') void this.load(this.url)
    else this.reload(to === 'hardReload')
  }

  private reload(isHard: boolean): void {
    if (isHard) this.contents.reloadIgnoringCache()
    else this.contents.reload()
    if (!this.contents.isWaitingForResponse()) this.onReloadDropped?.()
  }

  /** Closes the page unless it warns of unsaved changes, and says whether it closed. */
  closeIfWilling(): Promise<boolean> {
    if (this.closing) return this.closing
    const { contents } = this
    const { promise, resolve } = deferred<boolean>()
    const refused = (): void => resolve(false)
    const closed = (): void => resolve(true)
    const timer = setTimeout(() => contents.isDestroyed() || contents.close(), HUNG_CLOSE_MS)
    contents.on('destroyed', closed).on('will-prevent-unload', refused)
    this.closing = promise.finally(() => {
      clearTimeout(timer)
      contents.off('destroyed', closed).off('will-prevent-unload', refused)
      this.closing = undefined
    })
    contents.close({ waitForBeforeUnload: true })
    return this.closing
  }
}
