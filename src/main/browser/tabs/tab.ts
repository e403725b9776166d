import { randomUUID } from 'node:crypto'
import type { EventEmitter } from 'node:events'
import type { Session, WebContents } from 'electron'
import { hostOf } from '../../../shared/browser/addresses.ts'
import type { Login } from '../../../shared/browser/login.ts'
import { userControls, type SpaceState, type TabState } from '../../../shared/browser/space.ts'
import type { SavedFile } from '../../../shared/results/sources.ts'
import { clip } from '../../../shared/text/strings.ts'
import { ActionError } from '../../page/errors.ts'
import type { Message } from '../../safety/policy/messages/message.ts'
import type { TabRecord, Trail } from '../../store/space-store.ts'
import { Questions } from '../questions/questions.ts'
import type { News } from '../spaces/agent-space.ts'
import type { AgentLink } from './agent/agent-link.ts'
import { hasException } from './certificates.ts'
import { originOf, securityOf } from './origins.ts'
import { RestingStorage } from './resting-storage.ts'
import { TabView } from './tab-view.ts'

const LONGEST_TITLE = 300

export interface TabEvents {
  changed: []
  /** The tab has a new page, which has loaded nothing yet. Each feature of the browser adds its listeners now. */
  woke: [tab: Tab, view: TabView]
  /** The tab's view must leave the user's window now. */
  hide: [tab: Tab]
  /** The user has answered a site's HTTP authentication. */
  authenticating: [tab: Tab, login: Login]
  /** The tab's page has closed its own window. */
  closedItself: [tab: Tab]
}

/** What a tab and its page may use of the Space that holds them. `Spaces.withTab` gives the whole Space. */
export interface TabSpace extends Pick<SpaceState, 'owner' | 'takenOver' | 'profileId' | 'signedOut' | 'finishedAt'> {
  readonly jar: string
  readonly session: Session
  readonly isFull: boolean
  readonly events: Pick<EventEmitter<TabEvents>, 'emit'>
  readonly news: { tell(news: News): void }
  addPopup(opener: Tab, url: string, inBackground: boolean, contents?: WebContents): Tab
  selectTab(tabId: string): void
  closeTab(tabId: string): void
  noteClosedItself(tab: Tab): void
  saveFile(name: string, content: Uint8Array): Promise<SavedFile>
}

/** A place in a Space. It is plain data until something needs its page, and again once it is put to sleep. */
export class Tab {
  readonly id: string
  readonly questions = new Questions(() => this.changed())
  pinned: boolean
  muted: boolean
  icon?: string
  zoom = 1
  opener?: Tab
  /** Present while an agent controls the tab. */
  link?: AgentLink
  /** A small JPEG of the page as it was last seen. */
  thumbnail?: Buffer
  blockedPopup?: string
  blockedHosts: string[] = []
  /** The host to which this page, while it was the user's, was not let send a refused message. */
  heldBack?: string
  wantsPasskey = false
  /** Whether an agent has acted on this page, and whether anyone may have typed into it. */
  wasActedOn = false
  wasTypedIn = false
  /** Whether this page was given the camera or the microphone. */
  mayBeRecording = false
  /** When its page was last shown or woken. */
  usedAt = 0
  documents = 0
  navigatedAt = -Infinity
  userInputAt = -Infinity
  scrolledAt = -Infinity
  closedAt = -Infinity
  restingStorage = new RestingStorage()
  private current?: TabView
  private resting: Trail

  constructor(
    public space: TabSpace,
    { id = randomUUID(), trail = { entries: [], index: 0 }, icon, pinned = false, muted = false }: Partial<TabRecord>,
  ) {
    this.id = id
    this.resting = trail
    this.icon = icon
    this.pinned = pinned
    this.muted = muted
  }

  /** A tab that is asleep has no view. */
  get view(): TabView | undefined {
    return this.current?.contents.isDestroyed() ? undefined : this.current
  }

  /** Wakes the tab. */
  get contents(): WebContents {
    return this.wake().contents
  }

  get isUsers(): boolean {
    return userControls(this.space)
  }

  get url(): string {
    return (this.view ?? this.resting.entries[this.resting.index])?.url ?? ''
  }

  /** Empty unless the tab is on a web page. */
  get host(): string {
    return hostOf(originOf(this.url))
  }

  get title(): string {
    return (this.view ?? this.resting.entries[this.resting.index])?.title ?? ''
  }

  /** A popup may have no address, and be written into by its opener. */
  get hasPage(): boolean {
    return this.url !== '' || (this.opener !== undefined && this.view !== undefined)
  }

  get showsOutcome(): boolean {
    return this.view?.outcome.showsAt(this.url) ?? false
  }

