import { startService } from './session-bus.ts'
import { openWindow, test } from './window.ts'

/** A real, unlocked GNOME Keyring. */
export const startKeyring = () =>
  startService(
    'org.freedesktop.secrets',
    ['gnome-keyring-daemon', '--foreground', '--unlock', '--components=secrets'],
    'test keyring',
  )

/** Its window has a keyring of its own. */
export const testWithKeyring = test.extend({
  win: async ({ errand }, use) => {
    test.skip(process.platform !== 'linux', "Elsewhere it would use the person's own keyring.")
    const keyring = await startKeyring()
    try {
      // Playwright's own switches would keep Chromium away from any keyring.
      const win = await openWindow(errand, keyring.env, ['--password-store=gnome-libsecret'])
      await use(win)
      await win.app.close()
    } finally {
      keyring.close()
    }
  },
})
