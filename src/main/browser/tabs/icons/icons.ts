import { createHash } from 'node:crypto'
import type { Session } from 'electron'
import { bodyUpTo } from '../../response-body.ts'
import { iconUrl } from './icon-data.ts'
import { originOf } from '../origins.ts'
import type { Spaces } from '../../spaces/spaces.ts'
import type { TabView } from '../tab-view.ts'
import type { Tab } from '../tab.ts'
import { visitIn } from '../visits.ts'

const LARGEST_ICON = 200_000
const MOST_CANDIDATES = 3
const MOST_REMEMBERED = 300
const FETCH_MS = 10_000

async function fetchIcon(session: Session, url: string): Promise<string | undefined> {
  if (!/^(https?|data):/.test(url)) return undefined
  const options = { credentials: 'omit', signal: AbortSignal.timeout(FETCH_MS) } as const
  const response = await (url.startsWith('data:') ? fetch(url) : session.fetch(url, options))
  const bytes = response.ok ? await bodyUpTo(response, LARGEST_ICON) : undefined
  return bytes && iconUrl(bytes)
}

/** Fetches the icons of the user's tabs through their own profile, so that the window itself loads nothing remote. */
export class Icons {
  private readonly byKey = new Map<string, string>()
  private readonly byAddress = new Map<string, Promise<string | undefined>>()
  private readonly offered = new WeakMap<TabView, { origin: string; urls: string[] }>()
  private readonly stored = new Set<string>()

  constructor(private readonly spaces: Spaces) {
    spaces.on('woke', (tab, view) => this.follow(tab, view))
    spaces.on('changedHands', (tab, view) => void this.refresh(tab, view))
    spaces.on('jarEmptied', () => this.dropUnused())
  }

  dataUrl(key: string): string | undefined {
    return this.byKey.get(key) ?? this.spaces.store.icon(key)
  }

  /** Stores the icons with these keys for the next start. */
  store(keys: string[]): void {
    for (const key of keys) {
      const dataUrl = this.stored.has(key) ? undefined : this.byKey.get(key)
      if (dataUrl) this.spaces.store.addIcon(key, dataUrl)
    }
    this.stored.clear()
    for (const key of keys) this.stored.add(key)
  }

  private follow(tab: Tab, view: TabView): void {
    let origin = ''
    view.contents.on('did-navigate', (_, url) => {
      if (origin && originOf(url) !== origin) tab.icon = undefined
      origin = originOf(url)
    })
    view.contents.on('page-favicon-updated', (_, urls) => {
      this.offered.set(view, { origin, urls: urls.slice(0, MOST_CANDIDATES) })
      void this.refresh(tab, view)
    })
    // Electron says nothing when the next page has the same icon.
    view.contents.on('did-finish-load', () => void this.refresh(tab, view))
  }

  /** An agent's tab makes no request that its page did not. */
  private async refresh(tab: Tab, view: TabView): Promise<void> {
    const offer = this.offered.get(view)
    const isCurrent = (): boolean =>
      tab.isUsers && tab.view === view && this.offered.get(view) === offer && offer?.origin === originOf(tab.url)
    for (const url of offer?.urls ?? []) {
      const dataUrl = isCurrent() && (await this.fetchOnce(tab, url))
      if (!dataUrl || !isCurrent()) continue
      tab.icon = createHash('sha256').update(dataUrl).digest('base64url').slice(0, 16)
      this.byKey.set(tab.icon, dataUrl)
      tab.changed()
      const visit = visitIn(tab, this.spaces)
      if (visit) this.spaces.emit('iconFound', visit, dataUrl)
      return
    }
  }

  private fetchOnce({ space }: Tab, url: string): Promise<string | undefined> {
    if (this.byAddress.size > MOST_REMEMBERED) this.dropUnused()
    const address = `${space.jar} ${url}`
    const icon = this.byAddress.get(address) ?? fetchIcon(space.session, url).catch(() => undefined)
    this.byAddress.set(address, icon)
    return icon
  }

  private dropUnused(): void {
    const used = new Set(this.spaces.tabs.map(({ icon }) => icon))
    for (const key of this.byKey.keys()) if (!used.has(key)) this.byKey.delete(key)
    this.byAddress.clear()
  }
}
