// On Linux, Chromium chooses a keyring by the desktop's variables, which an MCP client, cron or ssh leaves out. With the
// wrong one it cannot read saved keys, and it deletes every encrypted cookie.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { app, safeStorage } from 'electron'
import { systemKeyring } from './store/safety/keyring.ts'

const SWITCH = 'password-store'

/** Holds a data folder to the keyring that it first used. Call it before the app is ready, and open no profile until it ends. */
export async function keepToKeyring(home: string): Promise<void> {
  if (process.platform !== 'linux') return
  const record = join(home, 'keyring')
  const known = existsSync(record) ? readFileSync(record, 'utf8').trim() : ''
  if (known && !app.commandLine.hasSwitch(SWITCH)) app.commandLine.appendSwitch(SWITCH, known)

  await app.whenReady()
  // Only a packaged app encrypts cookies. Any other leaves the keyring locked until it has a secret to keep.
  if (app.isPackaged && !systemKeyring.isAvailable) {
    if (!known) return
    throw new Error(
      `Your logins are encrypted with the system's keyring, which is locked or out of reach. Start Errand from your desktop, or set ERRAND_HOME to another folder. To give them up instead, delete ${record}.`,
    )
  }
  const chosen = safeStorage.getSelectedStorageBackend().replace('_', '-')
  if (chosen !== 'basic-text' && chosen !== known) writeFileSync(record, chosen)
}
