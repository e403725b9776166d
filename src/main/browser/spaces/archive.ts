import type { ArchivedSpace } from '../../../shared/browser/space.ts'
import type { SpaceRecord, SpaceStore, TabRecord } from '../../store/space-store.ts'
import { addressOf, recordOf } from './records.ts'
import type { Space } from './space.ts'
import type { Tab } from '../tabs/tab.ts'

/** A closed tab. If `tab` is missing, the whole Space was closed. */
interface Closed {
  spaceId: string
  jar: string
  at: number
  tab?: { record: TabRecord; index: number }
}

interface OpenSpaces {
  readonly all: Space[]
  readonly store: SpaceStore
  restore(record: SpaceRecord): Space | undefined
  close(space: Space): void
}

const MOST_CLOSED = 50

/** What has been closed and can come back: Spaces on disk, and this run's tabs in memory. */
export class Archive {
  private closed: Closed[] = []

  constructor(private readonly spaces: OpenSpaces) {}

  list(): ArchivedSpace[] {
    return this.spaces.store.archived().map(({ record: { id, name, colour, tabs }, archivedAt }) => ({
      id,
      name,
      colour,
      archivedAt,
      tabCount: tabs.length,
    }))
  }

  /** Closes the Space and keeps its addresses. */
  put(space: Space): void {
    const record = recordOf(space)
    this.spaces.close(space)
    if (record?.tabs.length) this.spaces.store.archive(record, Date.now())
  }

  revive(id: string): Space | undefined {
    const record = this.spaces.store.findArchived(id)
    return record && this.spaces.restore({ ...record, finishedAt: record.finishedAt && Date.now() })
  }

  /** Closes what the user asked to close, so that `reopen` can undo it. */
  closeSpace(space: Space): void {
    this.put(space)
    this.note(space)
  }

  closeTab(tab: Tab): void {
    const space = this.spaces.all.find(({ tabs }) => tabs.includes(tab))
    if (!space) return
    const index = space.tabs.indexOf(tab)
    space.closeTab(tab.id)
    if (tab.url) this.note(space, { record: tab.record, index })
  }

  /** Brings back what the user closed last, and returns its Space. */
  reopen(): Space | undefined {
    for (let last = this.closed.pop(); last; last = this.closed.pop()) {
      const { spaceId, jar, tab } = last
      if (!tab) {
        const revived = this.spaces.all.some(({ id }) => id === spaceId) ? undefined : this.revive(spaceId)
        if (revived) return revived
        continue
      }
      const homes = this.spaces.all.filter((space) => space.jar === jar && space.owner === 'user')
      const home = homes.find(({ id }) => id === spaceId) ?? homes[0]
      home?.selectTab(home.addTab(tab.record, tab.index).id)
      if (home) return home
    }
    return undefined
  }

  forget(isMeant: (record: SpaceRecord) => boolean): void {
    for (const { record } of this.spaces.store.archived()) if (isMeant(record)) this.spaces.store.delete(record.id)
  }

  forgetJar(emptied: string): void {
    this.closed = this.closed.filter(({ jar }) => jar !== emptied)
  }

  /** Drops the tabs that were closed or archived since then, and that have been at such an address. */
  forgetTabs(since: number, isMeant: (url: string) => boolean): void {
    const { store } = this.spaces
    const hasBeenThere = ({ trail }: TabRecord): boolean => trail.entries.some(({ url }) => isMeant(url))
    this.closed = this.closed.filter(({ at, tab }) => at < since || !tab || !hasBeenThere(tab.record))
    for (const { record, archivedAt } of store.archived()) {
      const tabs = record.tabs.filter((tab) => archivedAt < since || !hasBeenThere(tab))
      if (!tabs.some(addressOf)) store.delete(record.id)
      else if (tabs.length < record.tabs.length) store.archive({ ...record, tabs }, archivedAt)
    }
  }

  private note({ id, jar }: Space, tab?: Closed['tab']): void {
    this.closed = [...this.closed.slice(1 - MOST_CLOSED), { spaceId: id, jar, at: Date.now(), tab }]
  }
}
