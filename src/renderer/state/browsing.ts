import { create } from 'zustand'
import type { Notices } from '../../shared/bridge.ts'
import { userControls } from '../../shared/browser/space.ts'
import { activeSpace, activeTab, openScreen, showPage, useWindow } from './window.ts'

interface BrowsingStore {
  /** Present while the find bar is open. A new object asks it to take the focus again. */
  finding?: { tabId: string }
  found?: Notices['found']
  editedSpaceId?: string
  /** A screen reader says this after a change that moves no focus. */
  announcement?: string
}

export const useBrowsing = create<BrowsingStore>(() => ({}))

export function editSpace(spaceId: string | undefined): void {
  useBrowsing.setState({ editedSpaceId: spaceId })
}

export function announce(announcement: string): void {
  useBrowsing.setState({ announcement })
}

export function reveal(part: Notices['reveal']): void {
  const { state, screen } = useWindow.getState()
  const space = state && activeSpace(state)
  const tab = activeTab(space)
  if (part === 'overview' || part === 'downloads') return screen?.name === part ? showPage() : openScreen(part)
  if (part === 'spaceEditor') return editSpace(space?.owner === 'user' ? space.id : undefined)
  if (!space || !userControls(space) || !tab?.url || tab.error) return
  showPage()
  useBrowsing.setState({ finding: { tabId: tab.id } })
}
