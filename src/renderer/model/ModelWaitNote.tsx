import { useEffect, useState, type ReactNode } from 'react'
import { describeWait } from '../../shared/tasks/model-wait.ts'
import type { Task } from '../../shared/tasks/task.ts'

/** Says why the model is taking long, and counts the seconds. */
export function ModelWaitNote({ wait }: { wait: NonNullable<Task['modelWait']> }): ReactNode {
  const [now, setNow] = useState(Date.now)
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000)
    return () => clearInterval(timer)
  }, [])
  return <span role="timer">{describeWait(wait, Math.max(0, now - wait.at))}</span>
}
