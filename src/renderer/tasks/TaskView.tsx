import { Eye, MessageCircleQuestion, Paperclip, Square, TextQuote } from 'lucide-react'
import type { ReactNode } from 'react'
import { nameOf } from '../../shared/tasks/files.ts'
import { hasEnded } from '../../shared/tasks/part.ts'
import { doubtAbout, wasDenied } from '../../shared/tasks/recap.ts'
import { isActive, type Task } from '../../shared/tasks/task.ts'
import { send } from '../commands/send.ts'
import { go } from '../commands/navigation.ts'
import { useAppState } from '../state/window.ts'
import { onDemand } from '../ui/onDemand.tsx'
import { Limits } from './Limits.tsx'
import { TaskStatus } from './TaskStatus.tsx'
import { Parts } from './timeline/Parts.tsx'
import { Timeline } from './timeline/Timeline.tsx'
import { useFollowProgress } from './timeline/useFollowProgress.ts'

const Result = onDemand(async () => (await import('../result/Result.tsx')).Result)

export function TaskView({ task }: { task: Task }): ReactNode {
  const scroller = useFollowProgress(task)
  const { id: taskId, routine, attachments = [], about = [] } = task
  // While parts run, the task's own Space has nothing to watch.
  const spaceId = task.parts?.find((part) => !hasEnded(part))?.spaceId ?? task.spaceId
  const hasSpace = useAppState(({ spaces }) => spaces.some(({ id }) => id === spaceId))
  return (
    <article className="task" aria-label="Selected task">
      <div className="task-bar row">
        <div className="row" role="status">
          <TaskStatus task={{ ...task, isInDoubt: doubtAbout(task) !== undefined, wasDenied: wasDenied(task) }} />
        </div>
        <span className="grow" />
        {hasSpace && (
          <button className="button small" onClick={() => go('showSpace', { spaceId })}>
            <Eye /> {isActive(task.status) ? 'Watch' : 'Show page'}
          </button>
        )}
        {isActive(task.status) && (
          <button className="button small" onClick={() => send('stopTask', { taskId })}>
            <Square className="stop-icon" /> Stop
          </button>
        )}
      </div>
      <div className="task-body" tabIndex={0} {...scroller}>
        <div className="stack">
          <div className="stack">
            {routine && (
              <div className="row">
                <span className="badge">Routine</span>
                {routine.id && routine.name !== task.text && <h3 dir="auto">{routine.name}</h3>}
              </div>
            )}
            <p className="task-text" dir="auto">
              {task.text}
            </p>
            {attachments.length + about.length > 0 && (
              <ul className="chips with-icons" aria-label="Attached">
                {about.map(({ tabId, url, title, selection }) => (
                  <li key={tabId} title={url}>
                    {selection ? <TextQuote /> : <MessageCircleQuestion />}{' '}
                    <span className="clip">{selection ? `“${selection.slice(0, 200)}”` : title || url}</span>
                  </li>
                ))}
                {attachments.map(({ path }) => (
                  <li key={path} title={path}>
                    <Paperclip /> <span className="clip">{nameOf(path)}</span>
                  </li>
                ))}
              </ul>
            )}
            <Limits task={task} />
          </div>
          <Timeline task={task} />
          <Parts task={task} />
          {task.result && <Result task={task} result={task.result} />}
        </div>
      </div>
    </article>
  )
}
