import { create } from 'zustand'
import type { ScreenName } from '../../shared/browser/app-commands.ts'
import type { WindowState } from '../../shared/bridge.ts'
import type { Inspection } from '../../shared/browser/inspection.ts'
import { userControls, type SpaceState, type TabState } from '../../shared/browser/space.ts'
import { shareUnchanged } from './share.ts'

interface WindowStore {
  /** The main process's state. Missing until its first reply. */
  state?: WindowState
  /** What has taken the page's place. */
  screen?: { name: ScreenName; section?: string }
  inspection?: Inspection
}

const UNCOVERED = { screen: undefined, inspection: undefined }

export const useWindow = create<WindowStore>(() => ({}))

/** A part of the main process's state. The component renders again only when that part changes. */
export function useAppState<Part>(pick: (state: WindowState) => Part): Part {
  return useWindow((store) => pick(store.state!))
}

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
  // A menu shortcut can open a tab without the interface taking part, and a screen would hide it.
  const hasMoved = previous !== undefined && whereUserIs(previous) !== whereUserIs(state)
  useWindow.setState({ state: shareUnchanged(previous, state), ...(hasMoved && UNCOVERED) })
}

/** `section` is a section of Settings, or whatever else the screen should start at. */
export function openScreen(name: ScreenName, section?: string): void {
  useWindow.setState({ ...UNCOVERED, screen: { name, section } })
}

export async function openInspector(): Promise<void> {
  useWindow.setState({ ...UNCOVERED, inspection: await window.errand.call('inspect', undefined) })
}

/** Closes a screen or the inspector. */
export function showPage(): void {
  useWindow.setState(UNCOVERED)
}
