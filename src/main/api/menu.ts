import { Menu, type MenuItemConstructorOptions } from 'electron'
import { userControls } from '../../shared/space.ts'
import type { MainWindow } from '../spaces/main-window.ts'
import type { Spaces } from '../spaces/spaces.ts'
import type { Commands } from './window/part.ts'

/** Menu shortcuts are the ones that work while a page has the focus. */
export function installMenu(commands: Commands, spaces: Spaces, main: MainWindow): void {
  const isMac = process.platform === 'darwin'
  const item = (label: string, accelerator: string, run: () => unknown): MenuItemConstructorOptions => ({
    label,
    accelerator,
    click: () => void run(),
  })
  const onPage = (label: string, accelerator: string, run: (tabId: string) => unknown): MenuItemConstructorOptions =>
    item(
      label,
      accelerator,
      () => userControls(spaces.active) && spaces.active.activeTab && run(spaces.active.activeTab.id),
    )
  const file = [
    item('New Task', 'CmdOrCtrl+E', () => main.focus('composer')),
    item('New Tab', 'CmdOrCtrl+T', () => commands.newTab({})),
    item('New Space', 'CmdOrCtrl+N', () => commands.newSpace(undefined)),
    item('Open Address', 'CmdOrCtrl+L', () => main.focus('address')),
    onPage('Close Tab', 'CmdOrCtrl+W', (tabId) => commands.closeTab({ tabId })),
  ]
  const page = [
    onPage('Back', isMac ? 'Cmd+[' : 'Alt+Left', () => commands.travel({ to: 'back' })),
    onPage('Forward', isMac ? 'Cmd+]' : 'Alt+Right', () => commands.travel({ to: 'forward' })),
    onPage('Reload', 'CmdOrCtrl+R', () => commands.travel({ to: 'reload' })),
  ]
  const template: MenuItemConstructorOptions[] = [
    ...(isMac ? [{ role: 'appMenu' as const }] : []),
    { label: 'File', submenu: isMac ? file : [...file, { role: 'quit' }] },
    { role: 'editMenu' },
    { label: 'Page', submenu: page },
  ]
  Menu.setApplicationMenu(Menu.buildFromTemplate(template))
}
