import type { Task } from '../../../shared/tasks/task.ts'
import { registrableDomain } from '../../safety/limits/sites.ts'
import type { Space } from '../../browser/spaces/space.ts'
import type { Spaces } from '../../browser/spaces/spaces.ts'
import type { Tab } from '../../browser/tabs/tab.ts'

/** The Space that a task works in. */
export interface Workplace {
  space: Space
  /** Set for a question, whose Space is opened only if it goes on to browse. */
  enter?: () => void
  /** Gives the user what is left open. */
  leave(): void
}

function release(spaces: Spaces, space: Space): void {
  if (space.closed.aborted) return
  if (space.tabs.some(({ url }) => url)) space.giveToUser()
  else spaces.close(space)
}

/** The rest of the user's Space stays theirs, so the tab moves to the task's Space and back. */
function borrowTab(spaces: Spaces, name: string, tabId: string): Workplace {
  const home = spaces.withTab(tabId)
  if (home.owner !== 'user') throw new Error('An agent is already working in that tab.')
  const space = spaces.create({ name, owner: 'task', signedOut: home.signedOut, beside: home })
  const wasShown = spaces.active === home && home.activeTab?.id === tabId
  const index = home.tabs.findIndex(({ id }) => id === tabId)
  spaces.moveTab(tabId, space)
  if (wasShown) spaces.show(space)
  const leave = (): void => {
    if (!home.closed.aborted && home.owner === 'user' && space.tabs.some(({ id }) => id === tabId)) {
      const isWatched = spaces.active === space
      spaces.moveTab(tabId, home, index)
      if (isWatched) {
        home.selectTab(tabId)
        spaces.show(home)
      }
    }
    release(spaces, space)
  }
  return { space, leave }
}

export function newWorkplace(
  spaces: Spaces,
  name: string,
  { profileId, tabId }: Pick<Task, 'profileId' | 'tabId'>,
): Workplace {
  if (tabId) return borrowTab(spaces, name, tabId)
  const space = spaces.create({ name, owner: 'task', signedOut: false, profileId })
  return { space, leave: () => release(spaces, space) }
}

/** A question about a signed-out tab would go on signed out. */
export function questionWorkplace(
  spaces: Spaces,
  name: string,
  { profileId, about = [] }: Pick<Task, 'profileId' | 'about'>,
): Workplace {
  const signedOut = spaces.all.some((home) => home.signedOut && about.some(({ tabId }) => home.tab(tabId)))
  const space = spaces.create({ name, owner: 'task', signedOut, profileId, isInReserve: true })
  return { space, enter: () => spaces.open(space), leave: () => release(spaces, space) }
}

/** It closes with its part, unless the user is working in it. */
export function partWorkplace(spaces: Spaces, name: string, lead: Space): Workplace {
  const space = spaces.create({ name: lead.secrets.hide(name), owner: 'task', signedOut: lead.signedOut, partOf: lead })
  const leave = (): void => {
    if (space.takenOver) return release(spaces, space)
    if (spaces.active === space && !lead.closed.aborted) spaces.show(lead)
    spaces.close(space)
  }
  return { space, leave }
}

/** Where the task worked before, unless the user has since kept that Space or gone elsewhere in it. */
export function formerWorkplace(spaces: Spaces, name: string, { tabId, spaceId, profileId, pages }: Task): Workplace {
  const sites = new Set(pages.filter(({ url }) => url.startsWith('http')).map(({ url }) => registrableDomain(url)))
  const isTheTasks = ({ url }: Tab): boolean => !url.startsWith('http') || sites.has(registrableDomain(url))
  const lent = spaces.all.flatMap(({ owner, tabs }) => (owner === 'user' ? tabs : [])).find(({ id }) => id === tabId)
  if (lent && isTheTasks(lent)) return borrowTab(spaces, name, lent.id)
  const space = spaces.find(spaceId)
  if (space?.finishedAt === undefined || !space.tabs.every(isTheTasks)) return newWorkplace(spaces, name, { profileId })
  space.giveToAgent()
  return { space, leave: () => release(spaces, space) }
}
