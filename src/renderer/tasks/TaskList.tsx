import type { ReactNode } from 'react'
import type { PracticeErrand } from '../../shared/bridge/shell.ts'
import type { TaskSummary } from '../../shared/task.ts'
import { editInComposer } from '../state/draft.ts'
import { selectTask } from '../state/tasks.ts'
import { formatMoment } from '../ui/format.ts'
import { Status } from '../ui/Status.tsx'

export function TaskList({
  tasks,
  practiceErrands,
}: {
  tasks: TaskSummary[]
  practiceErrands: PracticeErrand[]
}): ReactNode {
  return (
    <div className="task-list stack">
      {tasks.length > 0 ? (
        <ul className="earlier-tasks" aria-label="Earlier tasks">
          {tasks.map(({ id, text, status, startedAt }) => (
            <li key={id}>
              <button onClick={() => selectTask(id)}>
                <span className="two-lines" dir="auto">
                  {text}
                </span>
                <span className="row hint">
                  <Status status={status} /> {formatMoment(startedAt)}
                </span>
              </button>
            </li>
          ))}
        </ul>
      ) : (
        <div className="no-tasks">
          <h3>No tasks yet</h3>
          <p>Write one below, in your own words. Errand does it in a Space of its own while you keep browsing.</p>
        </div>
      )}
      <div className="stack">
        <h3 className="section-title">Try one on the practice site</h3>
        <ul className="practice-errands stack" aria-label="Practice errands">
          {practiceErrands.map(({ title, text }) => (
            <li key={title}>
              <button className="card" aria-label={title} onClick={() => editInComposer(text)}>
                <strong>{title}</strong>
                <span className="two-lines hint">{text}</span>
              </button>
            </li>
          ))}
        </ul>
      </div>
    </div>
  )
}
