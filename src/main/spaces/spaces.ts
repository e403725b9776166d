import { EventEmitter } from 'node:events'
import type { WebContents } from 'electron'
import type { Inspection } from '../../shared/inspection.ts'
import { DEFAULT_PROFILE, type Box } from '../../shared/space.ts'
import { Downloads } from './downloads.ts'
import { inspectTab } from './inspector.ts'
import { Profiles } from './profiles.ts'
import type { RequestJudge } from './request-hook.ts'
import { Space, type SpaceOptions } from './space.ts'
import type { Tab } from './tab.ts'

export interface Visit {
  url: string
  title: string
  profileId: string
}

interface SpacesEvents {
  /** These three tell only of the user's own browsing, and never of a signed-out Space. */
  visited: [visit: Visit]
  titled: [visit: Visit]
  /** `icon` is a small data URL. */
  iconFound: [visit: Visit, icon: string]
  changed: []
  aimed: [tabId: string, box: Box]
  /** The tab's view must leave the user's window now. */
  hide: [tab: Tab]
}

/** Every Space, and which of them the user is looking at. */
export class Spaces extends EventEmitter<SpacesEvents> {
  readonly all: Space[] = []
  /** Nothing leaves until the gate has put its own judge here. */
  judgeRequest: RequestJudge = () => false
  private shown?: Space
  private readonly downloads: Downloads
  readonly profiles = new Profiles({
    request: (...args) => this.judgeRequest(...args),
    download: (item, contents) => {
      const found = this.holderOf(contents)
      if (found) found.space.receiveDownload(item, found.tab)
      else item.cancel()
    },
    permissionRefused: (permission, contents) => {
      this.holderOf(contents)?.space.tell({
        kind: 'note',
        text: `the page asked for the ${permission} permission, which was refused.`,
      })
    },
  })

  constructor(
    downloadsFolder: string,
    private readonly script: string,
  ) {
    super()
    this.downloads = new Downloads(downloadsFolder)
    this.create({ name: 'Personal', owner: 'user', signedOut: false })
  }

  get active(): Space {
    return this.shown ?? this.all[0]!
  }

  create(options: SpaceOptions): Space {
    const space = new Space(
      options,
      options.signedOut ? this.profiles.throwaway() : this.profiles.session(options.profileId ?? DEFAULT_PROFILE),
      {
        downloads: this.downloads,
        script: this.script,
        changed: () => this.emit('changed'),
        aimed: (tabId, box) => this.emit('aimed', tabId, box),
        hide: (tab) => this.emit('hide', tab),
      },
    )
    this.all.push(space)
    this.emit('changed')
    return space
  }

  get(id: string): Space {
    const space = this.find(id)
    if (!space) throw new Error('That Space has been closed.')
    return space
  }

  find(id: string): Space | undefined {
    return this.all.find((each) => each.id === id)
  }

  moveTab(tabId: string, to: Space): void {
    const from = this.withTab(tabId)
    if (from !== to) to.adopt(from.detach(tabId))
  }

  withTab(tabId: string): Space {
    const space = this.all.find(({ tabs }) => tabs.some(({ id }) => id === tabId))
    if (!space) throw new Error('That tab has been closed.')
    return space
  }

  /** The user's first Space, where pages open while an agent controls the active one. */
  personal(): Space {
    return (
      this.all.find(({ owner }) => owner === 'user') ??
      this.create({ name: 'Personal', owner: 'user', signedOut: false })
    )
  }

  show(space: Space): void {
    this.shown = space
    this.emit('changed')
  }

  close(space: Space): void {
    space.close()
    this.all.splice(this.all.indexOf(space), 1)
    this.show(this.shown && this.shown !== space ? this.shown : this.personal())
  }

  async inspectActiveTab(): Promise<Inspection> {
    const tab = this.active.activeTab
    if (!tab) throw new Error('Open a page first.')
    return inspectTab(tab, this.script)
  }

  holderOf(contents: WebContents): { space: Space; tab: Tab } | undefined {
    return this.all
      .flatMap((space) => space.tabs.map((tab) => ({ space, tab })))
      .find(({ tab }) => tab.contents === contents)
  }
}
