import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import type { DownloadItem, Session, WebContents } from 'electron'
import { DEFAULT_PROFILE, userControls, type Box, type SpaceState } from '../../shared/space.ts'
import type { SavedFile } from '../../shared/task.ts'
import { messageOf } from '../../shared/text.ts'
import type { Activity } from '../page/activity.ts'
import { ActionError } from '../page/errors.ts'
import { CRASHED, type Page } from '../page/page.ts'
import { Numbering } from '../page/refs.ts'
import { AgentLink } from './agent-link.ts'
import type { AgentSpace, News } from './agent-space.ts'
import type { Downloads } from './downloads.ts'
import { Tab, type TabEvents } from './tab.ts'

export interface SpaceOptions {
  name: string
  owner: SpaceState['owner']
  signedOut: boolean
  profileId?: string
}

export interface SpaceServices {
  downloads: Downloads
  /** The bundle of src/inpage. */
  script: string
  changed(): void
  aimed(tabId: string, box: Box): void
  /** Takes a tab's view out of the user's window. */
  hide(tab: Tab): void
}

const MOST_AGENT_TABS = 30
const MOST_NEWS = 50
const POPUP_RESPONSE_MS = 2500

/** A named set of tabs in one profile, controlled by the user or by one agent. */
export class Space implements AgentSpace {
  readonly id = randomUUID()
  readonly name: string
  readonly signedOut: boolean
  readonly profileId: string
  readonly tabs: Tab[] = []
  readonly downloading: string[] = []
  private readonly life = new AbortController()
  readonly closed = this.life.signal
  activeTab: Tab | undefined
  owner: SpaceState['owner']
  takenOver = false
  private control = new AbortController()
  private readonly numbering = new Numbering()
  private news: News[] = []
  private workers = 0
  /** New tabs that may yet turn out to be downloads. */
  private readonly unannounced = new Set<Tab>()

  constructor(
    { name, owner, signedOut, profileId = DEFAULT_PROFILE }: SpaceOptions,
    private readonly profile: Session,
    private readonly services: SpaceServices,
  ) {
    this.name = name
    this.profileId = profileId
    this.owner = owner
    this.signedOut = signedOut
  }

  get state(): SpaceState {
    const { id, name, signedOut, owner, takenOver } = this
    const tabs = this.tabs.map((tab) => tab.state)
    return {
      id,
      name,
      profileId: this.profileId,
      signedOut,
      owner,
      takenOver,
      busy: this.workers > 0,
      tabs,
      activeTabId: this.activeTab?.id,
    }
  }

  get lost(): AbortSignal {
    return this.control.signal
  }

  get hasNews(): boolean {
    return this.news.length > 0
  }

  openTab(url?: string): Tab {
    if (!userControls(this) && this.tabs.length >= MOST_AGENT_TABS) {
      throw new ActionError(`A Space holds at most ${MOST_AGENT_TABS} tabs. Close one first.`)
    }
    const tab = this.addTab()
    if (url) void tab.load(url)
    this.selectTab(tab.id)
    return tab
  }

  selectTab(tabId: string): void {
    this.activeTab = this.tabs.find(({ id }) => id === tabId) ?? this.activeTab
    this.services.changed()
  }

  closeTab(tabId: string): void {
    const tab = this.tabs.find(({ id }) => id === tabId)
    if (!tab) return
    this.removeTab(tab)
    tab.contents.close()
  }

  page(): Promise<Page> {
    this.lost.throwIfAborted()
    return this.linkOf(this.activeTab ?? this.openTab()).page()
  }

  async working<Result>(work: () => Promise<Result>): Promise<Result> {
    this.lost.throwIfAborted()
    this.workers++
    this.services.changed()
    try {
      return await this.linkOf(this.activeTab ?? this.openTab()).working(work)
    } finally {
      this.workers--
      this.services.changed()
    }
  }

  takeOver(): void {
    if (userControls(this)) return
    this.takenOver = true
    this.releaseTabs('The user took over this Space.')
  }

  handBack(): void {
    if (this.takenOver) this.linkTabs()
  }

  /** A finished task's Space goes back to its task. */
  giveToAgent(): void {
    if (this.owner !== 'user') return
    this.owner = 'task'
    this.linkTabs()
  }

  detach(tabId: string): Tab {
    const tab = this.tabs.find(({ id }) => id === tabId)!
    this.removeTab(tab)
    return tab
  }

  adopt(tab: Tab): void {
    tab.events = this.tabEvents
    this.tabs.push(tab)
    if (!userControls(this)) this.linkOf(tab)
    this.selectTab(tab.id)
  }

  /** A small JPEG of the agent's tab. */
  async picture(): Promise<Buffer | undefined> {
    return this.activeTab?.link?.picture()
  }

  private linkTabs(): void {
    this.takenOver = false
    this.control = new AbortController()
    for (const tab of this.tabs) this.linkOf(tab)
    this.services.changed()
  }

  /** Ends the agent's control for good. The pages stay open. */
  giveToUser(): void {
    this.owner = 'user'
    this.takenOver = false
    this.releaseTabs('The task has ended.')
  }

