import { CircleCheck, CircleStop, CircleX, Hand, TriangleAlert } from 'lucide-react'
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

const IN_DOUBT = { words: 'Done, with doubts', icon: <TriangleAlert /> }

/** A task is not plainly done while one of its changes `isInDoubt`. */
export function Status({ status, isInDoubt }: { status: TaskStatus; isInDoubt?: boolean }): ReactNode {
  const isQualified = status === 'done' && isInDoubt
  const { words, icon } = isQualified ? IN_DOUBT : STATUSES[status]
  return (
    <span className={`status ${isQualified ? 'in-doubt' : status}`}>
      {icon}
      {words}
    </span>
  )
}
