import { create } from 'zustand'
import type { Notices } from '../../shared/bridge.ts'
import { reduceTask, type Task } from '../../shared/task.ts'
import { attempt } from './commands.ts'

interface TaskStore {
  loaded: Record<string, Task>
  /** Independent of the active Space: the user follows a task's steps while browsing elsewhere. */
  selectedId?: string
}

export const useTasks = create<TaskStore>(() => ({ loaded: {} }))

function keep(task: Task): void {
  useTasks.setState(({ loaded }) => ({ loaded: { ...loaded, [task.id]: task } }))
}

export function selectTask(taskId: string): void {
  useTasks.setState({ selectedId: taskId })
  if (useTasks.getState().loaded[taskId]) return
  attempt(async () => keep(await window.errand.call('getTask', { taskId })))
}

export function showTaskList(): void {
  useTasks.setState({ selectedId: undefined })
}

export function receiveTaskEvent({ taskId, event }: Notices['taskEvent']): void {
  const task = useTasks.getState().loaded[taskId]
  // Replies and notices arrive in order, so a later `getTask` reply already holds any event skipped here.
  if (!task && event.type !== 'created') return
  keep(reduceTask(taskId, task, event))
  if (event.type === 'created') selectTask(taskId)
}
