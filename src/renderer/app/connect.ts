import { isActive } from '../../shared/task.ts'
import { attempt, send } from '../state/commands.ts'
import { focusField } from '../state/focus.ts'
import { receiveAim, receivePicture } from '../state/live.ts'
import { receiveTaskEvent, selectTask } from '../state/tasks.ts'
import { receiveState } from '../state/window.ts'

/** Feeds the stores from the main process, for as long as the window lives. */
export function connect(): void {
  const { errand } = window
  errand.on('state', receiveState)
  errand.on('taskEvent', receiveTaskEvent)
  errand.on('picture', receivePicture)
  errand.on('aim', receiveAim)
  errand.on('focus', focusField)

  // After a reload of the interface, the native view would still be where it was last put.
  send('placePage', null)

  attempt(async () => {
    const state = await errand.call('getState', undefined)
    receiveState(state)
    const underWay = state.tasks.find(({ status }) => isActive(status))
    if (underWay) selectTask(underWay.id)
  })
}
