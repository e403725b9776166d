import { app, Menu, type Input, type MenuItemConstructorOptions } from 'electron'
import { APP_COMMANDS, keysOf, MENUS, type AppCommand } from '../../../shared/browser/app-commands.ts'
import { userControls } from '../../../shared/browser/space.ts'
import type { MainWindow } from '../../browser/window/main-window.ts'
import type { Spaces } from '../../browser/spaces/spaces.ts'

const isMac = process.platform === 'darwin'
const SEPARATOR: MenuItemConstructorOptions = { type: 'separator' }
const EDITING = (['undo', 'redo', 'cut', 'copy', 'paste', 'selectAll'] as const).map((role) => ({ role }))
const MAC_APP = (['about', 'services', 'hide', 'hideOthers', 'unhide'] as const).map((role) => ({ role }))

function isPressed(accelerator: string, { key, control, meta, alt, shift }: Input): boolean {
  const pressed = [control && 'Ctrl', meta && 'Cmd', alt && 'Alt', shift && 'Shift', key.replace('Arrow', '')]
  const spell = (keys: string): string => keys.toLowerCase().split('+').toSorted().join()
  return spell(pressed.filter(Boolean).join('+')) === spell(accelerator)
}

/** Menu shortcuts are the ones that work while a page has the focus. The window's interface carries each out. */
export function installMenu(spaces: Spaces, main: MainWindow): void {
  function run(command: AppCommand): void {
    const leavesFocus =
      'call' in command || ('gesture' in command && ['bookmarksBar', 'sidebar', 'panel'].includes(command.gesture))
    const isFromPage = spaces.active.activeTab?.view?.contents.isFocused() ?? false
    if (!leavesFocus) main.stage.focusInterface()
    main.send('appCommand', { label: command.label, isFromPage })
  }

  // A menu item has one accelerator, so each further one gets a hidden item.
  function itemsOf(command: AppCommand): MenuItemConstructorOptions[] {
    const [first, ...others] = keysOf(command, isMac)
    const item = { label: command.label, click: () => run(command) }
    return [
      { ...item, accelerator: first, visible: !command.unlisted },
      ...others.map((accelerator) => ({ ...item, accelerator, visible: false })),
    ]
  }

  const quit = { label: 'Quit Errand', accelerator: 'CmdOrCtrl+Q', click: () => app.quit() }
  const menus = Object.entries(MENUS).map(([label, own]): MenuItemConstructorOptions => {
    const groups: MenuItemConstructorOptions[][] = own.map((group) => group.flatMap(itemsOf))
    if (label === 'Edit') groups.unshift(EDITING)
    if (label === 'File' && !isMac) groups.push([quit])
    return { label, submenu: groups.flatMap((group) => [SEPARATOR, ...group]).slice(1) }
  })
  Menu.setApplicationMenu(
    Menu.buildFromTemplate(
      isMac ? [{ role: 'appMenu', submenu: [...MAC_APP, quit] }, ...menus, { role: 'windowMenu' }] : menus,
    ),
  )

  // The menu hears only the keys that a page has let pass.
  const reserved = APP_COMMANDS.filter((command) => command.reserved)
  app.on('web-contents-created', (_, contents) =>
    contents.on('before-input-event', (event, input) => {
      const view = spaces.active.activeTab?.view
      if (input.type !== 'keyDown' || !userControls(spaces.active) || view?.contents !== contents) return
      if (isPressed('Escape', input) && contents.isLoadingMainFrame()) view.travel('stop')
      const command = reserved.find((each) => keysOf(each, isMac).some((keys) => isPressed(keys, input)))
      if (!command) return
      event.preventDefault()
      run(command)
    }),
  )
}
