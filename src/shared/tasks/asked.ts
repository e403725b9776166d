// Tells a question about tabs or files from a task that browses.
import type { Step, Task } from './task.ts'

/** Whether the step read a file or one of the user's tabs, which takes no Space. */
export function readsSource({ action }: Pick<Step, 'action'>): boolean {
  return action === 'read_file' || action === 'read_tab'
}

/** Whether the task has opened a page of its own, and is no mere question. */
export function hasBrowsed({ steps }: Pick<Task, 'steps'>): boolean {
  return steps.some((step) => step.page && !readsSource(step))
}

/**
 * Whether a task starts from the content of its tabs and files. `said` is its latest follow-up.
 * A file that goes with an address or an upload may be there only to be sent, so it is not read unasked.
 */
export function isQuestion(
  task: Pick<Task, 'text' | 'about' | 'attachments' | 'tabId' | 'routine' | 'steps'>,
  said = '',
): boolean {
  if (task.tabId || task.routine || hasBrowsed(task)) return false
  const isForASite = /https?:\/\/|\bupload\b/i.test(`${task.text} ${said}`)
  return Boolean(task.about?.length || (task.attachments?.length && !isForASite))
}
