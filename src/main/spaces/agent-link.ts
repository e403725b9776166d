import { once } from 'node:events'
import { BaseWindow, type Event } from 'electron'
import { AGENT_VIEWPORT } from '../../shared/space.ts'
import { CRASHED, Page } from '../page/page.ts'
import type { Numbering } from '../page/refs.ts'
import type { Tab } from './tab.ts'
import { transportOf } from './transport.ts'

/** Electron's private event behind `alert` and `confirm`. Its own listener opens a native box. */
const RUN_DIALOG = '-run-dialog'
const AWAKE_AFTER_WORK_MS = 5000
const POPUP_LOAD_MS = 5000
const THUMBNAIL = { format: 'jpeg', quality: 20, maxWidth: 64, maxHeight: 64, everyNthFrame: 30 } as const
const FULL_PICTURE = { format: 'jpeg', quality: 75, everyNthFrame: 1 } as const
// Electron makes `prompt` throw in the top frame only, so a blank frame lends its own.
const RESTORE_PROMPT = `if (window === top) {
  const prompt = (...args) => {
    const frame = document.documentElement.appendChild(document.createElement('iframe'))
    try { return frame.contentWindow.prompt(...args) } finally { frame.remove() }
  }
  window.prompt = prompt
  document.addEventListener('readystatechange', () => { if (String(window.prompt).includes('[native code]')) window.prompt = prompt }, { once: true })
}`

/**
 * An agent's hold on a tab. The tab lives in a hidden window of its own, because in the user's
 * window it would take the focus at each navigation, and draw slowly while covered.
 */
export class AgentLink {
  /** Set once the page is attached. */
  attached?: Page
  mayLeave = false
  private readonly window = new BaseWindow({ show: false, focusable: false, frame: false, ...AGENT_VIEWPORT })
  private readonly dialogListeners: ((...args: unknown[]) => void)[]
  private readonly ready: Promise<Page>
  private casting?: typeof THUMBNAIL | typeof FULL_PICTURE
  private onPicture?: (url: string) => void
  private workers = 0
  private sleepTimer?: NodeJS.Timeout
  private isReleased = false

  /** `loading` says that the tab has just been told to load its first page. */
  constructor(
    private readonly tab: Tab,
    numbering: Numbering,
    script: string,
    loading: boolean,
  ) {
    this.window.contentView.addChildView(tab.view)
    tab.view.setBounds({ x: 0, y: 0, ...AGENT_VIEWPORT })
    tab.view.setVisible(true)
    tab.contents.setAudioMuted(true)

    const emitter: NodeJS.EventEmitter = tab.contents
    this.dialogListeners = emitter.listeners(RUN_DIALOG) as typeof this.dialogListeners
    if (this.dialogListeners.length === 0)
      console.error('This Electron opens dialogs in a way that Errand cannot hold back.')
    emitter.removeAllListeners(RUN_DIALOG).on(RUN_DIALOG, () => {})
    tab.contents.on('will-prevent-unload', this.answerLeaving).on('render-process-gone', this.crashed)

    this.ready = this.attach(numbering, script, loading)
    this.ready.catch(() => {})
  }

  get isDead(): boolean {
    return this.attached?.cdp.closed !== undefined
  }

  page(): Promise<Page> {
    return this.ready
  }

  /** A hidden tab draws only while something records it, and that costs enough to stop when the work does. */
  async working<Result>(work: () => Promise<Result>): Promise<Result> {
    this.workers++
    clearTimeout(this.sleepTimer)
    this.cast()
    try {
      return await work()
    } finally {
      if (--this.workers === 0) this.sleepTimer = setTimeout(() => this.cast(), AWAKE_AFTER_WORK_MS).unref()
    }
  }

  async picture(): Promise<Buffer | undefined> {
    const image = await this.working(() => this.tab.contents.capturePage()).catch(() => undefined)
    return image && !image.isEmpty() && !this.isReleased ? image.resize({ width: 640 }).toJPEG(60) : undefined
  }

  watch(onPicture: ((url: string) => void) | undefined): void {
    this.onPicture = onPicture
    this.cast()
  }

  /** Gives the tab back as it was. Whatever the agent still has under way fails with `reason`. */
  release(reason: string): void {
    const { contents, view } = this.tab
    this.isReleased = true
    clearTimeout(this.sleepTimer)
    if (!contents.isDestroyed()) {
      if (this.attached?.activity.dialog)
        this.attached.cdp.root.send('Page.handleJavaScriptDialog', { accept: false }).catch(() => {})
      const emitter: NodeJS.EventEmitter = contents
      emitter.removeAllListeners(RUN_DIALOG)
      for (const listener of this.dialogListeners) emitter.on(RUN_DIALOG, listener)
      contents.off('will-prevent-unload', this.answerLeaving).off('render-process-gone', this.crashed)
      contents.debugger.removeAllListeners('message')
      if (contents.debugger.isAttached()) contents.debugger.detach()
      contents.setAudioMuted(false)
    }
    this.attached?.close(reason)
    if (this.window.isDestroyed()) return
    this.window.contentView.removeChildView(view)
    this.window.destroy()
  }

  private readonly answerLeaving = (event: Event): void => {
    if (this.mayLeave) event.preventDefault()
    else this.attached?.activity.stayed()
    this.mayLeave = false
  }

  private readonly crashed = (): void => this.attached?.close(CRASHED)

  private async attach(numbering: Numbering, script: string, loading: boolean): Promise<Page> {
    const { contents } = this.tab
    const loaded =
      loading && once(contents, 'did-stop-loading', { signal: AbortSignal.timeout(POPUP_LOAD_MS) }).catch(() => {})
    // The protocol hangs on a tab that has loaded nothing. Loading afresh never repeats a POST, as a reload would.
    if (contents.isCrashed() || (!loading && contents.getURL() === '' && !this.tab.opener))
      await this.tab.load(this.tab.url || 'about:blank')
    if (this.isReleased) throw new Error('The tab was closed.')
    contents.debugger.attach()
    const page = await Page.attach(transportOf(contents), numbering, script)
    this.attached = page
    page.cdp.root
      .send('Page.addScriptToEvaluateOnNewDocument', { source: RESTORE_PROMPT, runImmediately: true })
      .catch(() => {})
    page.cdp.on('Page.screencastFrame', ({ data, sessionId }) => {
      page.cdp.root.send('Page.screencastFrameAck', { sessionId }).catch(() => {})
      if (this.casting === FULL_PICTURE && data.length > 2000) this.onPicture?.(`data:image/jpeg;base64,${data}`)
    })
    this.cast()
    if (loaded) await page.unlessDialog(loaded)
    return page
  }

  private cast(): void {
    const wanted = this.onPicture ? FULL_PICTURE : this.workers > 0 ? THUMBNAIL : undefined
    const session = this.attached?.cdp.root
    if (!session || wanted === this.casting) return
    if (this.casting) session.send('Page.stopScreencast').catch(() => {})
    if (wanted) session.send('Page.startScreencast', wanted).catch(() => {})
    this.casting = wanted
  }
}
