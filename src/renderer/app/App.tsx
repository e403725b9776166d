import type { ReactNode } from 'react'
import type { WindowState } from '../../shared/bridge.ts'
import { Browser } from '../page/Browser.tsx'
import { Sidebar } from '../spaces/Sidebar.tsx'
import { useWindow } from '../state/window.ts'
import { TaskPanel } from '../tasks/TaskPanel.tsx'
import { Welcome } from '../welcome/Welcome.tsx'
import { FailureToast } from './FailureToast.tsx'
import './app.css'

export function App(): ReactNode {
  const state = useWindow((store) => store.state)
  return (
    <>
      {state && <Screen state={state} />}
      <FailureToast />
    </>
  )
}

function Screen({ state }: { state: WindowState }): ReactNode {
  // An agent started from a terminal can need the user before the first-run screen has been left.
  const userIsNeeded = state.pauses.length > 0 || state.spaces.some(({ takenOver }) => takenOver)
  if (!state.welcomed && !userIsNeeded) return <Welcome state={state} />
  return (
    <div className="workspace">
      <Sidebar state={state} />
      <Browser state={state} />
      <TaskPanel state={state} />
    </div>
  )
}