  get record(): TabRecord {
    const { id, icon, pinned, muted } = this
    return { id, trail: this.view?.trail ?? this.resting, icon, pinned, muted }
  }

  get state(): TabState {
    const { id, icon, pinned, muted, zoom, blockedPopup, heldBack, view } = this
    const url = this.url || (this.hasPage ? 'about:blank' : '')
    const error = view?.failure?.code
    return {
      id,
      url,
      title: clip(this.title, LONGEST_TITLE),
      security: view && hasException(view.contents.session, url) ? 'bad_certificate' : securityOf(url, error),
      loading: view?.contents.isLoading() ?? false,
      canGoBack: view?.contents.navigationHistory.canGoBack() ?? false,
      canGoForward: view?.contents.navigationHistory.canGoForward() ?? false,
      error,
      icon,
      pinned,
      asleep: !view && url !== '',
      audible: this.isUsers && (view?.contents.isCurrentlyAudible() ?? false),
      muted,
      zoom,
      question: this.questions.current,
      blockedPopup,
      blockedHosts: this.blockedHosts,
      heldBack,
    }
  }

  changed(): void {
    this.space.events.emit('changed')
  }

  /** `adopted` is a page that another has opened. */
  wake(adopted?: WebContents): TabView {
    return this.view ?? this.createView(adopted)
  }

  load(url: string): Promise<void> {
    this.noteUsersInput()
    this.questions.dismiss()
    return this.wake().load(url)
  }

  /** A request has left one of its frames. */
  noteRequest(request: Pick<Message, 'channel' | 'method' | 'url'>): void {
    const sinceInputMs = this.userInputAt > this.navigatedAt ? performance.now() - this.userInputAt : Infinity
    this.view?.outcome.noteRequest(request, this.url, this.wasActedOn ? 0 : sinceInputMs)
  }

  setMuted(muted: boolean): void {
    this.muted = muted
    this.view?.contents.setAudioMuted(muted || !this.isUsers)
    this.changed()
  }

  /** Gives up the page and keeps its history, unless the page warns of unsaved changes. */
  async sleep(storage = new RestingStorage()): Promise<boolean> {
    const { view } = this
    if (!view) return true
    this.questions.dismiss()
    this.resting = view.fullTrail()
    this.restingStorage = storage
    const hasClosed = await view.closeIfWilling()
    if (!hasClosed) storage.forget(() => true)
    return hasClosed
  }

  /** Gives up the page whatever it holds. */
  discard(): void {
    const { view } = this
    if (!view) return
    this.resting = view.fullTrail()
    this.letGo()
    view.contents.close()
  }

  /** Nothing that the page held may reach another profile: neither its storage nor what was typed. */
  leaveProfile(): void {
    this.discard()
    this.restingStorage = new RestingStorage()
    this.resting = { ...this.resting, entries: this.resting.entries.map(({ url, title }) => ({ url, title })) }
  }

  /** Drops such addresses from the back history, all but the current one. */
  forgetPast(isMeant: (url: string) => boolean): void {
    const { entries, index } = this.resting
    const kept = entries.filter(({ url }, at) => at === index || !isMeant(url))
    this.resting = { entries: kept, index: Math.max(0, kept.indexOf(entries[index]!)) }
    this.view?.forgetPast(isMeant)
    this.changed()
  }

  private noteUsersInput(): void {
    if (this.isUsers) this.userInputAt = performance.now()
  }

  private createView(adopted: WebContents | undefined): TabView {
    const { space, restingStorage } = this
    const view = (this.current = new TabView(space.session, () => this.changed(), !restingStorage.isEmpty, adopted))
    this.usedAt = Date.now()
    if (this.muted) view.contents.setAudioMuted(true)
    view.contents.on('did-navigate', () => {
      this.documents++
      this.navigatedAt = performance.now()
      this.blockedPopup = this.heldBack = undefined
      this.wasActedOn = this.wasTypedIn = this.mayBeRecording = this.wantsPasskey = false
      this.questions.dismiss()
    })
    view.onInput(() => this.noteUsersInput())
    view.onScroll(() => {
      if (this.isUsers) this.scrolledAt = performance.now()
    })
    view.contents.once('destroyed', () => {
      if (view !== this.current) return
      this.letGo()
      if (!view.closing) this.space.noteClosedItself(this)
    })
    this.space.events.emit('woke', this, view)
    view.restore(this.resting)
    this.changed()
    return view
  }

  private letGo(): void {
    this.closedAt = performance.now()
    this.space.events.emit('hide', this)
    this.link?.release(new ActionError('failed', 'The tab closed.'))
    this.link = this.current = undefined
    this.questions.dismiss()
    this.changed()
  }
}
