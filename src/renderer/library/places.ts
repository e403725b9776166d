import { ExternalLink, Link } from 'lucide-react'
import { userControls } from '../../shared/browser/space.ts'
import { send } from '../state/commands.ts'
import { go } from '../state/navigation.ts'
import { activeSpace, activeTab, useWindow } from '../state/window.ts'
import type { MenuEntry } from '../ui/floating/Menu.tsx'

/** For a list. International hosts stay in their coded form. */
export function shortAddress(url: string): string {
  const { host, pathname, search } = new URL(url)
  return host.replace(/^www\./, '') + (pathname + search).replace(/^\/$/, '').slice(0, 200)
}

/** In the active tab, unless an agent controls that. */
export function openPlace(address: string, inNewTab = false): void {
  const space = activeSpace(useWindow.getState().state!)
  go(!inNewTab && space && userControls(space) && activeTab(space) ? 'openAddress' : 'newTab', { address })
  send('focusPage', undefined)
}

export function switchToTab(tabId: string): void {
  go('showTab', { tabId })
  send('focusPage', undefined)
}

/** From a list of pages, where replacing the page behind it would lose the user's place. */
export function openFromList(address: string): void {
  openPlace(address, useWindow.getState().state!.address !== undefined)
}

export function placeEntries(address: string): MenuEntry[] {
  return [
    { label: 'Open in new tab', icon: ExternalLink, onSelect: () => openPlace(address, true) },
    { label: 'Copy address', icon: Link, onSelect: () => send('copyText', { text: address }) },
  ]
}
