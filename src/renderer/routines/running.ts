import type { Definition } from '../../shared/routines/routine.ts'
import { showTaskPanel } from '../state/layout.ts'
import { selectTask } from '../state/tasks.ts'

export function showRun({ taskId }: { taskId: string }): void {
  showTaskPanel()
  selectTask(taskId)
}

export async function tryRoutine(definition: Definition): Promise<void> {
  showRun(
    await window.errand.call('tryRoutine', { definition: { ...definition, name: definition.name || 'new steps' } }),
  )
}

export async function runRoutine(routineId: string, values?: Record<string, string>): Promise<string> {
  const started = await window.errand.call('runRoutine', { routineId, values })
  showRun(started)
  return started.taskId
}
