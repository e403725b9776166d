// Closing the window quits, unless a schedule is on. Then Errand stays behind as a tray or Dock icon.
import { join } from 'node:path'
import { app, Menu, nativeImage, Notification, Tray } from 'electron'
import { unloadAsking } from '../../browser/questions/leaving.ts'
import { askBeforeQuitting, isQuitting, quitNow } from '../../browser/quitting.ts'
import type { MainWindow } from '../../browser/window/main-window.ts'
import type { Services } from '../services.ts'

const STILL_RUNNING = 'Errand is still running, for your schedules'
const ICON_SIZE = 32

function showTray(root: string, main: MainWindow): void {
  const icon = nativeImage.createFromPath(join(root, 'resources', 'icon.png')).resize({ width: ICON_SIZE })
  const tray = new Tray(icon)
  const open = (): void => main.bringForward()
  tray.setToolTip(STILL_RUNNING)
  tray.setContextMenu(
    Menu.buildFromTemplate([
      { label: 'Open Errand', click: open },
      { label: 'Quit Errand', click: () => app.quit() },
    ]),
  )
  tray.on('click', open)
  main.window.once('show', () => tray.destroy())
}

export function handleClosing(
  { root, spaces, scheduler }: Pick<Services, 'root' | 'spaces' | 'scheduler'>,
  main: MainWindow,
): void {
  const unloadPages = (): Promise<boolean> => unloadAsking(spaces, spaces.tabs, () => main.bringForward())

  /** A call or a song must end with the window, so the user's pages go as they would at a quit. */
  async function stayBehind(): Promise<void> {
    if (!(await unloadPages()) || main.stage.isClosed) return
    main.putAway()
    for (const tab of spaces.tabs) if (tab.isUsers) tab.discard()
    if (process.platform !== 'darwin') showTray(root, main)
    // Some desktops have no tray, and would give no sign of it.
    if (Notification.isSupported())
      new Notification({ title: STILL_RUNNING, body: 'To stop them, open Errand and quit it.', silent: true }).show()
  }

  askBeforeQuitting(async () => {
    const mayStop = await main.mayStopDownloads({ cause: 'quit', names: spaces.downloads.runningNames() })
    return mayStop && unloadPages()
  })
  main.window.on('closed', () => void quitNow())
  main.window.on('close', (event) => {
    if (isQuitting()) return
    event.preventDefault()
    if (scheduler.hasSchedules) stayBehind().catch(console.error)
    else app.quit()
  })
}
