import { randomUUID } from 'node:crypto'
import { EventEmitter } from 'node:events'
import type { Database } from 'better-sqlite3'
import type { Session, WebContents } from 'electron'
import type { Inspection } from '../../../shared/browser/inspection.ts'
import { COLOURS, DEFAULT_PROFILE, isKept, type Colour, type SpaceState } from '../../../shared/browser/space.ts'
import { DownloadStore } from '../../store/library/download-store.ts'
import type { Settings } from '../../store/settings.ts'
import { SitePermissionStore } from '../../store/safety/site-permission-store.ts'
import { SpaceStore, type SpaceRecord } from '../../store/space-store.ts'
import { Archive } from './archive.ts'
import { BlockLists } from '../blocking/block-lists.ts'
import { Blocker } from '../blocking/blocker.ts'
import { DownloadFolder } from '../library/download-folder.ts'
import { Downloads } from '../library/downloads.ts'
import type { BrowserEvents } from './events.ts'
import { inspectTab, readTab } from '../tabs/agent/inspector.ts'
import { offerPasskeys } from '../questions/passkeys.ts'
import { guardPermissions } from '../questions/permission-requests.ts'
import { emptyJar, Profiles } from './profiles.ts'
import { judgeRequests, type MessageJudge } from './request-hook.ts'
import { SitePermissions } from '../questions/site-permissions.ts'
import { Space } from './space.ts'
import type { Tab } from '../tabs/tab.ts'

export interface SpaceOptions {
  name: string
  owner: SpaceState['owner']
  signedOut: boolean
  profileId?: string
  /** Shares that Space's cookies, even if it is signed out. */
  beside?: Space
  /** It holds a part of the task in that Space, and shares its cookies and its secrets. */
  partOf?: Space
  /** It is not among the open Spaces until `open` is called. */
  isInReserve?: boolean
}

interface Forgetting {
  /** Permissions have no date, so they go whatever this is. */
  since?: number
  /** A host, with its subdomains. */
  site?: string
  /** `history` is back histories, closed tabs, archived Spaces and the zoom of sites. */
  what: ('history' | 'downloads' | 'permissions')[]
  /** Whether the history, which has been cleared already, still has the page. */
  isInHistory: (url: string) => boolean
}

interface SpacesParts {
  database: Database
  settings: Settings
  downloadsFolder: string
  /** The bundle of src/inpage. */
  script: string
  /** The file of the compiled lists of ads and trackers. */
  blockLists: string
}

/** Every open Space, and which of them the user is looking at. */
export class Spaces extends EventEmitter<BrowserEvents> {
  readonly all: Space[] = []
  readonly store: SpaceStore
  readonly archive: Archive
  readonly profiles: Profiles
  readonly downloads: Downloads
  readonly sitePermissions: SitePermissions
  readonly blocker: Blocker
  /** Nothing leaves until the gate has put its own judge here. */
  judge?: MessageJudge
  private shown?: Space
  /** The bundle of src/inpage. */
  readonly script: string

  constructor({ database, settings, downloadsFolder, script, blockLists }: SpacesParts) {
    super()
    this.setMaxListeners(30)
    this.script = script
    this.store = new SpaceStore(database)
    this.archive = new Archive(this)
    const folder = new DownloadFolder(downloadsFolder, settings.entry('downloadFolder'))
    this.downloads = new Downloads(folder, new DownloadStore(database), () => this.emit('changed'))
    this.sitePermissions = new SitePermissions(new SitePermissionStore(database))
    this.blocker = new Blocker(new BlockLists(blockLists), this.sitePermissions, settings.entry('blockAds'))
    const guard = (session: Session, jar: string, cookiesRestored?: Promise<void>): void => {
      judgeRequests(
        session,
        jar,
        () => this.judge,
        (contents) => this.holderOf(contents)?.tab,
        this.blocker,
        cookiesRestored,
      )
      guardPermissions(session, jar, this)
      offerPasskeys(session, this)
      session.on('will-download', (event, item, contents) => {
        const found = this.holderOf(contents)
        if (!found && this.downloads.acceptRetry(item, jar)) return
        if (found && this.judge?.mayDownload(item.getFilename(), found.tab))
          return found.space.news.receiveDownload(item, found.tab)
        event.preventDefault()
        found?.space.news.noteStoppedDownload(found.tab)
      })
    }
    this.profiles = new Profiles(settings, guard, (cookie) => this.emit('cookieSet', cookie))
    for (const record of this.store.open()) this.restore(record)
    this.personal()
  }

  get active(): Space {
    return this.shown ?? this.personal()
  }

  get tabs(): Tab[] {
    return this.all.flatMap(({ tabs }) => tabs)
  }

  create(options: SpaceOptions): Space {
    const colour = options.owner === 'user' && !options.signedOut ? this.rarestColour() : 'grey'
    return this.add(randomUUID(), colour, options)
  }

  /** Opens a Space that was held in reserve. */
  open(space: Space): void {
    if (this.all.includes(space) || space.closed.aborted) return
    this.all.push(space)
    this.emit('changed')
  }

  /** Opens a stored Space, with its tabs asleep. */
  restore({ id, name, colour, profileId, finishedAt, tabs, activeTabId }: SpaceRecord): Space | undefined {
    if (!this.profiles.has(profileId)) return undefined
    const space = this.add(id, colour, { name, profileId, owner: 'user', signedOut: false })
    space.finishedAt = finishedAt
    for (const tab of tabs) space.addTab(tab)
    if (activeTabId) space.selectTab(activeTabId)
    return space
  }

  get(id: string): Space {
    const space = this.all.find((each) => each.id === id)
    if (!space) throw new Error('That Space has been closed.')
    return space
  }

