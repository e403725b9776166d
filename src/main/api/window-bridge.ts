import { ipcMain } from 'electron'
import { commandSchemas, type CommandName, type WindowState } from '../../shared/bridge.ts'
import { messageOf } from '../../shared/text.ts'
import { MainWindow } from '../spaces/main-window.ts'
import { installMenu } from './menu.ts'
import type { Services } from './services.ts'
import { windowCommands } from './window-commands.ts'

export interface WindowOptions {
  built: string
  takeFocus: boolean
  /** The parts of the window's state that never change. */
  facts: Pick<WindowState, 'practice' | 'outsideAgents' | 'localPagesOnly'>
}

const MOST_LISTED_TASKS = 100
// An agent's actions change the state far faster than anyone could read it.
const UPDATE_INTERVAL_MS = 30

/** Opens the window, answers its commands and keeps it told. `changed` is for state that has no event here. */
export function openWindow(
  services: Services,
  { built, takeFocus, facts }: WindowOptions,
): { main: MainWindow; changed: () => void } {
  const { spaces, pauses, permissions, logins, log, models, settings } = services
  const main = new MainWindow(spaces, built, takeFocus)
  const state = (): WindowState => ({
    spaces: spaces.all.map((space) => space.state),
    activeSpaceId: spaces.active.id,
    pauses: pauses.all,
    tasks: log.latest(MOST_LISTED_TASKS),
    permissions: permissions.all,
    logins: logins.all(),
    model: models.state(),
    welcomed: settings.get('welcomed') ?? false,
    ...facts,
  })

  let update: NodeJS.Timeout | undefined
  const flush = (): void => {
    clearTimeout(update)
    update = undefined
    if (main.window.isDestroyed()) return
    main.arrange()
    main.send('state', state())
  }
  const changed = (): void => void (update ??= setTimeout(flush, UPDATE_INTERVAL_MS))
  spaces.on('changed', changed)
  pauses.on('changed', changed).on('raised', ({ title }) => main.askForAttention(title))
  log.on('event', (task, event) => {
    main.send('taskEvent', { taskId: task.id, event })
    changed()
  })

  const commands = windowCommands(services, main, state, changed)
  installMenu(commands, spaces, main)
  ipcMain.handle('errand:call', async ({ senderFrame }, name: CommandName, input: unknown) => {
    if (senderFrame !== main.window.webContents.mainFrame || !Object.hasOwn(commandSchemas, name))
      throw new Error('Not allowed.')
    const parsed = commandSchemas[name].safeParse(input)
    if (!parsed.success) return { error: parsed.error.issues[0]!.message }
    try {
      return { value: await commands[name](parsed.data as never) }
    } catch (error) {
      return { error: messageOf(error) }
    } finally {
      if (update) flush()
    }
  })
  return { main, changed }
}
