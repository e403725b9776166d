import { isActive } from '../../shared/tasks/task.ts'
import { commandNamed, runCommand } from '../state/app-commands.ts'
import { connectBrowsing } from '../state/browsing.ts'
import { showRun } from '../routines/running.ts'
import { attempt, send } from '../state/commands.ts'
import { focusField } from '../state/focus.ts'
import { showTaskPanel } from '../state/layout.ts'
import { receiveTaskEvent, selectTask } from '../state/tasks.ts'
import { receiveState, useWindow } from '../state/window.ts'

/** Feeds the stores from the main process, for as long as the window lives. */
export function connect(): void {
  const { errand } = window
  errand.on('state', receiveState)
  errand.on('taskEvent', receiveTaskEvent)
  errand.on('showTask', showRun)
  connectBrowsing()
  errand.on('focus', focusField)
  errand.on('appCommand', ({ label, isFromPage }) => {
    // Otherwise a dialog would give the focus back to whatever had it before the page.
    if (isFromPage) (document.activeElement as HTMLElement | null)?.blur()
    runCommand(commandNamed(label))
  })

  // A new pause is answered in the task panel.
  useWindow.subscribe(({ state }, { state: before }) => {
    if (state?.pauses.some(({ id }) => !before?.pauses.some((known) => known.id === id))) showTaskPanel()
  })

  // After a reload of the interface, the native view would still be where it was last put.
  send('placePage', null)

  attempt(async () => {
    const state = await errand.call('getState', undefined)
    receiveState(state)
    const underWay = state.tasks.find(({ status }) => isActive(status))
    if (underWay) selectTask(underWay.id)
  })
}
