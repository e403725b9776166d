import { join } from 'node:path'
import { BrowserWindow, nativeTheme, Notification } from 'electron'
import type { Notices } from '../../../shared/bridge.ts'
import { withoutEvidentSecrets } from '../../../shared/secrets/find.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import type { DownloadWarning as Warning } from '../../../shared/browser/download.ts'
import { DownloadWarning } from './download-warning.ts'
import type { AgentLink } from '../tabs/agent/agent-link.ts'
import { offerEditMenu } from './page-menu.ts'
import type { Spaces } from '../spaces/spaces.ts'
import { Stage } from './stage.ts'

const PICTURE_INTERVAL_MS = 80
const LONGEST_TITLE = 120

/** The user's window: Errand's own interface, with the active page laid over its middle. */
export class MainWindow {
  readonly window: BrowserWindow
  readonly stage: Stage
  readonly downloadWarning = new DownloadWarning(() => this.spaces.emit('changed'))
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
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#18191b' : '#f1f0ec',
      icon: join(built, '..', 'resources', 'icon.png'),
      webPreferences: { preload: join(built, 'preload', 'index.cjs'), sandbox: true, spellcheck: false },
    })
    const { webContents } = this.window
    webContents.on('will-navigate', (event) => event.preventDefault())
    webContents.setWindowOpenHandler(() => ({ action: 'deny' }))
    webContents.session.setSpellCheckerLanguages([])
    webContents.session.setPermissionRequestHandler((_contents, _permission, answer) => answer(false))
    this.window.once('ready-to-show', () => (takeFocus ? this.window.show() : this.window.showInactive()))
    this.window.on('page-title-updated', (event) => event.preventDefault())
    this.window.on('focus', () => this.window.flashFrame(false))
    void this.window.loadFile(join(built, 'renderer', 'index.html'))

    this.stage = new Stage(this.window, spaces)
    offerEditMenu(this.window)
    spaces.on('aimed', (tabId, box) => tabId === spaces.active.activeTab?.id && this.send('aim', { tabId, box }))
  }

  send<Name extends keyof Notices>(name: Name, notice: Notices[Name]): void {
    if (!this.window.isDestroyed()) this.window.webContents.send(`errand:${name}`, notice)
  }

  focus(part: Notices['focus']): void {
    this.stage.focusInterface()
    this.send('focus', part)
  }

  bringForward(): void {
    if (this.window.isMinimized()) this.window.restore()
    this.window.show()
    if (!this.stage.isClosed) return
    this.stage.isClosed = false
    this.arrange()
  }

  putAway(): void {
    this.window.hide()
    this.stage.isClosed = true
    this.arrange()
  }

  async mayStopDownloads(warning: Warning): Promise<boolean> {
    if (warning.names.length === 0) return true
    this.bringForward()
    this.stage.focusInterface()
    return this.downloadWarning.ask(warning)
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

  /** Shows the active tab: itself if the user controls it, and otherwise its live picture. */
  arrange(): void {
    if (this.window.isDestroyed()) return
    this.stage.arrange()
    const tab = this.stage.isClosed ? undefined : this.spaces.active.activeTab
    this.showTitle(tab?.title ?? '')
    if (this.watched === tab?.link) return
    this.watched?.watch(undefined)
    this.watched = tab?.link
    this.watched?.watch((url) => this.sendPicture({ tabId: tab!.id, url }))
  }

  private showTitle(page: string): void {
    // Until a page has a title, Chromium gives its address, password and all.
    const words = clip(squash(withoutEvidentSecrets(page)), LONGEST_TITLE)
    const title = words ? `${words} – Errand` : 'Errand'
    if (title !== this.window.getTitle()) this.window.setTitle(title)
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
