import type { ReactNode } from 'react'
import type { WindowState } from '../../shared/bridge.ts'
import { userControls, type SpaceState } from '../../shared/space.ts'
import { ActiveScreen } from '../app/ActiveScreen.tsx'
import { Inspector } from '../inspector/Inspector.tsx'
import { statusOf } from '../spaces/status.ts'
import { activeSpace, activeTab, useWindow } from '../state/window.ts'
import { ControlBar } from './ControlBar.tsx'
import { LivePicture } from './LivePicture.tsx'
import { LoadError } from './LoadError.tsx'
import { NativePage } from './NativePage.tsx'
import { NewTabPage } from './NewTabPage.tsx'
import { Toolbar } from './Toolbar.tsx'
import './page.css'

export function Browser({ state }: { state: WindowState }): ReactNode {
  const hasScreen = useWindow((store) => store.screen !== undefined)
  const inspection = useWindow((store) => store.inspection)
  const space = activeSpace(state)
  return (
    <main className="browser">
      <Toolbar tab={activeTab(space)} readOnly={space !== undefined && !userControls(space)} />
      {space && !hasScreen && <ControlBar space={space} status={statusOf(space, state)} />}
      <div className="page-area">
        {hasScreen ? (
          <ActiveScreen />
        ) : inspection ? (
          <Inspector inspection={inspection} />
        ) : (
          <Page space={space} state={state} />
        )}
      </div>
    </main>
  )
}

function Page({ space, state }: { space: SpaceState | undefined; state: WindowState }): ReactNode {
  const tab = activeTab(space)
  const isWatching = space !== undefined && !userControls(space)
  if (tab?.error) return <LoadError url={tab.url} error={tab.error} canRetry={!isWatching} />
  if (isWatching) return <LivePicture tab={tab} />
  if (tab?.url) return <NativePage />
  return <NewTabPage practiceUrl={state.practice.url} localPagesOnly={state.localPagesOnly} />
}
