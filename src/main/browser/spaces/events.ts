import type { Box } from '../../../shared/browser/space.ts'
import type { Space } from './space.ts'
import type { TabView } from '../tabs/tab-view.ts'
import type { Tab } from '../tabs/tab.ts'

export interface Visit {
  url: string
  title: string
  profileId: string
}

export interface BrowserEvents {
  changed: []
  /** These three tell only of the user's own browsing, and never of a signed-out Space. */
  visited: [visit: Visit]
  titled: [visit: Visit]
  /** `icon` is a small data URL. */
  iconFound: [visit: Visit, icon: string]
  /** The user has answered a site's HTTP authentication. */
  signedIn: [url: string, profileId: string]
  profileDeleted: [profileId: string]
  aimed: [tabId: string, box: Box]
  /** The tab has a new page, which has loaded nothing yet. Each feature of the browser adds its listeners now. */
  woke: [tab: Tab, view: TabView]
  /** A tab that is awake has passed from the user to an agent, or back. */
  changedHands: [tab: Tab, view: TabView]
  /** The tab's view must leave the user's window now. */
  hide: [tab: Tab]
  /** The last Space that used a signed-out session has closed. */
  jarEmptied: [space: Space]
  /** History is being cleared for the addresses that pass the test. */
  forgot: [isMeant: (url: string) => boolean, since: number]
}
