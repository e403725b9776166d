import type { WindowState } from '../../shared/bridge.ts'
import type { SpaceState, TabState } from '../../shared/browser/space.ts'
import type { TaskStatus, TaskSummary } from '../../shared/tasks/task.ts'
import { go } from '../commands/navigation.ts'
import { selectTask } from '../state/tasks.ts'
import { useWindow } from '../state/window.ts'

function taskIn(spaceId: string, state: WindowState): TaskSummary | undefined {
  const own = state.spaces.find(({ id }) => id === spaceId)?.partOf ?? spaceId
  return state.tasks.find((task) => task.spaceId === own)
}

/** The user's own Space has no status, nor has an outside agent's between its actions. */
export function statusOf(space: SpaceState, state: WindowState): TaskStatus | undefined {
  if (state.pauses.some(({ spaceId }) => spaceId === space.id)) return 'needs_user'
  return space.busy || (space.partOf && space.owner === 'task') ? 'running' : taskIn(space.id, state)?.status
}

/** Shows the Space, and its task beside it. */
export function openSpace(spaceId: string): void {
  go('showSpace', { spaceId })
  const task = taskIn(spaceId, useWindow.getState().state!)
  if (task) selectTask(task.id)
}

export function titleOf({ title, url }: TabState): string {
  return title || url.replace(/^https?:\/\//, '') || 'Blank tab'
}
