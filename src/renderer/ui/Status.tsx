import { Ban, CircleCheck, CircleStop, CircleX, Hand, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import type { TaskStatus, TaskSummary } from '../../shared/tasks/task.ts'
import { Spinner } from './Spinner.tsx'

const STATUSES: Record<TaskStatus | 'in-doubt' | 'denied', { words: string; icon: ReactNode }> = {
  running: { words: 'Working', icon: <Spinner /> },
  needs_user: { words: 'Needs you', icon: <Hand /> },
  done: { words: 'Done', icon: <CircleCheck /> },
  failed: { words: 'Failed', icon: <CircleX /> },
  stopped: { words: 'Stopped', icon: <CircleStop /> },
  'in-doubt': { words: 'Done, with doubts', icon: <TriangleAlert /> },
  denied: { words: 'You denied it', icon: <Ban /> },
}

interface Props {
  status: TaskStatus
  /** What qualifies its ending. */
  task?: Pick<TaskSummary, 'isInDoubt' | 'wasDenied'>
}

export function Status({ status, task }: Props): ReactNode {
  const shown =
    status === 'done' && task?.isInDoubt ? 'in-doubt' : status === 'failed' && task?.wasDenied ? 'denied' : status
  const { words, icon } = STATUSES[shown]
  return (
    <span className={`status ${shown}`}>
      {icon}
      {words}
    </span>
  )
}
