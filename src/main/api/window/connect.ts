import { ipcMain } from 'electron'
import { messageOf } from '../../../shared/text/strings.ts'
import { isQuitting } from '../../browser/quitting.ts'
import { offerPageMenu, type MenuActions } from '../../browser/window/page-menu.ts'
import { commandsOpenTo } from '../command.ts'
import type { Services } from '../services.ts'
import type { CommandTable } from '../table.ts'
import { announceRuns } from './announce-runs.ts'
import { handleClosing } from './closing.ts'
import { installMenu } from './menu.ts'
import type { WindowServices } from './services.ts'

// An agent's actions change the state far faster than anyone could read it.
const UPDATE_INTERVAL_MS = 30

/** The window's transport: it answers the window's commands, and sends it the state and the tasks' events. */
export function connectWindow(
  { root, spaces, library, pauses, log, scheduler, runStore, routines, watches, changed, onChange }: Services,
  { main, state }: WindowServices,
  table: CommandTable,
): void {
  let update: NodeJS.Timeout | undefined
  const flush = (): void => {
    clearTimeout(update)
    update = undefined
    // Arranging would wake the tab that a quit has just unloaded.
    if (main.window.isDestroyed() || isQuitting()) return
    main.arrange()
    main.send('state', state())
  }
  onChange(() => void (update ??= setTimeout(flush, UPDATE_INTERVAL_MS)))
  spaces.on('changed', changed)
  pauses.on('changed', changed).on('raised', ({ title }) => main.askForAttention(title))
  log.on('event', (task, event) => {
    main.send('taskEvent', { taskId: task.id, event })
    changed()
  })

  const commands = commandsOpenTo('window', table)
  ipcMain.handle('errand:call', async ({ senderFrame }, name: unknown, input: unknown) => {
    const command = commands.get(name)
    if (senderFrame !== main.window.webContents.mainFrame || !command) throw new Error('Not allowed.')
    const parsed = command.input.safeParse(input)
    if (!parsed.success) return { error: parsed.error.issues[0]!.message }
    try {
      return { value: await command.run(parsed.data) }
    } catch (error) {
      return { error: messageOf(error) }
    } finally {
      if (update) flush()
    }
  })

  const menuActions: MenuActions = {
    search: (words) => table.newTab.run({ address: library.searchUrl(words) }),
    ask({ id: tabId }, selection) {
      main.stage.focusInterface()
      main.send('askAbout', { tabId, selection })
    },
    openSignedOut(address) {
      table.newSpace.run({ signedOut: true })
      table.openAddress.run({ address })
    },
    attempt: (work) => void work.catch((error: unknown) => main.send('pageFailure', messageOf(error))),
  }
  spaces.on('woke', (tab, view) => offerPageMenu(main.window, tab, view, menuActions))
  installMenu(spaces, main)
  announceRuns({ log, runStore, routines, watches }, main)
  handleClosing({ root, spaces, scheduler }, main)
}
