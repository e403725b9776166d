import { startService } from './session-bus.ts'

/** A real, unlocked GNOME Keyring. */
export const startKeyring = () =>
  startService(
    'org.freedesktop.secrets',
    ['gnome-keyring-daemon', '--foreground', '--unlock', '--components=secrets'],
    'test keyring',
  )