  close(): void {
    this.life.abort(new ActionError('The Space was closed.'))
    this.releaseTabs('The Space was closed.')
    for (const tab of this.tabs.slice()) this.closeTab(tab.id)
    if (this.signedOut) void this.profile.clearStorageData()
  }

  takeNews(): News[] {
    return this.news.splice(0)
  }

  tell(news: News): void {
    if (userControls(this)) return
    if (this.news.length < MOST_NEWS) this.news.push(news)
    this.activity?.noteEffect(news.kind === 'tab_opened' ? 'tab' : undefined)
  }

  allowLeaving(): void {
    if (this.activeTab?.link) this.activeTab.link.mayLeave = true
  }

  fetch(url: string, signal: AbortSignal): Promise<Response> {
    return this.profile.fetch(url, { signal, credentials: 'include' })
  }

  download(url: string): void {
    this.activeTab?.contents.downloadURL(url)
  }

  saveFile(name: string, content: string | Uint8Array): Promise<SavedFile> {
    return this.services.downloads.write(name, content)
  }

  showAim(box: Box): void {
    if (this.activeTab) this.services.aimed(this.activeTab.id, box)
  }

  receiveDownload(item: DownloadItem, tab: Tab): void {
    const { path, saved } = this.services.downloads.accept(item)
    this.downloading.push(path)
    this.activity?.noteEffect('download')
    // A tab that was opened only to fetch the file has nothing to show.
    const isBlank = tab.opener !== undefined && tab.contents.getURL() === ''
    if (isBlank && this.unannounced.delete(tab)) this.activity?.noteEffect('tab')
    const end = (news: News): void => {
      this.downloading.splice(this.downloading.indexOf(path), 1)
      if (isBlank) this.closeTab(tab.id)
      if (this.activity) this.activity.download = news.kind === 'download' ? 'saved' : 'broken'
      this.tell(news)
    }
    saved.then(
      (file) => end({ kind: 'download', file }),
      (error: unknown) => end({ kind: 'note', text: messageOf(error) }),
    )
  }

  private get activity(): Activity | undefined {
    return this.activeTab?.link?.attached?.activity
  }

  private linkOf(tab: Tab, loading = false): AgentLink {
    if (tab.link?.isDead) {
      tab.link.release(CRASHED)
      tab.link = undefined
    }
    if (tab.link) return tab.link
    this.services.hide(tab)
    return (tab.link = new AgentLink(tab, this.numbering, this.services.script, loading))
  }

  private releaseTabs(reason: string): void {
    this.control.abort(new ActionError(reason))
    this.news = []
    for (const tab of this.tabs) {
      tab.link?.release(reason)
      tab.link = undefined
    }
    this.services.changed()
  }

  private readonly tabEvents: TabEvents = {
    changed: () => this.services.changed(),
    closed: (closed) => {
      const wasActive = closed === this.activeTab
      if (this.removeTab(closed) && wasActive) this.tell({ kind: 'tab_closed' })
    },
    mayOpen: () => userControls(this) || this.tabs.length < MOST_AGENT_TABS,
    opened: (...args) => this.addPopup(...args),
  }

  private addTab(contents?: WebContents): Tab {
    const tab = new Tab(this.profile, this.tabEvents, contents)
    tab.contents.on('login', (_, { url }) => {
      this.tell({
        kind: 'note',
        text: `${new URL(url).host} asks for a user name and password (HTTP authentication). If you were given them, navigate to it as http://NAME:PASSWORD@HOST.`,
      })
    })
    this.tabs.push(tab)
    return tab
  }

  private addPopup(opener: Tab, url: string, inBackground: boolean, contents?: WebContents): Tab {
    const tab = this.addTab(contents)
    tab.opener = opener
    if (!contents) void tab.load(url)
    if (userControls(this)) this.selectTab(inBackground ? opener.id : tab.id)
    else {
      this.linkOf(tab, !url.startsWith('about:'))
      void this.announce(tab, url)
    }
    return tab
  }

  /** The tab becomes the active one when the agent is told, so that an action under way keeps its page. */
  private async announce(tab: Tab, url: string): Promise<void> {
    this.unannounced.add(tab)
    if (!url.startsWith('about:')) {
      this.activity?.expect('tab', POPUP_RESPONSE_MS * 2)
      await once(tab.contents, 'did-navigate', { signal: AbortSignal.timeout(POPUP_RESPONSE_MS) }).catch(() => {})
    }
    if (this.unannounced.delete(tab)) this.tell({ kind: 'tab_opened', tabId: tab.id })
  }

  private removeTab(tab: Tab): boolean {
    const index = this.tabs.indexOf(tab)
    if (index < 0) return false
    this.tabs.splice(index, 1)
    this.services.hide(tab)
    tab.link?.release('The tab closed.')
    tab.link = undefined
    if (tab === this.activeTab)
      this.activeTab = this.tabs.find((each) => each === tab.opener) ?? this.tabs[index] ?? this.tabs.at(-1)
    this.services.changed()
    return true
  }
}
