// Tells whose a message is when no agent controls its tab, or it has no tab.
import type { Spaces } from '../../../browser/spaces/spaces.ts'
import type { Tab } from '../../../browser/tabs/tab.ts'
import type { Message } from '../../policy/messages/message.ts'
import { withoutFragment } from './inputs.ts'
import type { MessageGuard } from './message-guard.ts'
import { siteOfPage } from './refusals.ts'
import type { Visit, Visits } from './visits.ts'

/** The tabs that a worker may speak for, and the agents that have acted on its site. */
export interface Neighbours {
  tabs: Tab[]
  visits: Visit[]
  usersInputAt: number
}

/** How long after a click or a key of the user's a message counts as its effect. */
const USERS_INPUT_MS = 1500

export const addressesOf = ({ referrer = '', url }: Pick<Message, 'referrer' | 'url'>): string[] => [
  referrer,
  url.replace(/^ws/, 'http'),
]

/** A worker serves every tab of its site, and so does a page that has just closed. */
export function neighboursOf(addresses: string[], jar: string, spaces: Spaces, visits: Visits): Neighbours {
  const sites = addresses.flatMap((url) => siteOfPage(url) ?? [])
  const tabs = spaces.tabs.filter(({ space, url }) => space.jar === jar && sites.includes(siteOfPage(url) ?? ''))
  const usersInputAt = Math.max(-Infinity, ...tabs.map(({ userInputAt }) => userInputAt))
  return { tabs, visits: visits.to(sites, jar), usersInputAt }
}

/**
 * A page goes on with what an agent began after the agent has gone, until the user gives it input. Input to a frame
 * of another site is not heard, so a tab that the user may be working in is watched only while a timer runs.
 */
export function isWatchedAfterwards(tab: Tab, { inputs }: MessageGuard): boolean {
  if (!inputs.latest || tab.userInputAt > inputs.latest.at) return false
  const now = performance.now()
  const isThere = inputs.documentIn(tab) !== undefined || now < tab.navigatedAt + USERS_INPUT_MS
  const mayBeWorking = tab.space.takenOver || now < tab.scrolledAt + USERS_INPUT_MS || tab.view?.mayHaveUnheardInput
  return isThere && (!mayBeWorking || now < inputs.busyUntil)
}

/** A service worker that passes a page's request on keeps its referrer. One cut to its origin could be any page's. */
export function tabAtReferrer({ referrer = '' }: Message, { tabs, visits }: Neighbours): Tab | undefined {
  if (!URL.canParse(referrer) || referrer === `${new URL(referrer).origin}/`) return undefined
  const [tab, other] = tabs.filter(({ url }) => withoutFragment(url) === referrer)
  if (!tab || other) return undefined
  // A busy agent may have left that same address a moment ago.
  const isClear = visits.every((visit) => visit.tab !== tab && performance.now() > visit.guard.inputs.busyUntil)
  return !tab.isUsers || isClear ? tab : undefined
}

/**
 * The agent that a worker's message may stem from. One whose input may still send something comes before the user,
 * whoever acted last: the worst that can come of that is a question. Failing that, it is the one who acted last.
 */
export function agentBehind({ tabs, visits, usersInputAt }: Neighbours): Visit | undefined {
  const now = performance.now()
  const openTab = (visit: Visit): Tab | undefined => tabs.find((tab) => tab === visit.tab)
  const isControlled = (visit: Visit): boolean => openTab(visit)?.isUsers === false
  const isBusy = ({ guard }: Visit): boolean => now < guard.inputs.busyUntil
  const isWatched = (visit: Visit): boolean => {
    const tab = openTab(visit)
    if (tab) return !tab.isUsers || isWatchedAfterwards(tab, visit.guard)
    return isBusy(visit) || (now < visit.tab.closedAt + USERS_INPUT_MS && visit.tab.userInputAt < visit.at)
  }
  const hasUnsent = ({ guard, tab }: Visit): boolean => guard.inputs.hasUnsentCommandIn(tab)

  const watched = visits.filter(isWatched)
  const busy = watched.filter((visit) => openTab(visit) && isBusy(visit))
  // Once the agent has gone nobody can be asked, so a guess would drop the user's own message.
  const owing = busy.find(hasUnsent) ?? busy.find(isControlled) ?? watched.filter(isControlled).find(hasUnsent)
  return owing ?? (now < usersInputAt + USERS_INPUT_MS ? undefined : watched.find(({ at }) => at > usersInputAt))
}
