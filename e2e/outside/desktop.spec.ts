import { spawn } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { ON_X11 } from '../../src/shared/socket/protocol.ts'
import { ROOT } from '../support/errand.ts'
import { startKeyring } from '../support/keyring.ts'
import { ELECTRON, openWindow } from '../support/window.ts'
import { expect, test } from './fixtures.ts'

test.skip(process.platform !== 'linux')

test('started by hand in a Wayland session, the app changes to X11', async ({ fresh }) => {
  const { env, status } = fresh({ XDG_SESSION_TYPE: 'wayland' })
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : []
  spawn(ELECTRON, [...sandbox, ROOT, '--no-window'], { env, stdio: 'ignore' })
  await expect.poll(async () => (await status()).running, { timeout: 30_000 }).toBe(true)
  expect(readFileSync(`/proc/${(await status()).pid}/cmdline`, 'utf8')).toContain(ON_X11)
})

test("a start without the desktop's variables keeps to the folder's keyring", async ({ fresh }) => {
  const keyring = await startKeyring()
  try {
    const instance = fresh(keyring.env)
    await instance.serve()
    await instance.cli(['quit'])
    const { app } = await openWindow(instance, { XDG_CURRENT_DESKTOP: 'none', DESKTOP_SESSION: '' })
    const backend = await app.evaluate(({ safeStorage }) => safeStorage.getSelectedStorageBackend())
    await app.close()
    expect(backend).toBe('gnome_libsecret')
  } finally {
    keyring.close()
  }
})
