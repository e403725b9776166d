import type { Cookie } from 'electron'
import type { Box } from '../../../shared/browser/space.ts'
import type { TabView } from '../tabs/tab-view.ts'
import type { Tab, TabEvents } from '../tabs/tab.ts'

export interface Visit {
  url: string
  title: string
  profileId: string
}

export interface BrowserEvents extends TabEvents {
  /** `visited`, `titled` and `iconFound` report only the user's own browsing, and never a signed-out Space. */
  visited: [visit: Visit]
  titled: [visit: Visit]
  /** `icon` is a small data URL. */
  iconFound: [visit: Visit, icon: string]
  /** A site has set a cookie in one of the profiles. */
  cookieSet: [cookie: Cookie]
  profileDeleted: [profileId: string]
  aimed: [tabId: string, box: Box]
  /** A tab that is awake has passed from the user to an agent, or back. */
  changedHands: [tab: Tab, view: TabView]
  /** The last Space that used a signed-out session has closed. */
  jarEmptied: [jar: string]
  /** History is being cleared for the addresses that pass the test. */
  forgot: [isMeant: (url: string) => boolean, since: number]
}
