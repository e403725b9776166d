import type { WebContents } from 'electron'
import { hostOf } from '../../../shared/browser/addresses.ts'
import type { Setting } from '../../store/settings.ts'
import type { SitePermissions } from '../questions/site-permissions.ts'
import { originOf } from '../tabs/origins.ts'
import type { Tab } from '../tabs/tab.ts'
import type { BlockLists, PageRequest } from './block-lists.ts'

/** For each page. More are still blocked. */
const MOST_NAMED_HOSTS = 50
const MOST_COLLAPSED = 50
const ELEMENTS: Partial<Record<PageRequest['resourceType'], string>> = { subFrame: 'iframe', image: 'img' }

function addStyles(contents: WebContents, styles: string): void {
  // The page may be gone before it gets them.
  if (styles) contents.insertCSS(styles, { cssOrigin: 'user' }).catch(() => {})
}

/** Keeps ads and trackers out of every tab, an agent's too, except on sites that the user has allowed them. */
export class Blocker {
  isOn: boolean
  private readonly collapsed = new WeakMap<Tab, Set<string>>()

  constructor(
    private readonly lists: BlockLists,
    private readonly permissions: SitePermissions,
    private readonly setting: Setting<boolean>,
  ) {
    this.isOn = setting.get() ?? true
  }

  setOn(isOn: boolean): void {
    this.setting.set((this.isOn = isOn))
  }

  isOnAt(url: string, jar: string): boolean {
    return this.isOn && !this.permissions.allows(jar, originOf(url), 'ads')
  }

  setOnFor({ url, space }: Tab, isOn: boolean): void {
    const subject = { origin: originOf(url), feature: 'ads' as const }
    if (isOn) this.permissions.forgetOne({ ...subject, profileId: space.jar })
    else if (subject.origin) this.permissions.remember(space, { ...subject, allowed: true })
  }

  /** Starts afresh with each page that the tab loads. */
  watch(tab: Tab, contents: WebContents): void {
    contents.on('did-navigate', (_, url) => {
      tab.blockedHosts = []
      this.collapsed.delete(tab)
      if (originOf(url) && this.isOnAt(url, tab.space.jar)) addStyles(contents, this.lists.hidingStyles(url))
    })
  }

  /** `tab` is missing for a worker's request, whose site is then known only as its referrer. */
  blocks(request: PageRequest, tab: Tab | undefined, jar: string): boolean {
    const pageUrl = tab?.url ?? ''
    if (!this.isOn || !this.lists.blocks(request, pageUrl)) return false
    // A page's first requests can arrive while the tab still has the address of the page before.
    if (!this.isOnAt(pageUrl, jar) || !this.isOnAt(request.referrer, jar)) return false
    if (tab) this.note(request, tab)
    return true
  }

  private note({ url, resourceType }: PageRequest, tab: Tab): void {
    const host = hostOf(url)
    if (tab.blockedHosts.length < MOST_NAMED_HOSTS && !tab.blockedHosts.includes(host)) {
      tab.blockedHosts = [...tab.blockedHosts, host]
      tab.changed()
    }
    const element = ELEMENTS[resourceType]
    const collapsed = this.collapsed.get(tab) ?? new Set()
    if (!element || !tab.view || collapsed.has(url) || collapsed.size >= MOST_COLLAPSED) return
    this.collapsed.set(tab, collapsed.add(url))
    // Otherwise an error page or a broken picture would stand in the ad's place. The page may leave the scheme out.
    const address = JSON.stringify(url.slice(url.indexOf('//')))
    addStyles(tab.view.contents, `${element}[src$=${address}] { display: none !important }`)
  }
}
