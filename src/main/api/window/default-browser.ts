import { app, shell } from 'electron'
import { isKept } from '../../../shared/browser/space.ts'
import type { MainWindow } from '../../browser/window/main-window.ts'
import { turnTo } from '../commands/control.ts'
import type { Services } from '../services.ts'

const SCHEMES = ['http', 'https']

/** Only an installed Errand is known to the system. Windows does not tell a program what the user chose. */
export function isDefaultBrowser(): boolean {
  return app.isPackaged && process.platform !== 'win32' && SCHEMES.every((each) => app.isDefaultProtocolClient(each))
}

/** On macOS the system then asks the user, and on Windows they choose in its settings. */
export async function becomeDefaultBrowser(): Promise<void> {
  if (!app.isPackaged) throw new Error('Only an installed Errand can be the default browser.')
  if (process.platform === 'win32') return shell.openExternal('ms-settings:defaultapps?registeredAppUser=Errand')
  if (!SCHEMES.every((each) => app.setAsDefaultProtocolClient(each)))
    throw new Error('The system did not accept that. Choose Errand under default applications in its settings.')
}

/** Opens another application's link in a Space of the user's own, even at the very first start. */
export function openLink(
  { spaces, settings }: Pick<Services, 'spaces' | 'settings'>,
  main: MainWindow,
  link: string,
): void {
  const space = isKept(spaces.active) && !spaces.active.signedOut ? spaces.active : spaces.personal()
  settings.entry('welcomed').set(true)
  turnTo(spaces, main, space, space.openTab(link))
  main.send('showPage', undefined)
  main.bringForward()
  main.stage.focus()
}
