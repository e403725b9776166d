import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect } from '@playwright/test'

const LIST_NAMES = ['--session', '--print-reply', '--dest=org.freedesktop.DBus', '/', 'org.freedesktop.DBus.ListNames']

/** Runs a desktop service on a session bus of its own, and waits until it has `name`. `env` points an app at it. */
export async function startService(name: string, [command, ...args]: [string, ...string[]], input = '') {
  const home = mkdtempSync(join(tmpdir(), 'errand-bus-'))
  const bus = spawn('dbus-daemon', ['--session', '--nofork', '--print-address', `--address=unix:dir=${home}`])
  const [address] = await once(bus.stdout, 'data')
  const env = { DBUS_SESSION_BUS_ADDRESS: String(address).trim(), XDG_CURRENT_DESKTOP: 'GNOME' }
  const own = { ...process.env, ...env, HOME: home, XDG_DATA_HOME: home, XDG_RUNTIME_DIR: home }
  const service = spawn(command, args, { env: own })
  service.stdin.on('error', () => {}).end(input)
  let printed = ''
  service.stdout.on('data', (chunk) => (printed += chunk))
  const run = (client: string, ...rest: string[]) => String(execFileSync(client, rest, { env: own }))
  await expect.poll(() => run('dbus-send', ...LIST_NAMES)).toContain(name)
  return {
    env,
    run,
    printed: () => printed,
    close() {
      service.kill()
      bus.kill()
      rmSync(home, { recursive: true, force: true, maxRetries: 5 })
    },
  }
}
