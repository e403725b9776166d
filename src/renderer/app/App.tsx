import type { ReactNode } from 'react'
import type { WindowState } from '../../shared/bridge.ts'
import { Browser } from '../page/Browser.tsx'
import { DownloadWarning } from '../page/downloads/DownloadWarning.tsx'
import { Sidebar } from '../spaces/sidebar/Sidebar.tsx'
import { useLayout } from '../state/layout.ts'
import { useWindow } from '../state/window.ts'
import { TaskPanel } from '../tasks/TaskPanel.tsx'
import { Confirmation } from '../ui/floating/confirm.tsx'
import { UpkeepNotices } from '../upkeep/UpkeepNotices.tsx'
import { Welcome } from '../welcome/Welcome.tsx'
import { ErrorBoundary } from './ErrorBoundary.tsx'
import { Overlays } from './Overlays.tsx'
import { Toast } from './Toast.tsx'
import './app.css'

export function App(): ReactNode {
  const state = useWindow((store) => store.state)
  return (
    <>
      {state && <Workspace state={state} />}
      {state && <UpkeepNotices />}
      {state && <DownloadWarning />}
      <Overlays />
      <Toast />
      <Confirmation />
    </>
  )
}

function Workspace({ state }: { state: WindowState }): ReactNode {
  const layout = useLayout()
  // An agent started from a terminal can need the user before the first-run screen has been left.
  const userIsNeeded = state.pauses.length > 0 || state.spaces.some(({ takenOver }) => takenOver)
  if (!state.welcomed && !userIsNeeded) return <Welcome state={state} />
  return (
    <div className="workspace">
      <div className="column" hidden={!layout.sidebar}>
        <ErrorBoundary>
          <Sidebar state={state} />
        </ErrorBoundary>
      </div>
      <ErrorBoundary>
        <Browser state={state} />
      </ErrorBoundary>
      <div className="column" hidden={!layout.panel}>
        <ErrorBoundary>
          <TaskPanel state={state} />
        </ErrorBoundary>
      </div>
    </div>
  )
}
