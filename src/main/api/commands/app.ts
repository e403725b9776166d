import { app } from 'electron'
import type { AppStatus } from '../../../shared/socket/protocol.ts'
import { quitNow } from '../../browser/quitting.ts'
import type { MainWindow } from '../../browser/window/main-window.ts'
import { command, noFields } from '../command.ts'
import type { Services } from '../services.ts'
import { outsideSpaces } from './outside-agents.ts'

type Dependencies = Pick<Services, 'attended' | 'practiceUrl' | 'models' | 'spaces' | 'gate'>

export function appCommands(
  { attended, practiceUrl, models, spaces, gate }: Dependencies,
  main: MainWindow | undefined,
) {
  return {
    status: command('socket', noFields, (): AppStatus => ({
      pid: process.pid,
      version: app.getVersion(),
      electron: process.versions.electron,
      attended,
      model: models.state().name,
      practiceUrl,
      spaces: outsideSpaces(spaces).map(({ name }) => name),
    })),
    show: command('socket', noFields, () => {
      if (!attended) throw new Error('Errand is already running, with no window. Run "errand quit" first.')
      main?.bringForward()
    }),
    quit: command('socket', noFields, async () => {
      await Promise.all(outsideSpaces(spaces).map((space) => gate.guardOf(space).untilDelivered()))
      setImmediate(() => void quitNow())
      return { pid: process.pid }
    }),
  }
}
