import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { app, dialog } from 'electron'
import { dataFolder } from '../shared/socket/data-folder.ts'
import { ON_X11, START_ERROR_FILE } from '../shared/socket/protocol.ts'
import { messageOf } from '../shared/text/strings.ts'
import { openStorage, startServices } from './api/services.ts'
import { listen } from './api/socket/server.ts'
import { commandTable, type CommandTable } from './api/table.ts'
import { connectWindow } from './api/window/connect.ts'
import { openLink } from './api/window/default-browser.ts'
import { openWindow } from './api/window/services.ts'
import { handleQuitting } from './browser/quitting.ts'
import { setIdentity } from './browser/identity.ts'
import { protectEncryptedCookies } from './cookie-encryption.ts'
import { collectLinks } from './incoming-links.ts'
import { keepToKeyring } from './keyring-choice.ts'
import { launchOptions } from './launch-options.ts'
import { startLog } from './log.ts'
import { CHROMIUM_SWITCHES } from './page/switches.ts'

const home = dataFolder()
const options = launchOptions(process.argv)

async function start(): Promise<void> {
  startLog(home)
  const onLink = collectLinks()
  protectEncryptedCookies(home)
  const [, storage] = await Promise.all([keepToKeyring(home), openStorage(home)])
  await app.whenReady()
  handleQuitting()
  const services = startServices(storage, options.attended, options.trusted)
  const window = options.hasWindow ? openWindow(services, options.takeFocus) : undefined
  const table = commandTable(services, window)

  if (window) connectWindow(services, window, table as CommandTable)
  if (window) onLink((link) => openLink(services, window.main, link))
  const showWindow = (): void => window?.main.bringForward()
  app.on('activate', (_, hasVisibleWindow) => hasVisibleWindow || showWindow())
  app.on('second-instance', (_, argv) => launchOptions(argv).takeFocus && showWindow())

  const stopListening = await listen(home, table)
  app.on('will-quit', stopListening)
  // A write-ahead log that is still there at the next start means a crash.
  process.on('exit', () => storage.database.close())
}

function fail(error: unknown): void {
  console.error(error)
  const reason = `Errand could not start: ${messageOf(error)}`
  process.stderr.write(`${reason}\n`)
  if (options.attended && options.takeFocus) dialog.showErrorBox('Errand could not start', messageOf(error))
  try {
    writeFileSync(join(home, START_ERROR_FILE), reason)
  } finally {
    app.exit(1)
  }
}

mkdirSync(home, { recursive: true, mode: 0o700 })
app.setPath('userData', home)
setIdentity()
// Windows shows notifications only under the id of the installer's shortcut.
if (process.platform === 'win32') app.setAppUserModelId(app.isPackaged ? 'app.errand.browser' : process.execPath)
for (const [name, value] of Object.entries(CHROMIUM_SWITCHES)) app.commandLine.appendSwitch(name, value)
// Chromium's own chatter would grow start.log without end.
app.commandLine.appendSwitch('log-level', '3')
// Run from a clone, Electron would check each site as if it were the app's own page, and warn in the site's console.
process.env.ELECTRON_DISABLE_SECURITY_WARNINGS = 'true'
// An agent's tabs live in hidden windows, which come and go.
app.on('window-all-closed', () => {})
// Electron's own handler opens a box that blocks every Space until someone closes it.
process.on('uncaughtException', (error) => console.error(error))
// Electron has chosen Wayland before this code runs. The command and the desktop entry pass the switch themselves.
const isOnWayland = process.env.XDG_SESSION_TYPE === 'wayland' && !process.argv.includes(ON_X11)
if (isOnWayland) app.relaunch({ args: [...process.argv.slice(1), ON_X11] })
if (!isOnWayland && app.requestSingleInstanceLock()) start().catch(fail)
else app.exit()
