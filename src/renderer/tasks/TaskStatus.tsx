import { Clock, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import type { TaskSummary } from '../../shared/tasks/task.ts'
import { Status } from '../ui/Status.tsx'

/** `doubt` is what keeps a finished task from being plainly done. */
export function TaskStatus({ task: { status, queued }, doubt }: { task: TaskSummary; doubt?: string }): ReactNode {
  if (status === 'done' && doubt) {
    return (
      <span className="status needs_user">
        <TriangleAlert />
        Done, with {doubt}
      </span>
    )
  }
  if (!queued) return <Status status={status} />
  return (
    <span className="status">
      <Clock />
      Waiting
    </span>
  )
}
