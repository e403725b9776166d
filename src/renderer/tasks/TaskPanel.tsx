import { ChevronLeft } from 'lucide-react'
import type { ReactNode } from 'react'
import type { WindowState } from '../../shared/bridge.ts'
import { Pauses } from '../pauses/Pauses.tsx'
import { showTaskList, useTasks } from '../state/tasks.ts'
import { Composer } from './Composer.tsx'
import { TaskList } from './TaskList.tsx'
import { TaskView } from './TaskView.tsx'
import './tasks.css'

export function TaskPanel({ state }: { state: WindowState }): ReactNode {
  const task = useTasks(({ loaded, selectedId }) => (selectedId === undefined ? undefined : loaded[selectedId]))
  return (
    <aside className="task-panel" aria-label="Tasks">
      <header className="row">
        {task ? (
          <button className="button quiet" onClick={showTaskList}>
            <ChevronLeft /> All tasks
          </button>
        ) : (
          <h2>Tasks</h2>
        )}
      </header>
      <Pauses state={state} />
      {task ? (
        <TaskView key={task.id} task={task} state={state} />
      ) : (
        <TaskList tasks={state.tasks} practiceErrands={state.practice.errands} />
      )}
      <Composer model={state.model} />
    </aside>
  )
}
