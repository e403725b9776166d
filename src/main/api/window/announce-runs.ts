import { Notification } from 'electron'
import type { Task } from '../../../shared/tasks/task.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import type { MainWindow } from '../../browser/window/main-window.ts'
import type { Services } from '../services.ts'

type Dependencies = Pick<Services, 'log' | 'runStore' | 'routines' | 'watches'>

/** Notifies the user of a changed result, and of a scheduled run that stopped. A pause has a notification of its own. */
export function announceRuns({ log, runStore, routines, watches }: Dependencies, main: MainWindow): void {
  // A notification that is garbage-collected loses its click handler.
  const shown = new Map<string, Notification>()
  function notify(routineId: string, title: string, text: string, show: () => void): void {
    if (main.window.isDestroyed() || !Notification.isSupported()) return
    // On Linux the body is markup, and these words come from a page.
    const body = clip(squash(text.replace(/[<>&\\|`]|---/g, ' ')), 200)
    const notification = new Notification({ title, body })
    shown.get(routineId)?.close()
    shown.set(routineId, notification)
    notification.on('click', () => (main.bringForward(), show())).show()
  }

  function announce({ id, status, routine, result }: Task): void {
    const [run, before] = routine?.id ? runStore.latest(routine.id, 2) : []
    if (run?.taskId !== id || main.window.isDestroyed() || (!run.isScheduled && main.window.isFocused())) return
    // A watch has news of its own, and is checked too often to say each time that it still fails.
    if (routines.find(routine!.id)?.watch && (status === 'done' || before?.status === 'failed')) return
    const news = run.hasChanged ? 'has a new result' : status === 'failed' && run.isScheduled && 'needs you'
    if (news)
      notify(routine!.id!, `${routine!.name} ${news}`, result!.answer, () => main.send('showTask', { taskId: id }))
  }

  log.on('event', (task, { type }) => type === 'ended' && announce(task))
  watches.on('news', ({ id, name }, text) => notify(id, name, text, () => main.send('showRoutine', { routineId: id })))
}
