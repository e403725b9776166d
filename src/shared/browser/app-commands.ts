import type { CommandInput, WindowCommand } from '../commands.ts'

export type ScreenName = 'settings' | 'history' | 'bookmarks' | 'downloads' | 'overview' | 'routines' | 'result'

/** What the window's own interface does. */
export type Gesture =
  | 'address'
  | 'composer'
  | 'palette'
  | 'bookmark'
  | 'clearData'
  | 'bookmarksBar'
  | 'sidebar'
  | 'panel'
  | 'watch'
  | 'inspector'
  | 'record'

type Effect =
  | { [Name in WindowCommand]: { call: Name; input: CommandInput<Name> } }[WindowCommand]
  | { screen: ScreenName; section?: string }
  | { gesture: Gesture }

/** The toolbar's menu, by group. */
export const TOOLBAR_MENU = [
  ['newTask', 'newTab', 'newSpace', 'newSignedOutSpace'],
  ['bookmarks', 'history', 'downloads', 'routines', 'record'],
  ['find', 'watch', 'zoomIn', 'zoomOut', 'print', 'inspector'],
  ['palette', 'clearData', 'settings'],
] as const

type CommandId = (typeof TOOLBAR_MENU)[number][number] | 'import'

interface Traits {
  /** Code refers to a command by this, so that its label can be reworded. */
  id?: CommandId
  /** Electron accelerators, where `Mod` is Cmd on macOS and Ctrl elsewhere. The first is the one that is shown. */
  keys?: string[]
  /** On macOS these replace `keys`. */
  macKeys?: string[]
  /** A page cannot take its keys, and they work while a page hangs. */
  reserved?: boolean
  /** It is of no use without a page. */
  needsPage?: boolean
  /** Only its keys offer it. */
  unlisted?: boolean
  /** Other words that find it in the palette. */
  words?: string
}

export type AppCommand = { label: string } & Effect & Traits

function call<Name extends WindowCommand>(
  name: Name,
  ...[input]: undefined extends CommandInput<Name> ? [CommandInput<Name>?] : [CommandInput<Name>]
): Effect {
  return { call: name, input } as Effect
}

function command(label: string, effect: Effect, traits: Traits = {}): AppCommand {
  return { label, ...effect, ...traits }
}

function onPage(label: string, effect: Effect, traits: Traits = {}): AppCommand {
  return command(label, effect, { ...traits, needsPage: true })
}

const NUMBERED_TABS = [1, 2, 3, 4, 5, 6, 7, 8].map((number) =>
  command(`Tab ${number}`, call('showTabAt', { index: number - 1 }), { keys: [`Mod+${number}`], unlisted: true }),
)

