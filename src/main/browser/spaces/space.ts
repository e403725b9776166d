import type { EventEmitter } from 'node:events'
import type { Session, WebContents } from 'electron'
import {
  AGENT_VIEWPORT,
  isKept,
  userControls,
  type Box,
  type Colour,
  type Size,
  type SpaceState,
} from '../../../shared/browser/space.ts'
import type { SavedFile } from '../../../shared/results/sources.ts'
import { ActionError } from '../../page/errors.ts'
import { CRASHED, type Page } from '../../page/page.ts'
import { Numbering } from '../../page/snapshot/refs.ts'
import { Secrets } from '../../safety/secrets/secrets.ts'
import type { TabRecord } from '../../store/space-store.ts'
import type { Downloads } from '../library/downloads.ts'
import { readPdf } from '../documents/read-document.ts'
import { printToPdf } from '../tabs/printing.ts'
import { AgentLink } from '../tabs/agent/agent-link.ts'
import { TabGroup } from '../tabs/tab-group.ts'
import { Tab } from '../tabs/tab.ts'
import type { AgentSpace, News } from './agent-space.ts'
import type { BrowserEvents } from './events.ts'
import { SpaceEvents } from './space-events.ts'

type Facts = Pick<SpaceState, 'id' | 'name' | 'colour' | 'owner' | 'profileId' | 'signedOut'> & {
  jar: string
  partOf?: Space
}

export interface SpaceServices {
  events: EventEmitter<BrowserEvents>
  downloads: Downloads
  /** The bundle of src/inpage. */
  script: string
  session(): Session
}

const MOST_AGENT_TABS = 30

/** A named set of tabs in one profile, controlled by the user or by one agent. */
export class Space extends TabGroup implements AgentSpace {
  readonly id: string
  readonly profileId: string
  readonly signedOut: boolean
  /** Names its cookie jar: the profile's id, or a signed-out session's own. */
  readonly jar: string
  readonly news: SpaceEvents
  readonly secrets: Secrets
  /** The id of the task's own Space, if this one holds a part of that task. */
  readonly partOf?: string
  private readonly life = new AbortController()
  readonly closed = this.life.signal
  name: string
  colour: Colour
  owner: SpaceState['owner']
  takenOver = false
  viewport = AGENT_VIEWPORT
  finishedAt?: number
  private control = new AbortController()
  private readonly numbering = new Numbering()
  private workers = 0

  constructor(
    facts: Facts,
    private readonly services: SpaceServices,
  ) {
    super(services.events)
    this.id = facts.id
    this.profileId = facts.profileId
    this.signedOut = facts.signedOut
    this.jar = facts.jar
    this.partOf = facts.partOf?.id
    this.secrets = facts.partOf?.secrets ?? new Secrets()
    this.name = facts.name
    this.colour = facts.colour
    this.owner = facts.owner
    this.news = new SpaceEvents(this, services.downloads)
  }

  get state(): SpaceState {
    const { id, name, colour, profileId, signedOut, owner, takenOver, finishedAt, partOf } = this
    const activity = {
      busy: this.workers > 0,
      viewport: this.viewport,
      tabs: this.tabs.map((tab) => tab.state),
      activeTabId: this.activeTab?.id,
    }
    return { id, name, colour, profileId, signedOut, owner, takenOver, finishedAt, partOf, ...activity }
  }

  get session(): Session {
    return this.services.session()
  }

  get lost(): AbortSignal {
    return this.control.signal
  }

  get hasNews(): boolean {
    return this.news.untold.length > 0
  }

  get downloading(): string[] {
    return this.news.downloading
  }

  get isFull(): boolean {
    return !userControls(this) && this.tabs.length >= MOST_AGENT_TABS
  }

  /** Adds a tab that is asleep, without switching to it. */
  addTab(record: Partial<TabRecord> = {}, index?: number): Tab {
    const tab = new Tab(this, record)
    this.placeTab(tab, index)
    return tab
  }

  openTab(url?: string): Tab {
    if (this.isFull) throw new ActionError('invalid', `A Space holds at most ${MOST_AGENT_TABS} tabs. Close one first.`)
    const tab = this.addTab()
    if (url) void tab.load(url)
    this.selectTab(tab.id)
    return tab
  }

  /** `contents` is missing when the page only asked for an address, as on a middle click. */
  addPopup(opener: Tab, url: string, inBackground: boolean, contents?: WebContents): Tab {
    const lastOfFamily = this.tabs.findLastIndex((each) => each === opener || each.opener === opener)
    const tab = this.addTab({}, userControls(this) ? lastOfFamily + 1 : undefined)
    tab.opener = opener
    tab.wake(contents)
    if (!contents) void tab.load(url)
    if (!userControls(this)) {
      this.linkOf(tab, !url.startsWith('about:'))
      void this.news.announce(tab, url)
    } else if (!inBackground) this.selectTab(tab.id)
    return tab
  }

  /** Takes a tab from another Space. Its page can only live on in the same cookie jar. */
  adopt(tab: Tab, from: Space, index?: number): void {
    from.removeTab(tab)
    if (from.jar !== this.jar) tab.leaveProfile()
    if (from.jar !== this.jar && from.signedOut) tab.forgetPast(() => true)
    this.secrets.addAllOf(from.secrets)
    tab.space = this
    tab.opener = undefined
    this.unlink(tab, new ActionError('failed', 'The tab was given back to the user.'))
    this.placeTab(tab, index)
    if (tab.view && !userControls(this)) this.linkOf(tab)
    this.selectTab(tab.id)
  }

