import type { BrowserWindow } from 'electron'
import type { Box } from '../../../shared/browser/space.ts'
import { clip } from '../../../shared/text/strings.ts'
import { Caption } from './caption.ts'
import { capture, jpegUrl, smallJpeg } from '../tabs/pictures.ts'
import type { Space } from '../spaces/space.ts'
import type { Spaces } from '../spaces/spaces.ts'
import type { TabView } from '../tabs/tab-view.ts'
import type { Tab } from '../tabs/tab.ts'

const STILL_MS = 400
const SETTLE_MS = 1000
const FOCUS_PATIENCE_MS = 1000
const THUMBNAIL_PATIENCE_MS = 3000
const FULL_SCREEN_NOTE_MS = 4000

/** A user name in front of a link's host could pose as the host. */
function readableLink(url: string): string {
  return clip(url.replace(/^(\w+:\/\/)[^/?#]*@/, '$1'), 400)
}

/** Lays the user's active page over the middle of the window. */
export class Stage {
  /** While the window is put away, no page is woken to fill it. */
  isClosed = false
  private area: Box | null = null
  private shown?: { tab: Tab; view: TabView }
  private fullScreen?: TabView
  /** A page that shows before then gets the keyboard. */
  private focusUntil = 0
  private rememberTimer?: NodeJS.Timeout
  private readonly caption: Caption

  constructor(
    private readonly window: BrowserWindow,
    private readonly spaces: Spaces,
  ) {
    this.caption = new Caption(window)
    window.on('resize', () => this.fullScreen && this.arrange())
    spaces.on('hide', (tab) => tab === this.shown?.tab && this.takeDown())
    spaces.on('woke', (tab, view) => this.follow(tab, view))
  }

  place(area: Box | null): void {
    this.area = area
    this.arrange()
  }

  /** A tab in the window takes the focus whenever it navigates, so only the one that shows is there. */
  arrange(): void {
    if (this.window.isDestroyed()) return
    const tab = this.isClosed ? undefined : this.spaces.active.activeTab
    const view = this.area && tab?.isUsers && tab.hasPage && !tab.view?.failure ? tab.wake() : undefined
    if (view !== this.shown?.view) {
      // A screen such as the overview is taking the page's place.
      if (!this.area && this.shown?.tab.view) void this.remember(this.shown.tab)
      if (this.takeDown() && (view || !this.area)) this.focusUntil = performance.now() + FOCUS_PATIENCE_MS
      if (view) this.window.contentView.addChildView(view.native)
      this.shown = view && { tab: tab!, view }
      this.rememberSoon()
    }
    if (!view) return
    view.native.setBounds(this.bounds)
    if (performance.now() < this.focusUntil) view.contents.focus()
    this.focusUntil = 0
  }

  /** Gives the page the keyboard, now or as soon as it shows. */
  focus(): void {
    this.focusUntil = performance.now() + FOCUS_PATIENCE_MS
    this.arrange()
  }

  focusInterface(): void {
    this.focusUntil = 0
    this.window.webContents.focus()
  }

  async still(): Promise<string | undefined> {
    const image = this.shown && (await capture(this.shown.view.contents, STILL_MS))
    return image && jpegUrl(image.toJPEG(90))
  }

  /** An agent's tab as it is now, and the user's as they last saw it. */
  async thumbnail(space: Space): Promise<string | undefined> {
    const jpeg = (await space.picture()) ?? space.activeTab?.thumbnail
    return jpeg && jpegUrl(jpeg)
  }

  private get bounds(): Box {
    const { x, y, width, height } = this.fullScreen ? { ...this.window.getContentBounds(), x: 0, y: 0 } : this.area!
    return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) }
  }

  /** Returns whether the page had the focus. */
  private takeDown(): boolean {
    const { shown, fullScreen } = this
    this.shown = this.fullScreen = undefined
    if (!shown || this.window.isDestroyed()) return false
    const { contents, native } = shown.view
    // A page that closed itself, as a popup does, has left the focus nowhere.
    const hadFocus = contents.isDestroyed()
      ? this.window.isFocused() && !this.window.webContents.isFocused()
      : contents.isFocused()
    shown.tab.usedAt = Date.now()
    this.caption.hide()
    if (fullScreen && !contents.isDestroyed()) contents.executeJavaScript('document.exitFullscreen()').catch(() => {})
    if (fullScreen) this.window.setFullScreen(false)
    this.window.contentView.removeChildView(native)
    if (hadFocus) this.window.webContents.focus()
    return hadFocus
  }

  /** A page that has left the window cannot be captured, and capturing as it leaves would slow a switch. */
  private rememberSoon(): void {
    clearTimeout(this.rememberTimer)
    this.rememberTimer = setTimeout(() => this.shown?.tab.view && void this.remember(this.shown.tab), SETTLE_MS)
  }

  private async remember(tab: Tab): Promise<void> {
    const image = await capture(tab.contents, THUMBNAIL_PATIENCE_MS)
    if (image) tab.thumbnail = smallJpeg(image)
    // On a busy computer the page may not have drawn yet.
    else if (tab === this.shown?.tab && !tab.thumbnail && !this.window.isDestroyed() && this.window.isVisible())
      this.rememberSoon()
  }

  private follow(tab: Tab, view: TabView): void {
    const say = (text: string, corner?: 'top'): void => {
      if (view !== this.shown?.view) return
      if (text) this.caption.show(text, this.bounds, corner).catch(() => {})
      else this.caption.hide()
    }
    const setFullScreen = (isOn: boolean): void => {
      if (view !== this.shown?.view) return
      this.fullScreen = isOn ? view : undefined
      this.arrange()
      say('')
    }
    view.contents.on('did-stop-loading', () => view === this.shown?.view && this.rememberSoon())
    view.contents.on('update-target-url', (_, url) => this.fullScreen || say(readableLink(url)))
    view.contents.on('leave-html-full-screen', () => setFullScreen(false))
    view.contents.on('enter-html-full-screen', () => {
      setFullScreen(true)
      // The window takes a moment to reach its new size.
      setTimeout(() => this.fullScreen && say(`${tab.host} is in full screen. Press Esc to leave.`, 'top'), 400)
      setTimeout(() => this.fullScreen && say(''), FULL_SCREEN_NOTE_MS)
    })
  }
}
