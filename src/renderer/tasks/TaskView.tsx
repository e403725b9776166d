import { Eye, Square } from 'lucide-react'
import type { ReactNode } from 'react'
import type { WindowState } from '../../shared/bridge.ts'
import { isActive, type Task } from '../../shared/task.ts'
import { awaitedDownload } from '../model/downloads.ts'
import { Result } from '../result/Result.tsx'
import { send } from '../state/commands.ts'
import { go } from '../state/navigation.ts'
import { Status } from '../ui/Status.tsx'
import { Limits } from './Limits.tsx'
import { Steps } from './Steps.tsx'
import { useFollowProgress } from './useFollowProgress.ts'

export function TaskView({ task, state }: { task: Task; state: WindowState }): ReactNode {
  const scroller = useFollowProgress(task)
  const { id: taskId, spaceId } = task
  const awaitsModel = task.usage.modelCalls === 0 && awaitedDownload(state.model) !== undefined
  return (
    <article className="task" aria-label="Selected task">
      <div className="task-bar row">
        <div className="row grow" role="status">
          <Status status={task.status} />
        </div>
        {state.spaces.some(({ id }) => id === spaceId) && (
          <button className="button small" onClick={() => go('showSpace', { spaceId })}>
            <Eye /> Watch
          </button>
        )}
        {isActive(task.status) && (
          <button className="button small" onClick={() => send('stopTask', { taskId })}>
            <Square className="stop-icon" /> Stop
          </button>
        )}
      </div>
      <div className="task-body stack" {...scroller}>
        <div className="stack">
          <p className="task-text" dir="auto">
            {task.text}
          </p>
          <Limits task={task} />
        </div>
        <Steps task={task} awaitsModel={awaitsModel} />
        {task.result && <Result task={task} result={task.result} />}
      </div>
    </article>
  )
}
