import { ipcMain, type IpcMainEvent } from 'electron'
import type { SiteFeature } from '../../../shared/browser/questions.ts'
import { PERMISSIONS_CHANNEL } from '../../../shared/page/permission-hook.ts'
import type { Spaces } from '../spaces/spaces.ts'
import { originOf } from '../tabs/origins.ts'

/** Chromium's names in a `PermissionStatus`. */
const FEATURES = new Map<unknown, SiteFeature>([
  ['video_capture', 'camera'],
  ['audio_capture', 'microphone'],
  ['geolocation', 'location'],
  ['notifications', 'notifications'],
  ['clipboard_read', 'clipboard'],
])

/** Tells a page whether what Electron calls denied has merely not been asked for. An agent's tab can ask for nothing. */
export function tellPermissionStates(spaces: Spaces): void {
  function stateOf({ sender, senderFrame: frame }: IpcMainEvent, name: unknown): PermissionState {
    const tab = spaces.holderOf(sender)?.tab
    const [origin, feature] = [frame && originOf(frame.origin), FEATURES.get(name)]
    if (!tab?.isUsers || !origin || !feature) return 'denied'
    const isAllowed = spaces.sitePermissions.allows(tab.space.jar, origin, feature)
    if (isAllowed === undefined) return 'prompt'
    // A status is not updated after the user's answer. In a frame, the denial may be that of the page around it.
    return isAllowed && !frame?.parent ? 'granted' : 'denied'
  }
  ipcMain.on(PERMISSIONS_CHANNEL, (event, name: unknown) => {
    // The page waits for this, so there must be an answer even if its frame has just gone.
    try {
      event.returnValue = stateOf(event, name)
    } catch {
      event.returnValue = 'denied'
    }
  })
}
