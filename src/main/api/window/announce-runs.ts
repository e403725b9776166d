import { Notification } from 'electron'
import type { Task } from '../../../shared/tasks/task.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import type { MainWindow } from '../../browser/window/main-window.ts'
import type { Services } from '../services.ts'

/** Notifies the user of a changed result, and of a scheduled run that stopped. A pause has a notification of its own. */
export function announceRuns({ log, runStore }: Pick<Services, 'log' | 'runStore'>, main: MainWindow): void {
  // A notification that is garbage-collected loses its click handler.
  const shown = new Map<string, Notification>()
  const announce = ({ id, status, routine, result }: Task): void => {
    const [run] = routine?.id ? runStore.latest(routine.id, 1) : []
    if (run?.taskId !== id || main.window.isDestroyed() || (!run.isScheduled && main.window.isFocused())) return
    const news = run.hasChanged ? 'has a new result' : status === 'failed' && run.isScheduled && 'needs you'
    if (!news || !Notification.isSupported()) return
    // On Linux the body is markup, and these words come from a page.
    const body = clip(squash(result!.answer.replace(/[<>&\\|`]|---/g, ' ')), 200)
    const notification = new Notification({ title: `${routine!.name} ${news}`, body })
    shown.get(routine!.id!)?.close()
    shown.set(routine!.id!, notification)
    notification.on('click', () => {
      main.bringForward()
      main.send('showTask', { taskId: id })
    })
    notification.show()
  }
  log.on('event', (task, { type }) => type === 'ended' && announce(task))
}
