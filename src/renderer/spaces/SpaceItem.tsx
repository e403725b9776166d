import { Footprints, Plug, User, X } from 'lucide-react'
import { useId, type ReactNode } from 'react'
import type { WindowState } from '../../shared/bridge.ts'
import { userControls, type SpaceState } from '../../shared/space.ts'
import { send } from '../state/commands.ts'
import { go } from '../state/navigation.ts'
import { selectTask } from '../state/tasks.ts'
import { Clipped } from '../ui/Clipped.tsx'
import { IconButton } from '../ui/IconButton.tsx'
import { Status } from '../ui/Status.tsx'
import { statusOf, taskIn } from './status.ts'
import { TabItem } from './TabItem.tsx'

const CONTROLLERS = {
  user: { icon: <User />, name: 'You' },
  task: { icon: <Footprints />, name: 'Errand' },
  outside: { icon: <Plug />, name: 'Outside agent' },
}

export function SpaceItem({ space, state }: { space: SpaceState; state: WindowState }): ReactNode {
  const detailsId = useId()
  const spaceId = space.id
  const isShown = spaceId === state.activeSpaceId
  const status = statusOf(space, state)
  const controller = CONTROLLERS[userControls(space) ? 'user' : space.owner]

  function selectItsTask(): void {
    const task = taskIn(space, state)
    if (task) selectTask(task.id)
  }

  function showSpace(): void {
    go('showSpace', { spaceId })
    selectItsTask()
  }

  function showTab(tabId: string): void {
    // Watching an agent must not change which tab it works in.
    if (userControls(space)) go('showTab', { tabId })
    else go('showSpace', { spaceId })
    selectItsTask()
  }

  return (
    <li className="space" aria-label={space.name} data-shown={isShown}>
      <div className="sidebar-row">
        <button
          className="space-button"
          aria-label={space.name}
          aria-describedby={detailsId}
          aria-current={isShown}
          onClick={showSpace}
        >
          <Clipped text={space.name} />
          <span id={detailsId} className="space-details hint">
            {status && <Status status={status} />}
            <span className="status" title="Who controls this Space">
              {controller.icon}
              {controller.name}
            </span>
            {space.signedOut && <span>Signed out</span>}
          </span>
        </button>
        <IconButton icon={X} label={`Close Space ${space.name}`} onClick={() => send('closeSpace', { spaceId })} />
      </div>
      <ul aria-label="Tabs">
        {space.tabs.map((tab) => (
          <TabItem
            key={tab.id}
            tab={tab}
            isShown={isShown && tab.id === space.activeTabId}
            canClose={userControls(space)}
            onShow={() => showTab(tab.id)}
          />
        ))}
      </ul>
    </li>
  )
}
