import type { Visit } from '../spaces/events.ts'
import type { Spaces } from '../spaces/spaces.ts'
import type { TabView } from './tab-view.ts'
import type { Tab } from './tab.ts'

/** The tab's page as a visit, or undefined unless it counts as the user's own browsing. */
export function visitIn({ space, url, title, view, isUsers }: Tab, spaces: Spaces): Visit | undefined {
  // A page that a task left open may go on changing by itself.
  const isUnseen = space.finishedAt !== undefined && space !== spaces.active
  if (!isUsers || space.signedOut || isUnseen || view?.failure || !/^https?:/.test(url)) return undefined
  // Chromium names a page by its address until it has a title.
  const isUntitled = url.replace(/^https?:\/\/(www\.)?|\/$/g, '') === title.replace(/^https?:\/\/|\/$/g, '')
  return { url, title: isUntitled ? '' : title, profileId: space.profileId }
}

export function reportVisits(tab: Tab, view: TabView, spaces: Spaces): void {
  let lastUrl = ''
  const report = (event: 'visited' | 'titled'): void => {
    const visit = visitIn(tab, spaces)
    if (visit) spaces.emit(event, visit)
  }
  const arrive = (url: string): void => {
    // Waking and reloading are no new visit.
    if (url !== lastUrl && !view.restoring) report('visited')
    lastUrl = url
  }
  view.contents.on('did-navigate', (_, url) => arrive(url))
  view.contents.on('did-navigate-in-page', (_, url, isMainFrame) => isMainFrame && arrive(url))
  view.contents.on('page-title-updated', () => report('titled'))
}
