import type { ReactNode } from 'react'
import { useTasks } from '../state/tasks.ts'
import { Screen } from '../ui/screens/Screen.tsx'
import { Result } from './Result.tsx'

/** The selected task's result in the page's place, where a table has room. */
export function ResultPage(): ReactNode {
  const task = useTasks((store) => store.task)
  return (
    <Screen title="Full result" wide>
      {task?.result ? (
        <div className="result-page stack">
          <p className="task-text" dir="auto">
            {task.text}
          </p>
          <Result key={task.id} task={task} result={task.result} isPage />
        </div>
      ) : (
        <p className="hint">Choose a task that has ended, and its result shows here.</p>
      )}
    </Screen>
  )
}
