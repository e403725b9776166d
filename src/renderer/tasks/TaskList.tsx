import { SearchX } from 'lucide-react'
import { memo, useState, type ReactNode } from 'react'
import type { TaskSummary } from '../../shared/tasks/task.ts'
import { PracticeRoutines } from '../routines/PracticeRoutines.tsx'
import { useAsked } from '../commands/queries.ts'
import { editInComposer } from '../state/draft.ts'
import { selectTask } from '../state/tasks.ts'
import { useAppState } from '../state/window.ts'
import { EmptyState } from '../ui/screens/EmptyState.tsx'
import { formatMoment } from '../ui/format.ts'
import { ContextMenu } from '../ui/floating/Menu.tsx'
import { SearchField } from '../ui/controls/SearchField.tsx'
import { menuOfTask } from './TaskMenu.tsx'
import { TaskStatus } from './TaskStatus.tsx'

export function TaskList(): ReactNode {
  const latest = useAppState(({ tasks }) => tasks)
  const [query, setQuery] = useState('')
  const found = useAsked('searchTasks', query.trim() ? { query } : undefined, latest)
  const tasks = found ?? latest
  return (
    <div className="task-list stack">
      {latest.length > 0 ? (
        <div className="stack">
          <SearchField label="Search tasks" value={query} onChange={setQuery} />
          <ul className="earlier-tasks" aria-label="Earlier tasks">
            {tasks.map((task) => (
              <TaskRow key={task.id} task={task} />
            ))}
          </ul>
          <div aria-live="polite">
            {tasks.length === 0 && (
              <EmptyState icon={SearchX} title="No task matches">
                Try other words from the task or its answer.
              </EmptyState>
            )}
          </div>
        </div>
      ) : (
        <div className="no-tasks">
          <h3>No tasks yet</h3>
          <p>Write one below, in your own words. Errand does it in a Space of its own while you keep browsing.</p>
        </div>
      )}
      {!found && <Practice />}
    </div>
  )
}

const TaskRow = memo(function TaskRow({ task }: { task: TaskSummary }): ReactNode {
  const { id, text, routine, startedAt } = task
  return (
    <li>
      <ContextMenu items={menuOfTask(id)}>
        <button onClick={() => selectTask(id)}>
          <span className="two-lines" dir="auto">
            {routine?.id ? routine.name : text}
          </span>
          <span className="row hint">
            <TaskStatus task={task} /> {formatMoment(startedAt)}
            {routine && <span className="badge">Routine</span>}
          </span>
        </button>
      </ContextMenu>
    </li>
  )
})

function Practice(): ReactNode {
  const state = useAppState((whole) => whole)
  return (
    <div className="stack practice">
      <h3 className="section-title">Try one on the practice site</h3>
      <PracticeRoutines state={state} />
      <details>
        <summary className="section-title">Or edit one, and give it to the model</summary>
        <ul className="practice-errands stack" aria-label="Practice errands">
          {state.practice.errands.map(({ title, text }) => (
            <li key={title}>
              <button className="card" onClick={() => editInComposer(text)}>
                <strong>{title}</strong>
                <span className="two-lines hint">{text}</span>
              </button>
            </li>
          ))}
        </ul>
      </details>
    </div>
  )
}
