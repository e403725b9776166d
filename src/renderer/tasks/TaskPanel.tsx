import { ChevronLeft, Paperclip } from 'lucide-react'
import { memo, useEffect, useRef, type ReactNode } from 'react'
import type { WindowState } from '../../shared/bridge.ts'
import { Pauses } from '../pauses/Pauses.tsx'
import { showTaskList, useTasks } from '../state/tasks.ts'
import { Composer } from './composer/Composer.tsx'
import { TaskList } from './TaskList.tsx'
import { TaskMenu } from './TaskMenu.tsx'
import { TaskView } from './TaskView.tsx'
import { useFileDrop } from './composer/useFileDrop.ts'
import './tasks.css'

/** Only the pauses take the whole state, which changes at every step of every agent. */
export function TaskPanel({ state }: { state: WindowState }): ReactNode {
  const { isOver, handlers } = useFileDrop()
  return (
    <aside className="task-panel" aria-label="Tasks" {...handlers}>
      <Header />
      <Pauses state={state} />
      <Body />
      <Composer />
      {isOver && (
        <div className="drop-target">
          <Paperclip /> Drop to attach to a new task
        </div>
      )}
    </aside>
  )
}

const Header = memo(function Header(): ReactNode {
  const taskId = useTasks(({ selectedId }) => selectedId)
  const header = useRef<HTMLElement>(null)
  const shownId = useRef(taskId)
  // The button that led here has gone, and would take the keyboard's place with it.
  useEffect(() => {
    const isLost = shownId.current !== taskId && document.hasFocus() && document.activeElement === document.body
    if (isLost) header.current!.querySelector<HTMLElement>('button, h2')!.focus()
    shownId.current = taskId
  }, [taskId])
  return (
    <header className="row" ref={header}>
      {taskId ? (
        <>
          <button className="button quiet" onClick={showTaskList}>
            <ChevronLeft /> All tasks
          </button>
          <TaskMenu taskId={taskId} />
        </>
      ) : (
        <h2 tabIndex={-1}>Tasks</h2>
      )}
    </header>
  )
})

const Body = memo(function Body(): ReactNode {
  const { task, selectedId } = useTasks()
  if (task) return <TaskView key={task.id} task={task} />
  return selectedId ? <div className="grow" /> : <TaskList />
})
