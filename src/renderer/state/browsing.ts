import { create } from 'zustand'
import type { Notices } from '../../shared/bridge.ts'
import { userControls } from '../../shared/browser/space.ts'
import { receiveAim, receivePicture } from './live.ts'
import { toast } from './toast.ts'
import { activeSpace, activeTab, openScreen, showPage, useWindow } from './window.ts'

interface BrowsingStore {
  /** Present while the find bar is open. A new object asks it to take the focus again. */
  finding?: { tabId: string }
  found?: Notices['found']
  editedSpaceId?: string
  /** For a screen reader, after a change that moves no focus. */
  announcement?: string
}

export const useBrowsing = create<BrowsingStore>(() => ({}))

export function editSpace(spaceId: string | undefined): void {
  useBrowsing.setState({ editedSpaceId: spaceId })
}

export function announce(announcement: string): void {
  useBrowsing.setState({ announcement })
}

function reveal(part: Notices['reveal']): void {
  const { state, screen } = useWindow.getState()
  const space = state && activeSpace(state)
  const tab = activeTab(space)
  if (part === 'overview' || part === 'downloads') return screen?.name === part ? showPage() : openScreen(part)
  if (part === 'spaceEditor') return editSpace(space?.owner === 'user' ? space.id : undefined)
  if (!space || !userControls(space) || !tab?.url || tab.error) return
  showPage()
  useBrowsing.setState({ finding: { tabId: tab.id } })
}

export function connectBrowsing(): void {
  const { errand } = window
  errand.on('picture', receivePicture)
  errand.on('aim', receiveAim)
  errand.on('reveal', reveal)
  errand.on('found', (found) => useBrowsing.setState({ found }))
  errand.on('pageFailure', (message) => toast(message, { isFailure: true }))
}
