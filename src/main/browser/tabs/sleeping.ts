import { ipcMain } from 'electron'
import { SESSION_STORAGE_CHANNEL } from '../../../shared/page/session-storage.ts'
import { holdsUnsavedInput } from '../questions/unsaved-input.ts'
import type { Spaces } from '../spaces/spaces.ts'
import { RestingStorage } from './resting-storage.ts'
import type { Tab } from './tab.ts'

/** Puts the tab to sleep with its `sessionStorage`, unless that would lose input. `isWanted` is asked at the last moment. */
export async function sleepIfSaved(tab: Tab, isWanted = (): boolean => false): Promise<boolean> {
  const { view } = tab
  if (!view) return true
  const storage = await RestingStorage.readFrom(view).catch(() => undefined)
  if (!storage || (await holdsUnsavedInput(tab)) || isWanted()) return false
  return tab.sleep(storage)
}

export function restoreSessionStorage(spaces: Spaces): void {
  ipcMain.on(SESSION_STORAGE_CHANNEL, (event) => {
    const { sender, senderFrame } = event
    event.returnValue = (senderFrame && spaces.holderOf(sender)?.tab.restingStorage.takeFor(senderFrame)) ?? []
  })
}
