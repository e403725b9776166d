import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { BaseWindow, nativeImage, type Event, type NativeImage } from 'electron'
import type { Size } from '../../../../shared/browser/space.ts'
import { untilAborted } from '../../../../shared/deferred.ts'
import type { KnownSecret } from '../../../../shared/secrets/known.ts'
import { ActionError } from '../../../page/errors.ts'
import { CRASHED, INTERRUPTED, Page } from '../../../page/page.ts'
import { RESPONSE_DEADLINE_MS } from '../../../page/settle/navigation.ts'
import type { Numbering } from '../../../page/snapshot/refs.ts'
import { secretBoxes } from '../../../page/snapshot/secret-boxes.ts'
import { RESTORE_PROMPT } from '../../questions/restore-prompt.ts'
import { blackedOut, capture, smallJpeg } from '../pictures.ts'
import type { TabView } from '../tab-view.ts'
import { transportOf } from './transport.ts'

/** The system's print dialog would halt the page, and every later one in its process, where nobody can answer it. */
const WITHOUT_PRINTING = `window.print = () => alert('Nothing was printed: a page that an agent has opened cannot start printing.')`
const AWAKE_AFTER_WORK_MS = 5000
const POPUP_LOAD_MS = 5000
const POLL_MS = 50
const PICTURE_MS = 1000
const TYPING = new Set(['Input.insertText', 'Input.dispatchKeyEvent'])
const THUMBNAIL = { format: 'jpeg', quality: 20, maxWidth: 64, maxHeight: 64, everyNthFrame: 30 } as const
const FULL_PICTURE = { format: 'jpeg', quality: 75, everyNthFrame: 1 } as const

interface LinkedTab {
  readonly url: string
  readonly muted: boolean
  readonly opener?: object
  wasTypedIn: boolean
}

/**
 * An agent's hold on a tab. The tab lives in a hidden window of its own, because in the user's
 * window it would take the focus at each navigation, and draw slowly while covered.
 */
export class AgentLink {
  /** Set once the page is attached. */
  attached?: Page
  mayLeave = false
  private readonly window = new BaseWindow({ show: false, focusable: false, frame: false })
  private readonly ready: Promise<Page>
  private casting?: typeof THUMBNAIL | typeof FULL_PICTURE
  private onPicture?: (url: string) => void
  /** The latest frame while the user watches. A new one comes whenever the page changes. */
  private frame?: string
  private workers = 0
  private sleepTimer?: NodeJS.Timeout
  private isReleased = false
  private hasFailed = false

  /** `loading` says that the tab has just been told to load its first page. */
  constructor(
    private readonly tab: LinkedTab,
    private readonly view: TabView,
    numbering: Numbering,
    script: string,
    loading: boolean,
    private size: Size,
  ) {
    const { native, contents } = view
    this.window.contentView.addChildView(native)
    this.resize(size)
    native.setVisible(true)
    contents.setAudioMuted(true)
    contents.closeDevTools()
    contents.on('will-prevent-unload', this.answerLeaving).on('render-process-gone', this.crashed)

    this.ready = this.attach(numbering, script, loading)
    this.ready.catch(() => (this.hasFailed = true))
  }

  get isDead(): boolean {
    return this.hasFailed || this.attached?.cdp.closed !== undefined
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
    const image = await this.image()
    return image && !this.isReleased ? smallJpeg(image) : undefined
  }

  /** A picture to keep. There is none if the secrets in it cannot be placed, as when they move meanwhile. */
  async pictureWithout(secrets: KnownSecret[]): Promise<Buffer | undefined> {
    const page = await this.ready
    const [boxes, image] = await Promise.all([page.unlessDialog(secretBoxes(page, secrets)), this.image()])
    if (!image || boxes === INTERRUPTED || this.isReleased) return undefined
    // The next step may already be leaving the page, which then shows nothing new.
    const after = await page.unlessDialog(secretBoxes(page, secrets)).catch(() => [])
    return isDeepStrictEqual(boxes, after) ? smallJpeg(blackedOut(image, boxes, this.size.width)) : undefined
  }

  resize(size: Size): void {
    this.size = size
    this.window.setContentSize(size.width, size.height)
    this.view.native.setBounds({ x: 0, y: 0, ...size })
  }

  watch(onPicture: ((url: string) => void) | undefined): void {
    this.onPicture = onPicture
    this.cast()
  }