  /** Brings the Space back if it has been archived. */
  find(id: string): Space | undefined {
    return this.all.find((each) => each.id === id) ?? this.archive.revive(id)
  }

  withTab(tabId: string): Space {
    const space = this.all.find((each) => each.tab(tabId))
    if (!space) throw new Error('That tab has been closed.')
    return space
  }

  tab(tabId: string): Tab {
    return this.withTab(tabId).tab(tabId)!
  }

  holderOf(contents: WebContents): { space: Space; tab: Tab } | undefined {
    const tab = this.tabs.find(({ view }) => view?.contents === contents)
    return tab && { space: this.withTab(tab.id), tab }
  }

  /** The user's first Space, if possible in that profile. Pages open there while an agent controls the active one. */
  personal(preferredProfile?: string): Space {
    const own = this.all.filter((space) => isKept(space) && !space.signedOut)
    return (
      own.find(({ profileId }) => profileId === preferredProfile) ??
      own[0] ??
      this.create({ name: 'Personal', owner: 'user', signedOut: false })
    )
  }

  show(space: Space): void {
    this.shown = space
    this.emit('changed')
  }

  /** In another Space it becomes the active tab. Its page stays alive if the two share their cookies. */
  moveTab(tabId: string, to: Space, index?: number): void {
    const from = this.withTab(tabId)
    if (from === to) to.placeTab(this.tab(tabId), index)
    else to.adopt(this.tab(tabId), from, index)
  }

  /** Moves the Space to the place that `other` has now. */
  move(space: Space, other: Space): void {
    const index = this.all.indexOf(other)
    this.all.splice(index, 0, ...this.all.splice(this.all.indexOf(space), 1))
    this.emit('changed')
  }

  /** Closes the Space and keeps nothing of it. `archive.put` closes one that may be wanted again. */
  close(space: Space): void {
    if (space.closed.aborted) return
    space.close()
    if (!this.all.includes(space)) return
    this.all.splice(this.all.indexOf(space), 1)
    this.store.delete(space.id)
    if (space.signedOut && !this.all.some(({ jar }) => jar === space.jar)) {
      void emptyJar(space.session).catch(console.error)
      this.profiles.drop(space.jar)
      this.downloads.forgetJar(space.jar)
      this.sitePermissions.forget(({ profileId }) => profileId === space.jar)
      this.archive.forgetJar(space.jar)
      this.emit('jarEmptied', space.jar)
    }
    this.show(this.shown && this.shown !== space ? this.shown : this.personal())
  }

  /** Closes its Spaces, and erases its cookies and site data. */
  async deleteProfile(id: string): Promise<void> {
    const using = this.all.filter(({ jar }) => jar === id)
    const busy = using.find(({ owner }) => owner !== 'user')
    if (busy) throw new Error(`An agent is using this profile in "${busy.name}". Stop it first.`)
    const erased = this.profiles.delete(id)
    for (const space of using) this.close(space)
    this.archive.forget(({ profileId }) => profileId === id)
    this.sitePermissions.forget(({ profileId }) => profileId === id)
    this.emit('profileDeleted', id)
    this.emit('changed')
    await erased
  }

  /** Clears the browsing data that the Spaces hold. */
  forget({ since = 0, site, what, isInHistory }: Forgetting): void {
    const isOnSite = (url: string): boolean =>
      site === undefined || (URL.canParse(url) && `.${new URL(url).hostname}`.endsWith(`.${site}`))
    if (what.includes('history')) {
      this.archive.forgetTabs(since, isOnSite)
      // A back history has no dates, but a page that is still in the history was visited earlier.
      this.forgetPast((url) => isOnSite(url) && !isInHistory(url))
      this.emit('forgot', isOnSite, since)
      this.store.dropUnusedIcons()
    }
    if (what.includes('downloads'))
      this.downloads.forget((download) => download.startedAt >= since && isOnSite(`http://${download.site}`))
    if (what.includes('permissions')) this.sitePermissions.forget(({ origin }) => isOnSite(origin))
  }

  /** Drops such addresses from the back history of the user's tabs. */
  forgetPast(isMeant: (url: string) => boolean): void {
    for (const tab of this.tabs) if (tab.space.owner === 'user') tab.forgetPast(isMeant)
  }

  /** The session of a profile, or of a signed-out Space that is open. */
  sessionOf(jar: string): Session {
    return this.all.find((space) => space.jar === jar)?.session ?? this.profiles.session(jar)
  }

  async inspectActiveTab(): Promise<Inspection> {
    const tab = this.active.activeTab
    if (!tab?.hasPage) throw new Error('Open a page first.')
    return inspectTab(tab, this.script)
  }

  readTab(tab: Tab, signal: AbortSignal): ReturnType<typeof readTab> {
    return readTab(tab, this.script, signal)
  }

  private add(id: string, colour: Colour, options: SpaceOptions): Space {
    const { name, owner, partOf, beside = partOf } = options
    const { signedOut, profileId = DEFAULT_PROFILE } = beside ?? options
    if (!signedOut) this.profiles.check(profileId)
    const jar = beside?.jar ?? (signedOut ? id : profileId)
    const space = new Space(
      { id, name, colour, owner, profileId, signedOut, jar, partOf },
      {
        events: this,
        downloads: this.downloads,
        script: this.script,
        session: () => (signedOut ? this.profiles.throwaway(jar) : this.profiles.session(jar)),
      },
    )
    if (!options.isInReserve) this.open(space)
    return space
  }

  private rarestColour(): Colour {
    const uses = (colour: Colour): number => this.all.filter((space) => space.colour === colour).length
    return COLOURS.toSorted((a, b) => uses(a) - uses(b))[0]!
  }
}
