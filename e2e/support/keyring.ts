import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect } from '@playwright/test'

/** A real, unlocked GNOME Keyring on a session bus of its own. `env` points an app at it. */
export async function startKeyring() {
  const home = mkdtempSync(join(tmpdir(), 'errand-keyring-'))
  const bus = spawn('dbus-daemon', ['--session', '--nofork', '--print-address', `--address=unix:dir=${home}`])
  const [address] = await once(bus.stdout, 'data')
  const env = { DBUS_SESSION_BUS_ADDRESS: String(address).trim(), XDG_CURRENT_DESKTOP: 'GNOME' }
  const own = { ...process.env, ...env, HOME: home, XDG_DATA_HOME: home, XDG_RUNTIME_DIR: home }
  const daemon = spawn('gnome-keyring-daemon', ['--foreground', '--unlock', '--components=secrets'], { env: own })
  daemon.stdin.end('test keyring')
  const listNames = ['--session', '--print-reply', '--dest=org.freedesktop.DBus', '/', 'org.freedesktop.DBus.ListNames']
  await expect
    .poll(() => String(execFileSync('dbus-send', listNames, { env: own })))
    .toContain('org.freedesktop.secrets')
  return {
    env,
    close() {
      daemon.kill()
      bus.kill()
      rmSync(home, { recursive: true, force: true, maxRetries: 5 })
    },
  }
}