  /** Gives the tab back as it was. Whatever the agent still has under way fails with `reason`. */
  release(reason: ActionError): void {
    const { contents, native } = this.view
    this.isReleased = true
    clearTimeout(this.sleepTimer)
    if (!contents.isDestroyed()) {
      if (this.attached?.activity.dialog)
        this.attached.cdp.root.send('Page.handleJavaScriptDialog', { accept: false }).catch(() => {})
      contents.off('will-prevent-unload', this.answerLeaving).off('render-process-gone', this.crashed)
      contents.debugger.removeAllListeners('message')
      if (contents.debugger.isAttached()) contents.debugger.detach()
      contents.setAudioMuted(this.tab.muted)
    }
    this.attached?.close(reason)
    if (this.window.isDestroyed()) return
    this.window.contentView.removeChildView(native)
    this.window.destroy()
  }

  private async image(): Promise<NativeImage | undefined> {
    if (this.frame) return nativeImage.createFromBuffer(Buffer.from(this.frame, 'base64'))
    return this.working(() => capture(this.view.contents, PICTURE_MS))
  }

  private readonly answerLeaving = (event: Event): void => {
    if (this.mayLeave) event.preventDefault()
    else this.attached?.activity.stayed()
    this.mayLeave = false
  }

  private readonly crashed = (): void => this.attached?.close(CRASHED)

  private async attach(numbering: Numbering, script: string, loading: boolean): Promise<Page> {
    const { contents, restoring } = this.view
    if (restoring) await this.untilAwake(restoring)
    const loaded =
      loading && once(contents, 'did-stop-loading', { signal: AbortSignal.timeout(POPUP_LOAD_MS) }).catch(() => {})
    // The protocol hangs on a tab that has loaded nothing. Loading afresh never repeats a POST, as a reload would.
    if (contents.isCrashed() || (!loading && contents.getURL() === '' && !this.tab.opener))
      await this.view.load(this.tab.url || 'about:blank')
    if (!loading) await this.untilAnswered()
    if (this.isReleased) throw new Error('The tab was closed.')
    contents.debugger.attach()
    const transport = transportOf(contents, (method) => {
      if (TYPING.has(method)) this.tab.wasTypedIn = true
    })
    const page = await Page.attach(transport, numbering, script)
    this.attached = page
    page.cdp.root
      .send('Page.addScriptToEvaluateOnNewDocument', {
        source: `${RESTORE_PROMPT}\n${WITHOUT_PRINTING}`,
        runImmediately: true,
      })
      .catch(() => {})
    page.cdp.on('Page.screencastFrame', ({ data, sessionId }) => {
      page.cdp.root.send('Page.screencastFrameAck', { sessionId }).catch(() => {})
      if (this.casting !== FULL_PICTURE || data.length <= 2000) return
      this.frame = data
      this.onPicture?.(`data:image/jpeg;base64,${data}`)
    })
    this.cast()
    if (loaded) await page.unlessDialog(loaded)
    return page
  }

  /** A page that never ends its loading is used as it is. One that the gate refused leaves the tab blank. */
  private async untilAwake(restoring: Promise<void>): Promise<void> {
    const isEmpty = (): boolean => !this.isReleased && this.view.contents.getURL() === ''
    await untilAborted(restoring, AbortSignal.timeout(POPUP_LOAD_MS)).catch(() => {})
    if (isEmpty()) await restoring
    if (isEmpty()) await this.view.load('about:blank')
  }

  /** A tab that waits for a response answers no command, as after a task was stopped in the middle of sending a form. */
  private async untilAnswered(): Promise<void> {
    const { contents } = this.view
    const isWaiting = (): boolean => !this.isReleased && contents.isWaitingForResponse()
    const giveUpAt = performance.now() + RESPONSE_DEADLINE_MS
    while (isWaiting() && performance.now() < giveUpAt) await sleep(POLL_MS)
    if (isWaiting()) contents.stop()
  }

  private cast(): void {
    const wanted = this.onPicture ? FULL_PICTURE : this.workers > 0 ? THUMBNAIL : undefined
    const session = this.attached?.cdp.root
    if (!session || wanted === this.casting) return
    if (this.casting) session.send('Page.stopScreencast').catch(() => {})
    if (wanted) session.send('Page.startScreencast', wanted).catch(() => {})
    this.casting = wanted
    this.frame = undefined
  }
}
