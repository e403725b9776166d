import { CircleCheck, CircleStop, CircleX, Hand } from 'lucide-react'
import type { ReactNode } from 'react'
import type { TaskStatus } from '../../shared/tasks/task.ts'
import { Spinner } from './Spinner.tsx'

const STATUSES: Record<TaskStatus, { words: string; icon: ReactNode }> = {
  running: { words: 'Working', icon: <Spinner /> },
  needs_user: { words: 'Needs you', icon: <Hand /> },
  done: { words: 'Done', icon: <CircleCheck /> },
  failed: { words: 'Failed', icon: <CircleX /> },
  stopped: { words: 'Stopped', icon: <CircleStop /> },
}

export function Status({ status }: { status: TaskStatus }): ReactNode {
  const { words, icon } = STATUSES[status]
  return (
    <span className={`status ${status}`}>
      {icon}
      {words}
    </span>
  )
}
