import { join } from 'node:path'
import { BrowserWindow, nativeTheme, Notification } from 'electron'
import type { Notices } from '../../shared/bridge.ts'
import { userControls, type Box } from '../../shared/space.ts'
import type { AgentLink } from './agent-link.ts'
import type { Spaces } from './spaces.ts'
import type { Tab } from './tab.ts'

const PICTURE_INTERVAL_MS = 80

/** The user's window: Errand's own interface, with the active page laid over its middle. */
export class MainWindow {
  readonly window: BrowserWindow
  private pageArea: Box | null = null
  private shownTab?: Tab
  private watched?: AgentLink
  private notification?: Notification
  private nextPicture?: Notices['picture']

  /** `built` is the folder that the build writes. */
  constructor(
    private readonly spaces: Spaces,
    built: string,
    takeFocus: boolean,
  ) {
    this.window = new BrowserWindow({
      title: 'Errand',
      width: 1440,
      height: 900,
      minWidth: 1024,
      minHeight: 640,
      show: false,
      autoHideMenuBar: true,
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1b1f' : '#f4f3f1',
      webPreferences: { preload: join(built, 'preload', 'index.cjs'), sandbox: true, spellcheck: false },
    })
    const { webContents } = this.window
    webContents.on('will-navigate', (event) => event.preventDefault())
    webContents.setWindowOpenHandler(() => ({ action: 'deny' }))
    webContents.session.setSpellCheckerLanguages([])
    webContents.session.setPermissionRequestHandler((_contents, _permission, answer) => answer(false))
    this.window.once('ready-to-show', () => (takeFocus ? this.window.show() : this.window.showInactive()))
    this.window.on('focus', () => this.window.flashFrame(false))
    void this.window.loadFile(join(built, 'renderer', 'index.html'))

    spaces.on('hide', (tab) => tab === this.shownTab && this.showPage(undefined))
    spaces.on('aimed', (tabId, box) => tabId === spaces.active.activeTab?.id && this.send('aim', { tabId, box }))
  }

  send<Name extends keyof Notices>(name: Name, notice: Notices[Name]): void {
    if (!this.window.isDestroyed()) this.window.webContents.send(`errand:${name}`, notice)
  }

  focus(part: Notices['focus']): void {
    this.window.webContents.focus()
    this.send('focus', part)
  }

  bringForward(): void {
    if (this.window.isMinimized()) this.window.restore()
    this.window.show()
  }

  /** Tells a user who is in another application, without taking the focus. */
  askForAttention(need: string): void {
    if (this.window.isDestroyed() || this.window.isFocused()) return
    this.window.flashFrame(true)
    if (!Notification.isSupported()) return
    this.notification?.close()
    // On Linux the body is markup, and these words come from a page.
    this.notification = new Notification({ title: 'Errand needs you', body: need.replace(/[<>&]/g, ' ') })
    this.notification.on('click', () => this.bringForward()).show()
  }

  placePage(area: Box | null): void {
    this.pageArea = area
    this.arrange()
  }

  async still(): Promise<string | undefined> {
    const image = await this.shownTab?.contents.capturePage().catch(() => undefined)
    return image && `data:image/jpeg;base64,${image.toJPEG(90).toString('base64')}`
  }

  /** Shows the active tab: itself if the user controls it, and otherwise its live picture. */
  arrange(): void {
    if (this.window.isDestroyed()) return
    const space = this.spaces.active
    const tab = space.activeTab
    this.showPage(userControls(space) && this.pageArea ? tab : undefined)
    if (this.watched === tab?.link) return
    this.watched?.watch(undefined)
    this.watched = tab?.link
    this.watched?.watch((url) => this.sendPicture({ tabId: tab!.id, url }))
  }

  private showPage(tab: Tab | undefined): void {
    if (this.window.isDestroyed()) return
    const { contentView } = this.window
    if (tab !== this.shownTab) {
      if (this.shownTab) contentView.removeChildView(this.shownTab.view)
      if (tab) contentView.addChildView(tab.view)
      this.shownTab = tab
    }
    if (!tab || !this.pageArea) return
    const { x, y, width, height } = this.pageArea
    tab.view.setBounds({ x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) })
  }

  private sendPicture(picture: Notices['picture']): void {
    const isWaiting = this.nextPicture !== undefined
    this.nextPicture = picture
    if (isWaiting) return
    setTimeout(() => {
      this.send('picture', this.nextPicture!)
      this.nextPicture = undefined
    }, PICTURE_INTERVAL_MS)
  }
}