/** Every command, by menu and group. The application menu, the toolbar's menu and the palette are made from this. */
// prettier-ignore
export const MENUS = {
  File: [
    [
      command('New task', { gesture: 'composer' }, { id: 'newTask', keys: ['Mod+E'], words: 'errand agent ask' }),
      command('New tab', call('newTab', {}), { id: 'newTab', keys: ['Mod+T'], reserved: true }),
      command('New Space', call('newSpace'), { id: 'newSpace', keys: ['Mod+N'], reserved: true }),
      command('New signed-out Space', call('newSpace', { signedOut: true }), { id: 'newSignedOutSpace', keys: ['Mod+Shift+N'], reserved: true, words: 'private incognito' }),
      command('Open address', { gesture: 'address' }, { keys: ['Mod+L', 'Alt+D'], macKeys: ['Mod+L'], reserved: true, words: 'url search' }),
    ],
    [
      command('Close tab', call('closeTab', {}), { keys: ['Mod+W', 'Mod+F4'], reserved: true }),
      command('Close Space', call('closeSpace', {})),
      command('Reopen what was closed', call('reopenClosed'), { keys: ['Mod+Shift+T'], reserved: true, words: 'tab undo restore' }),
    ],
    [
      onPage('Save as PDF', call('savePdf'), { keys: ['Mod+S'] }),
      onPage('Print', call('print'), { id: 'print', keys: ['Mod+P'] }),
    ],
    [command('Settings', { screen: 'settings' }, { id: 'settings', keys: ['Mod+,'], words: 'preferences search engine' })],
  ],
  Edit: [
    [
      onPage('Find in page', call('reveal', { part: 'find' }), { id: 'find', keys: ['Mod+F'] }),
      onPage('Find next', call('findNext', { by: 1 }), { keys: ['Mod+G', 'F3'] }),
      onPage('Find previous', call('findNext', { by: -1 }), { keys: ['Mod+Shift+G', 'Shift+F3'] }),
    ],
    [onPage('Copy address', call('copyAddress', {}), { keys: ['Mod+Shift+C'], words: 'url link' })],
  ],
  View: [
    [
      command('Command palette', { gesture: 'palette' }, { id: 'palette', keys: ['Mod+K', 'Mod+Shift+P'] }),
      command('Show or hide the sidebar', { gesture: 'sidebar' }, { keys: ['Mod+B'] }),
      command('Show or hide the task panel', { gesture: 'panel' }, { keys: ['Mod+Shift+E'] }),
      command('Show or hide the bookmarks bar', { gesture: 'bookmarksBar' }, { keys: ['Mod+Shift+B'] }),
      command('Move the focus to or from the page', call('switchFocus'), { keys: ['F6'], reserved: true }),
    ],
    [
      onPage('Reload', call('travel', { to: 'reload' }), { keys: ['Mod+R', 'F5'], words: 'refresh' }),
      onPage('Reload without the cache', call('travel', { to: 'hardReload' }), { keys: ['Mod+Shift+R', 'Mod+F5'] }),
    ],
    [
      onPage('Zoom in', call('zoom', { to: 'in' }), { id: 'zoomIn', keys: ['Mod+Plus', 'Mod+=', 'Mod+numadd'] }),
      onPage('Zoom out', call('zoom', { to: 'out' }), { id: 'zoomOut', keys: ['Mod+-', 'Mod+numsub'] }),
      onPage('Actual size', call('zoom', { to: 'reset' }), { keys: ['Mod+0', 'Mod+num0'], words: 'zoom reset' }),
      command('Full screen', call('toggleFullScreen'), { keys: ['F11'], macKeys: ['Ctrl+Mod+F'], reserved: true }),
    ],
    [
      command('Light theme', call('chooseTheme', { theme: 'light' })),
      command('Dark theme', call('chooseTheme', { theme: 'dark' })),
      command('System theme', call('chooseTheme', { theme: 'system' })),
    ],
    [
      onPage('Show what an agent reads', { gesture: 'inspector' }, { id: 'inspector', words: 'snapshot inspector' }),
      onPage('Developer tools', call('toggleDevTools'), { keys: ['Mod+Shift+I', 'F12'], macKeys: ['Alt+Mod+I', 'F12'], words: 'devtools inspect' }),
    ],
  ],
  Go: [
    [
      onPage('Back', call('travel', { to: 'back' }), { keys: ['Alt+Left'], macKeys: ['Mod+[', 'Mod+Left'] }),
      onPage('Forward', call('travel', { to: 'forward' }), { keys: ['Alt+Right'], macKeys: ['Mod+]', 'Mod+Right'] }),
    ],
    [
      command('Next tab', call('cycleTab', { by: 1 }), { keys: ['Ctrl+Tab', 'Ctrl+PageDown'], macKeys: ['Ctrl+Tab', 'Alt+Mod+Right', 'Mod+Shift+]'], reserved: true }),
      command('Previous tab', call('cycleTab', { by: -1 }), { keys: ['Ctrl+Shift+Tab', 'Ctrl+PageUp'], macKeys: ['Ctrl+Shift+Tab', 'Alt+Mod+Left', 'Mod+Shift+['], reserved: true }),
      ...NUMBERED_TABS,
      command('Last tab', call('showTabAt', { index: -1 }), { keys: ['Mod+9'], unlisted: true }),
      onPage('Duplicate tab', call('duplicateTab', {})),
      onPage('Pin or unpin tab', call('togglePinned', {})),
      onPage('Mute or unmute tab', call('toggleMuted', {}), { words: 'sound audio' }),
    ],
    [
      command('Next Space', call('cycleSpace', { by: 1 }), { keys: ['Alt+PageDown'], macKeys: ['Alt+Mod+Down'] }),
      command('Previous Space', call('cycleSpace', { by: -1 }), { keys: ['Alt+PageUp'], macKeys: ['Alt+Mod+Up'] }),
      command('Overview', { screen: 'overview' }, { keys: ['Mod+Shift+A'], words: 'all spaces' }),
      command('Edit Space', call('reveal', { part: 'spaceEditor' }), { words: 'rename colour color' }),
    ],
  ],
  Library: [
    [
      onPage('Bookmark this page', { gesture: 'bookmark' }, { keys: ['Mod+D'], words: 'star favourite' }),
      command('Bookmarks', { screen: 'bookmarks' }, { id: 'bookmarks', keys: ['Mod+Shift+O'], macKeys: ['Alt+Mod+B'] }),
      command('History', { screen: 'history' }, { id: 'history', keys: ['Mod+H'], macKeys: ['Mod+Y'] }),
      command('Downloads', { screen: 'downloads' }, { id: 'downloads', keys: ['Mod+J'], macKeys: ['Mod+Shift+J'] }),
      command('Routines', { screen: 'routines' }, { id: 'routines', words: 'schedule' }),
      onPage('Watch this', { gesture: 'watch' }, { id: 'watch', words: 'price alert monitor track changes' }),
      command('Record a routine', { gesture: 'record' }, { id: 'record', words: 'teach show macro' }),
      command('Saved logins', { screen: 'settings', section: 'logins' }, { words: 'passwords' }),
    ],
    [
      command('Import and export', { screen: 'settings', section: 'import' }, { id: 'import', words: 'bookmarks passwords chrome firefox safari' }),
      command('Clear browsing data', { gesture: 'clearData' }, { id: 'clearData', keys: ['Mod+Shift+Delete'], macKeys: ['Mod+Shift+Backspace'], words: 'delete cookies cache history' }),
    ],
  ],
} satisfies Record<string, AppCommand[][]>

export const APP_COMMANDS: AppCommand[] = Object.values(MENUS).flat(2)

export function commandWithId(id: CommandId): AppCommand {
  return APP_COMMANDS.find((each) => each.id === id)!
}

export function keysOf({ keys = [], macKeys = keys }: AppCommand, isMac: boolean): string[] {
  return (isMac ? macKeys : keys).map((each) => each.replace('Mod', isMac ? 'Cmd' : 'Ctrl'))
}
