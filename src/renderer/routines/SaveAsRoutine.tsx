import { Repeat } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { hasBrowsed } from '../../shared/tasks/asked.ts'
import type { Task } from '../../shared/tasks/task.ts'
import { useSubmission } from '../commands/useSubmission.ts'
import { openScreen, useAppState } from '../state/window.ts'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'

export function SaveAsRoutine({ task }: { task: Task }): ReactNode {
  const [savedId, setSavedId] = useState<string>()
  const { error, submit } = useSubmission()
  const routineId = useAppState(
    ({ routines }) => routines.find(({ id }) => id === task.routine?.id || id === savedId)?.id,
  )
  if (!routineId && (task.status !== 'done' || !hasBrowsed(task) || task.parts)) return null

  async function open(): Promise<void> {
    const id = routineId ?? (await window.errand.call('saveTaskAsRoutine', { taskId: task.id })).id
    setSavedId(id)
    openScreen('routines', id)
  }

  return (
    <>
      <button
        className="button small"
        title={routineId ? undefined : 'Do this again whenever you like, with no model'}
        onClick={() => submit(open)}
      >
        <Repeat /> {routineId ? 'Open routine' : 'Save as routine'}
      </button>
      <ErrorMessage message={error} />
    </>
  )
}
