import { userControls } from '../../shared/space.ts'
import type { Space } from '../spaces/space.ts'
import type { Spaces } from '../spaces/spaces.ts'

/** The Space that a task works in. */
export interface Workplace {
  space: Space
  /** Gives the user what is left open. */
  leave(): void
}

export interface WorkplaceWish {
  name: string
  profileId?: string
  /** The user's tab to work in. */
  tabId?: string
  /** Where the task worked before. */
  spaceId?: string
}

function release(spaces: Spaces, space: Space): void {
  if (space.closed.aborted) return
  if (space.tabs.some(({ url }) => url)) space.giveToUser()
  else spaces.close(space)
}

/** The rest of the user's Space stays theirs, so the tab moves to the task's Space and back. */
function borrowTab(spaces: Spaces, name: string, tabId: string): Workplace {
  const home = spaces.withTab(tabId)
  if (home.owner !== 'user' || !userControls(home)) throw new Error('An agent is already working in that tab.')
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

export function openWorkplace(spaces: Spaces, { name, profileId, tabId, spaceId }: WorkplaceWish): Workplace {
  if (tabId) return borrowTab(spaces, name, tabId)
  const earlier = spaceId ? spaces.find(spaceId) : undefined
  earlier?.giveToAgent()
  const space = earlier ?? spaces.create({ name, owner: 'task', signedOut: false, profileId })
  return { space, leave: () => release(spaces, space) }
}
