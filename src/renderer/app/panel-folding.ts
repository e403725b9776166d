import type { WindowState } from '../../shared/bridge.ts'
import { userControls } from '../../shared/browser/space.ts'
import { isActive } from '../../shared/tasks/task.ts'
import { useDraft } from '../state/draft.ts'
import { useLayout } from '../state/layout.ts'
import { activeSpace, activeTab, useWindow } from '../state/window.ts'

/** In a narrower window, the two columns leave a page less than 800 px. */
const ROOMY_WIDTH = 1330

function ownAddress(state: WindowState | undefined): string | undefined {
  const space = state && activeSpace(state)
  return space && userControls(space) ? activeTab(space)?.url : undefined
}

function isPanelInUse({ tasks, pauses }: WindowState): boolean {
  return (
    pauses.length > 0 ||
    tasks.some(({ status }) => isActive(status)) ||
    useDraft.getState().text !== '' ||
    // A link in a result opens its page beside it.
    document.querySelector('.task-panel:hover') !== null
  )
}

/** Folds the task panel away when the user opens a page in a small window. One that they opened themselves stays. */
export function foldPanelWhileBrowsing(): void {
  useWindow.subscribe(({ state }, before) => {
    const address = ownAddress(state)
    if (!address || address === ownAddress(before.state) || innerWidth >= ROOMY_WIDTH) return
    if (!useLayout.getState().isPanelPinned && !isPanelInUse(state!)) useLayout.setState({ panel: false })
  })
}
