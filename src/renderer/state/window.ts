import { create } from 'zustand'
import type { WindowState } from '../../shared/bridge.ts'
import type { Inspection } from '../../shared/inspection.ts'
import { userControls, type SpaceState, type TabState } from '../../shared/space.ts'

interface WindowStore {
  /** The main process's state. Missing until its first reply. */
  state?: WindowState
  settingsOpen: boolean
  inspection?: Inspection
}

const UNCOVERED = { settingsOpen: false, inspection: undefined }

export const useWindow = create<WindowStore>(() => ({ settingsOpen: false }))

export function activeSpace(state: WindowState): SpaceState | undefined {
  return state.spaces.find(({ id }) => id === state.activeSpaceId)
}

export function activeTab(space: SpaceState | undefined): TabState | undefined {
  return space?.tabs.find(({ id }) => id === space.activeTabId)
}

/** Changes when the user goes to another Space or tab, but not when an agent switches its own tabs. */
function whereUserIs(state: WindowState): string | undefined {
  const space = activeSpace(state)
  return space && userControls(space) ? (space.activeTabId ?? space.id) : space?.id
}

export function receiveState(state: WindowState): void {
  const { state: previous } = useWindow.getState()
  // A menu shortcut can open a tab without the interface taking part, and Settings would hide it.
  const hasMoved = previous !== undefined && whereUserIs(previous) !== whereUserIs(state)
  useWindow.setState({ state, ...(hasMoved && UNCOVERED) })
}

export function openSettings(): void {
  useWindow.setState({ settingsOpen: true })
}

export async function openInspector(): Promise<void> {
  useWindow.setState({ settingsOpen: false, inspection: await window.errand.call('inspect', undefined) })
}

/** Closes Settings or the inspector. */
export function showPage(): void {
  useWindow.setState(UNCOVERED)
}
