import { Clock } from 'lucide-react'
import type { ReactNode } from 'react'
import type { TaskSummary } from '../../shared/tasks/task.ts'
import { Status } from '../ui/Status.tsx'

export function TaskStatus({ task: { status, queued, isInDoubt } }: { task: TaskSummary }): ReactNode {
  if (!queued) return <Status status={status} isInDoubt={isInDoubt} />
  return (
    <span className="status">
      <Clock />
      Waiting
    </span>
  )
}
