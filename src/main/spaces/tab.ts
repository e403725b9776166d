import { randomUUID } from 'node:crypto'
import { WebContentsView, type Session, type WebContents } from 'electron'
import { describeLoadError } from '../../shared/load-errors.ts'
import type { TabState } from '../../shared/space.ts'
import type { AgentLink } from './agent-link.ts'
import { securityOf } from './security.ts'

export interface TabEvents {
  changed(): void
  closed(tab: Tab): void
  mayOpen(): boolean
  /** `contents` is missing when the page only asked for an address, as on a middle click. */
  opened(opener: Tab, url: string, inBackground: boolean, contents?: WebContents): Tab
}

const ABORTED = -3

/** A sandboxed page. */
export class Tab {
  readonly id = randomUUID()
  readonly view: WebContentsView
  readonly contents: WebContents
  opener?: Tab
  /** Present while an agent controls the tab. */
  link?: AgentLink
  private failure?: { url: string; message: string; name?: string }
  private requestedUrl = ''

  constructor(
    profile: Session,
    public events: TabEvents,
    adopted?: WebContents,
  ) {
    const webPreferences = { session: profile, sandbox: true, contextIsolation: true, plugins: true, spellcheck: false }
    this.view = new WebContentsView({ webPreferences, ...(adopted && { webContents: adopted }) })
    this.view.setBackgroundColor('#ffffff')
    const contents = (this.contents = this.view.webContents)

    const changed = (): void => this.events.changed()
    contents.on('page-title-updated', changed).on('did-navigate-in-page', changed)
    contents.on('did-start-loading', changed).on('did-stop-loading', changed)
    contents.on('did-navigate', () => {
      this.failure = undefined
      // An agent's tab starts on a blank page, which is nowhere to go back to.
      const { navigationHistory: history } = contents
      if (history.getActiveIndex() === 1 && history.getEntryAtIndex(0).url === 'about:blank')
        history.removeEntryAtIndex(0)
      changed()
    })
    contents.on('did-fail-load', (_, code, name, url, isMainFrame) => {
      if (!isMainFrame || code === ABORTED) return
      this.failure = { url, name, message: describeLoadError(url, name) }
      changed()
    })
    contents.on('render-process-gone', () => {
      this.failure = { url: this.url, message: 'This tab crashed.' }
      changed()
    })
    contents.once('destroyed', () => this.events.closed(this))
    contents.setWindowOpenHandler(({ url, disposition }) => {
      if (!/^(https?:|blob:|about:blank)/.test(url) || !this.events.mayOpen()) return { action: 'deny' }
      return {
        action: 'allow',
        outlivesOpener: true,
        createWindow: (options) => {
          const { webContents } = options as { webContents?: WebContents }
          return this.events.opened(this, url, disposition === 'background-tab', webContents).contents
        },
      }
    })
  }

  get url(): string {
    const url = this.failure?.url ?? this.contents.getURL()
    return url === '' || url === 'about:blank' ? this.requestedUrl : url
  }

  get title(): string {
    return this.url && !this.failure ? this.contents.getTitle() : ''
  }

  get state(): TabState {
    const { id, url, title, contents } = this
    const { navigationHistory: history } = contents
    const travel = { canGoBack: history.canGoBack(), canGoForward: history.canGoForward() }
    return {
      id,
      url,
      title,
      security: securityOf(url, this.failure?.name),
      loading: contents.isLoading(),
      ...travel,
      error: this.failure?.message,
    }
  }

  /** A failure shows in the tab's state. */
  async load(url: string): Promise<void> {
    if (url !== 'about:blank') this.requestedUrl = url
    await this.contents.loadURL(url).catch(() => {})
  }

  travel(to: 'back' | 'forward' | 'reload' | 'hardReload' | 'stop'): void {
    const { contents, failure } = this
    if (to === 'back') contents.navigationHistory.goBack()
    else if (to === 'forward') contents.navigationHistory.goForward()
    else if (to === 'stop') contents.stop()
    else if (failure) void this.load(failure.url)
    else contents.reload()
  }
}
