import { flushSync } from 'react-dom'
import { keysOf, type AppCommand, type Gesture } from '../../shared/browser/app-commands.ts'
import { attempt, send } from './send.ts'
import { watchThis } from '../routines/watch/watching.ts'
import { startRecording } from '../routines/teach/recording.ts'
import { focusField, leaveScreen } from '../state/focus.ts'
import { toggleBookmarksBar, toggleColumn } from '../state/layout.ts'
import { closeOverlay, openOverlay, useOverlay } from '../state/overlay.ts'
import { activeSpace, activeTab, openInspector, openScreen, showPage, useWindow } from '../state/window.ts'

const isMac = navigator.userAgent.includes('Macintosh')
const KEY_SIGNS: Record<string, string> = {
  Plus: '+',
  Left: '←',
  Right: '→',
  Up: '↑',
  Down: '↓',
  ...(isMac && { Cmd: '⌘', Ctrl: '⌃', Alt: '⌥', Shift: '⇧', Backspace: '⌫', Enter: '↩' }),
}

/** Bookmarks the page if it is not yet, and offers the bookmark for editing. */
async function bookmarkPage(): Promise<void> {
  const state = useWindow.getState().state!
  const { address, bookmark } = state
  if (!address?.url.startsWith('http')) return
  const title = activeTab(activeSpace(state))?.title ?? ''
  if (!bookmark) await window.errand.call('saveBookmark', { folderId: null, title, url: address.url })
  openOverlay({ name: 'bookmark' })
}

export const GESTURES: Record<Gesture, () => void> = {
  address: () => focusField('address'),
  composer: () => focusField('composer'),
  palette: () =>
    useOverlay.getState().overlay?.name === 'palette' ? closeOverlay() : openOverlay({ name: 'palette' }),
  bookmark: () => attempt(bookmarkPage),
  clearData: () => openOverlay({ name: 'clearData' }),
  bookmarksBar: toggleBookmarksBar,
  sidebar: () => toggleColumn('sidebar'),
  watch: () => attempt(watchThis),
  panel: () => toggleColumn('panel'),
  inspector: () => attempt(openInspector),
  record: () => attempt(startRecording),
}

export function runCommand(command: AppCommand): void {
  const { state, screen } = useWindow.getState()
  if (!state) return
  if (!state.welcomed) send('finishWelcome', undefined)
  // An open dialog would hold the focus. The palette's own keys close it.
  if (!('gesture' in command && command.gesture === 'palette')) flushSync(closeOverlay)
  if ('screen' in command) return openScreen(command.screen, command.section)
  if ('gesture' in command) return GESTURES[command.gesture]()
  // What the user sees is a screen, so that is what closes.
  if (screen && command.call === 'closeTab') return leaveScreen()
  if (screen && command.needsPage) showPage()
  send(command.call, command.input)
}

/** Writes a shortcut as this platform does, such as "Ctrl+T" or "⌘T". */
export function spellKeys(accelerator: string): string {
  return accelerator
    .replace('Mod', isMac ? 'Cmd' : 'Ctrl')
    .split('+')
    .map((key) => KEY_SIGNS[key] ?? key)
    .join(isMac ? '' : '+')
}

export function shortcutOf(command: AppCommand): string | undefined {
  return keysOf(command, isMac).map(spellKeys)[0]
}
