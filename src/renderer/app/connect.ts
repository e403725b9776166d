import { isActive } from '../../shared/tasks/task.ts'
import { runCommand } from '../commands/app-commands.ts'
import { reveal, useBrowsing } from '../state/browsing.ts'
import { showRun } from '../routines/running.ts'
import { attempt, send } from '../commands/send.ts'
import { askAbout } from '../state/draft.ts'
import { focusField } from '../state/focus.ts'
import { showTaskPanel } from '../state/layout.ts'
import { receiveTaskEvent, selectTask } from '../state/tasks.ts'
import { openScreen, receiveState, showPage, useWindow } from '../state/window.ts'
import { APP_COMMANDS } from '../../shared/browser/app-commands.ts'
import { receiveAim, useLive } from '../state/live.ts'
import { toast } from '../state/toast.ts'
import { keepKeyboardOnPage } from './keyboard-home.ts'
import { foldPanelWhileBrowsing } from './panel-folding.ts'

/** Feeds the stores from the main process, for as long as the window lives. */
export function connect(): void {
  const { errand } = window
  errand.on('state', receiveState)
  errand.on('taskEvent', receiveTaskEvent)
  errand.on('showTask', showRun)
  errand.on('showRoutine', ({ routineId }) => openScreen('routines', routineId))
  errand.on('showPage', showPage)
  errand.on('picture', (picture) => useLive.setState({ picture }))
  errand.on('aim', receiveAim)
  errand.on('reveal', reveal)
  errand.on('found', (found) => useBrowsing.setState({ found }))
  errand.on('pageFailure', (message) => toast(message, { isFailure: true }))
  errand.on('askAbout', askAbout)
  errand.on('focus', focusField)
  errand.on('appCommand', ({ label, isFromPage }) => {
    // Otherwise a dialog would give the focus back to whatever had it before the page.
    if (isFromPage) (document.activeElement as HTMLElement | null)?.blur()
    runCommand(APP_COMMANDS.find((command) => command.label === label)!)
  })

  keepKeyboardOnPage()
  foldPanelWhileBrowsing()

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
