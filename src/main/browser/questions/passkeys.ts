import { ipcMain } from 'electron'
import { PASSKEYS_CHANNEL } from '../../../shared/page/passkey-hook.ts'
import type { Spaces } from '../spaces/spaces.ts'

/** Only the user can answer the system's prompt for a passkey, so in an agent's tab it does not open, and the gate hands over. */
export function guardPasskeys(spaces: Spaces): void {
  ipcMain.handle(PASSKEYS_CHANNEL, ({ sender }) => {
    const tab = spaces.holderOf(sender)?.tab
    if (!tab || tab.isUsers) return tab !== undefined
    tab.wantsPasskey = true
    return false
  })
}
