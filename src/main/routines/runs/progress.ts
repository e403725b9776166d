import type { Task } from '../../../shared/tasks/task.ts'
import { settled } from '../replay/row-run.ts'
import { answerOf, hasRows } from '../replay/rows-answer.ts'
import type { RunStore } from './run-store.ts'

/** The answer of a run that Errand was killed in, with the table of its rows. Any other task has only the `reason`. */
export function answerAfterKill(store: RunStore, task: Task, reason: string): string {
  const rowRuns = store.find(task.id)?.rowRuns.map((rowRun) => settled(rowRun, task))
  return rowRuns?.length && hasRows(rowRuns) ? answerOf(rowRuns, reason) : reason
}
