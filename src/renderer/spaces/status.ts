import type { WindowState } from '../../shared/bridge.ts'
import type { SpaceState } from '../../shared/space.ts'
import type { TaskStatus, TaskSummary } from '../../shared/task.ts'

export function taskIn(space: SpaceState, state: WindowState): TaskSummary | undefined {
  return state.tasks.find(({ spaceId }) => spaceId === space.id)
}

/** Nothing for the user's own Space, or for an outside agent's between its actions. */
export function statusOf(space: SpaceState, state: WindowState): TaskStatus | undefined {
  if (state.pauses.some(({ spaceId }) => spaceId === space.id)) return 'needs_user'
  return space.busy ? 'running' : taskIn(space, state)?.status
}
