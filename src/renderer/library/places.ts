import { ExternalLink, Link } from 'lucide-react'
import { userControls } from '../../shared/browser/space.ts'
import { send } from '../commands/send.ts'
import { go } from '../commands/navigation.ts'
import { activeSpace, activeTab, useWindow } from '../state/window.ts'
import type { MenuEntry } from '../ui/floating/Menu.tsx'

/** Shortens an address for a list. An international host stays in Punycode. */
export function shortAddress(url: string): string {
  const { host, pathname, search } = new URL(url)
  return host.replace(/^www\./, '') + (pathname + search).replace(/^\/$/, '').slice(0, 200)
}

/** Opens the address in the active tab, or in a new one if an agent controls that tab. */
export function openPlace(address: string, inNewTab = false): void {
  const space = activeSpace(useWindow.getState().state!)
  go(!inNewTab && space && userControls(space) && activeTab(space) ? 'openAddress' : 'newTab', { address })
  send('focusPage', undefined)
}

export function switchToTab(tabId: string): void {
  go('showTab', { tabId })
  send('focusPage', undefined)
}

/** Opens a history entry or a bookmark. It takes a new tab if the active one has a page, so that the page is not lost. */
export function openFromList(address: string): void {
  openPlace(address, useWindow.getState().state!.address !== undefined)
}

export function placeEntries(address: string): MenuEntry[] {
  return [
    { label: 'Open in new tab', icon: ExternalLink, onSelect: () => openPlace(address, true) },
    { label: 'Copy address', icon: Link, onSelect: () => send('copyText', { text: address }) },
  ]
}
