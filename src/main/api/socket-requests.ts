import { app } from 'electron'
import type { AppStatus } from '../../shared/socket/protocol.ts'
import type { Services } from './services.ts'
import type { Handler } from './socket-server.ts'
import { actionAnswers, outsideSpaces } from './socket/actions.ts'
import type { SocketHandlers, Method } from './socket/answers.ts'
import { routineAnswers } from './socket/routines.ts'
import { taskAnswers } from './socket/tasks.ts'

function appAnswers(services: Services, showWindow: () => void): SocketHandlers<'status' | 'show' | 'quit'> {
  const { attended, practiceUrl, models, spaces } = services
  return {
    status() {
      const data: AppStatus = {
        pid: process.pid,
        version: app.getVersion(),
        electron: process.versions.electron,
        attended,
        model: models.state().name,
        practiceUrl,
        spaces: outsideSpaces(spaces).map(({ name }) => name),
      }
      return { status: 'done', text: `Errand is running (process ${process.pid}).`, data }
    },
    show() {
      if (!attended)
        return { status: 'failed', text: 'Errand is already running, with no window. Run "errand quit" first.' }
      showWindow()
      return { status: 'done', text: 'Errand is already running.' }
    },
    quit() {
      setImmediate(() => app.quit())
      return { status: 'done', text: 'Errand has quit.', data: { pid: process.pid } }
    },
  }
}

/** What each request on the socket does. No request can approve anything. */
export function socketHandler(services: Services, { showWindow }: { showWindow: () => void }): Handler {
  const answers: SocketHandlers<Method> = {
    ...actionAnswers(services),
    ...taskAnswers(services),
    ...routineAnswers(services),
    ...appAnswers(services, showWindow),
  }
  return async (request, signal, progress) => answers[request.method](request as never, signal, progress)
}
