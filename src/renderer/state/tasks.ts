import { create } from 'zustand'
import type { Notices } from '../../shared/bridge.ts'
import { reduceTask, type Task } from '../../shared/tasks/task.ts'
import { attempt } from '../commands/send.ts'
import { continueTask, useDraft } from './draft.ts'
import { showTaskPanel } from './layout.ts'
import { showPage, useWindow } from './window.ts'

interface TaskStore {
  /** Independent of the active Space: the user follows a task's steps while browsing elsewhere. */
  selectedId?: string
  /** The selected task, once it has been fetched. The others' events cost nothing. */
  task?: Task
  /** The step that the timeline should open. A new object asks again. */
  revealed?: { step: number }
}

export const useTasks = create<TaskStore>(() => ({}))

function select(selectedId: string | undefined, task?: Task): void {
  continueTask(false)
  useTasks.setState({ selectedId, task, revealed: undefined })
}

export function selectTask(taskId: string): void {
  if (useTasks.getState().selectedId === taskId) return
  select(taskId)
  attempt(async () => {
    const task = await window.errand.call('getTask', { taskId })
    if (useTasks.getState().selectedId === taskId) useTasks.setState({ task })
  })
}

export function showTaskList(): void {
  select(undefined)
}

export function revealStep(step: number): void {
  if (useWindow.getState().screen?.name === 'result') showPage()
  showTaskPanel()
  useTasks.setState({ revealed: { step } })
}

export function receiveTaskEvent({ taskId, event }: Notices['taskEvent']): void {
  const { task } = useTasks.getState()
  // Replies and notices arrive in order, so a later `getTask` reply already holds any event skipped here.
  if (task?.id === taskId) return useTasks.setState({ task: reduceTask(taskId, task, event) })
  // A saved routine may start by the clock. And no task may change where the words being typed will go.
  const takesPanel = event.type === 'created' && !event.routine?.id && !useDraft.getState().continues
  if (takesPanel) select(taskId, reduceTask(taskId, undefined, event))
}