  noteClosedItself(tab: Tab): void {
    const wasActive = tab === this.activeTab
    this.events.emit('closedItself', tab)
    this.removeTab(tab)
    if (wasActive) this.news.tell({ kind: 'tab_closed' })
  }

  page(): Promise<Page> {
    this.lost.throwIfAborted()
    return this.linkOf(this.activeTab ?? this.openTab()).page()
  }

  async working<Result>(work: () => Promise<Result>): Promise<Result> {
    this.lost.throwIfAborted()
    this.workers++
    this.events.emit('changed')
    try {
      return await this.linkOf(this.activeTab ?? this.openTab()).working(work)
    } finally {
      this.workers--
      this.events.emit('changed')
    }
  }

  /** A small JPEG of the agent's tab. There is none while the user controls the Space. */
  async picture(): Promise<Buffer | undefined> {
    const tab = this.activeTab
    const picture = await tab?.link?.picture()
    if (tab && picture) tab.thumbnail = picture
    return picture
  }

  /** The same with its secrets blacked out, for the log. */
  async pictureToKeep(): Promise<Buffer | undefined> {
    const tab = this.activeTab
    const picture = await tab?.link?.pictureWithout(this.secrets.knownAt(tab.url))
    if (tab && picture) tab.thumbnail = picture
    return picture
  }

  takeOver(): void {
    if (userControls(this)) return
    this.takenOver = true
    this.releaseTabs('The user took over this Space.')
  }

  handBack(): void {
    if (this.takenOver) this.linkTabs()
  }

  /** A finished task's Space goes back to its task. A tab that sleeps wakes when the agent turns to it. */
  giveToAgent(): void {
    if (this.owner !== 'user') return
    this.owner = 'task'
    this.finishedAt = undefined
    this.linkTabs()
  }

  /** Ends the agent's control. The pages stay open. */
  giveToUser(): void {
    this.owner = 'user'
    this.takenOver = false
    this.finishedAt = Date.now()
    for (const tab of this.tabs) tab.usedAt = this.finishedAt
    this.releaseTabs('The task has ended.')
  }

  close(): void {
    const reason = new ActionError('failed', 'The Space was closed.')
    this.life.abort(reason)
    this.control.abort(reason)
    if (!isKept(this)) this.services.downloads.cancelAllOf(this)
    for (const tab of this.tabs.slice()) {
      tab.link?.release(reason)
      tab.link = undefined
      this.closeTab(tab.id)
    }
  }

  takeNews(): News[] {
    return this.news.untold.splice(0)
  }

  allowLeaving(): void {
    if (this.activeTab?.link) this.activeTab.link.mayLeave = true
  }

  readPdf(url: string, signal: AbortSignal): ReturnType<AgentSpace['readPdf']> {
    return readPdf(this.session, url, signal)
  }

  download(url: string): void {
    this.activeTab?.contents.downloadURL(url)
  }

  async resolve(url: string): Promise<string[]> {
    if ((await this.session.resolveProxy(url)) !== 'DIRECT') return []
    const found = await this.session.resolveHost(new URL(url).hostname).catch(() => undefined)
    return found?.endpoints.map(({ address }) => address) ?? []
  }

  saveFile(name: string, content: string | Uint8Array): Promise<SavedFile> {
    return this.services.downloads.write(name, content, this)
  }

  printToPdf(): Promise<Uint8Array> {
    return printToPdf(this.activeTab!)
  }

  resize(size: Size): void {
    this.viewport = size
    for (const tab of this.tabs) tab.link?.resize(size)
    this.events.emit('changed')
  }

  showAim(box: Box): void {
    if (!this.activeTab) return
    this.activeTab.wasActedOn = true
    this.events.emit('aimed', this.activeTab.id, box)
  }

  private linkOf(tab: Tab, loading = false): AgentLink {
    if (tab.link?.isDead) {
      tab.link.release(CRASHED)
      tab.link = undefined
    }
    if (tab.link) return tab.link
    this.events.emit('hide', tab)
    tab.questions.dismiss()
    const view = tab.wake()
    tab.link = new AgentLink(tab, view, this.numbering, this.services.script, loading, this.viewport)
    this.events.emit('changedHands', tab, view)
    return tab.link
  }

  private unlink(tab: Tab, reason: ActionError): void {
    if (!tab.link) return
    tab.link.release(reason)
    tab.link = undefined
    if (tab.view && tab.isUsers) this.events.emit('changedHands', tab, tab.view)
  }

  private linkTabs(): void {
    this.takenOver = false
    this.control = new AbortController()
    for (const tab of this.tabs) if (tab.view) this.linkOf(tab)
    this.events.emit('changed')
  }

  private releaseTabs(cause: string): void {
    const reason = new ActionError('failed', cause)
    this.control.abort(reason)
    this.takeNews()
    for (const tab of this.tabs) this.unlink(tab, reason)
    this.events.emit('changed')
  }
}
