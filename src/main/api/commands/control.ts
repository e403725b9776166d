import { userControls } from '../../../shared/browser/space.ts'
import type { MainWindow } from '../../browser/window/main-window.ts'
import type { Space } from '../../browser/spaces/space.ts'
import type { Spaces } from '../../browser/spaces/spaces.ts'
import type { Tab } from '../../browser/tabs/tab.ts'

export function usersOwn(space: Space): Space {
  if (!userControls(space)) throw new Error('An agent is working in this Space. Take it over first.')
  return space
}

/** With no id, returns the active tab, unless there is none or an agent controls it. */
export function usersTab(spaces: Spaces, tabId?: string): Tab | undefined {
  if (tabId) return usersOwn(spaces.withTab(tabId)).tab(tabId)
  return userControls(spaces.active) ? spaces.active.activeTab : undefined
}

/** Shows the Space at once, without waiting for the next update of the window. */
export function turnTo(spaces: Spaces, main: MainWindow, space: Space | undefined, tab?: Tab): void {
  if (!space) return
  if (tab) space.selectTab(tab.id)
  spaces.show(space)
  main.arrange()
}
