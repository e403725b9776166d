import { join } from 'node:path'
import { ipcMain } from 'electron'
import { commandSchemas, type CommandName, type WindowState } from '../../shared/bridge.ts'
import { messageOf } from '../../shared/text/strings.ts'
import { MainWindow } from '../browser/window/main-window.ts'
import { installMenu } from './menu.ts'
import type { Services } from './services.ts'
import { browsingPart } from './window/browsing.ts'
import { cachePart } from './window/cache.ts'
import { libraryPart } from './window/library.ts'
import { modelsPart } from './window/models.ts'
import type { Commands } from './window/part.ts'
import { resultsPart } from './window/results.ts'
import { routinesPart } from './window/routines.ts'
import { safetyPart } from './window/safety.ts'
import { shellPart } from './window/shell.ts'
import { tasksPart } from './window/tasks.ts'
import { upkeepPart } from './window/upkeep.ts'

const PARTS = [
  browsingPart,
  cachePart,
  libraryPart,
  modelsPart,
  resultsPart,
  routinesPart,
  safetyPart,
  shellPart,
  tasksPart,
  upkeepPart,
]
// An agent's actions change the state far faster than anyone could read it.
const UPDATE_INTERVAL_MS = 30

/** Opens the window, answers its commands and keeps it told. */
export function openWindow(services: Services, takeFocus: boolean): MainWindow {
  const main = new MainWindow(services.spaces, join(services.root, 'out'), takeFocus)
  const parts = PARTS.map((part) => part(services, main))
  const state = (): WindowState => Object.assign({}, ...parts.map((part) => part.state?.()))
  const commands: Commands = Object.assign({ getState: state }, ...parts.map((part) => part.commands))

  let update: NodeJS.Timeout | undefined
  const flush = (): void => {
    clearTimeout(update)
    update = undefined
    if (main.window.isDestroyed()) return
    main.arrange()
    main.send('state', state())
  }
  services.onChange(() => void (update ??= setTimeout(flush, UPDATE_INTERVAL_MS)))

  installMenu(services.spaces, main)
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
  return main
}
