import type { ReactNode } from 'react'
import type { RoutineRun } from '../../shared/routines/routine.ts'
import { useAppState } from '../state/window.ts'
import { Status } from '../ui/Status.tsx'

export function RunStatus({ run: { taskId, status } }: { run: RoutineRun }): ReactNode {
  const task = useAppState(({ tasks }) => tasks.find(({ id }) => id === taskId))
  return <Status status={status} task={task} />
}
