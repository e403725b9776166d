import { Clock } from 'lucide-react'
import type { ReactNode } from 'react'
import type { TaskSummary } from '../../shared/tasks/task.ts'
import { Status } from '../ui/Status.tsx'

export function TaskStatus({ task }: { task: TaskSummary }): ReactNode {
  if (!task.queued) return <Status status={task.status} task={task} />
  return (
    <span className="status">
      <Clock />
      Waiting
    </span>
  )
}
