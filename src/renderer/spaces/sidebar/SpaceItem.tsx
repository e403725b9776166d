import { Ellipsis, Plus, Volume2 } from 'lucide-react'
import { memo, useId, useMemo, type ReactNode } from 'react'
import { isKept, userControls, type SpaceState } from '../../../shared/browser/space.ts'
import { editSpace } from '../../state/browsing.ts'
import { send } from '../../commands/send.ts'
import { go } from '../../commands/navigation.ts'
import { Clipped } from '../../ui/Clipped.tsx'
import { IconButton } from '../../ui/controls/IconButton.tsx'
import { ContextMenu, Menu } from '../../ui/floating/Menu.tsx'
import { bringIntoView, dragSource, markAt, onRowKey, useDropTarget, type Dragged, type Mark } from './dragging.ts'
import { moverOf, spaceMenu, type Destination } from '../menus.tsx'
import { SpaceDetails, SpaceMark } from '../SpaceFace.tsx'
import { openSpace } from '../status.ts'
import { AgentTabItem, TabItem } from './TabItem.tsx'

interface Props {
  space: SpaceState
  isShown: boolean
  /** The user's own Spaces, in order. */
  kept: Destination[]
}

const KEPT = 'kept'

function Tabs({ space, kept }: Pick<Props, 'space' | 'kept'>): ReactNode {
  const { id, tabs, activeTabId } = space
  const destinations = useMemo(() => kept.filter((other) => other.id !== id), [kept, id])
  const pinned = tabs.filter((tab) => tab.pinned).length
  return (
    <>
      <ul aria-label="Tabs">
        {tabs.map((tab, index) => {
          const common = { tab, spaceId: id, isShown: tab.id === activeTabId }
          const [first, last] = tab.pinned ? [0, pinned - 1] : [pinned, tabs.length - 1]
          if (!userControls(space)) return <AgentTabItem key={tab.id} {...common} />
          return (
            <TabItem key={tab.id} {...common} index={index} first={first} last={last} destinations={destinations} />
          )
        })}
      </ul>
      {userControls(space) && space.finishedAt === undefined && (
        <div className="sidebar-row tab">
          <button
            className="row-button"
            onClick={() => go('newTab', {})}
            onKeyDown={(event) => onRowKey(event, undefined)}
          >
            <Plus /> New tab
          </button>
        </div>
      )}
    </>
  )
}

/** Only the Space that is showing lists its tabs. */
export const SpaceItem = memo(function SpaceItem({ space, isShown, kept }: Props) {
  const detailsId = useId()
  const { id: spaceId, name, tabs } = space
  const index = kept.findIndex(({ id }) => id === spaceId)
  const mover = moverOf(index, 0, index < 0 ? -1 : kept.length - 1, (to) =>
    send('moveSpace', { spaceId, toSpaceId: kept[to]!.id }),
  )

  function markFor(item: Dragged): Mark | undefined {
    if (item.kind === 'space') return isKept(space) ? markAt(item, KEPT, index) : undefined
    return userControls(space) && item.listId !== spaceId ? 'into' : undefined
  }
  const target = useDropTarget(markFor, ({ kind, id }) =>
    kind === 'tab' ? send('moveTab', { tabId: id, spaceId }) : send('moveSpace', { spaceId: id, toSpaceId: spaceId }),
  )
  const editableId = space.owner === 'user' ? spaceId : undefined
  const items = spaceMenu(space, mover)

  return (
    <li className="space" aria-label={name} data-shown={isShown} data-colour={space.colour}>
      <ContextMenu items={items}>
        <div
          className="sidebar-row"
          {...(isKept(space) && dragSource({ kind: 'space', id: spaceId, listId: KEPT, index }))}
          {...target}
        >
          <div className="space-label">
            <SpaceMark space={space} />
            <div className="grow">
              <button
                className="row-button space-button"
                ref={isShown ? bringIntoView : undefined}
                aria-describedby={detailsId}
                aria-current={isShown}
                onClick={() => openSpace(spaceId)}
                data-editable={editableId}
                onKeyDown={(event) => (event.key === 'F2' ? editSpace(editableId) : onRowKey(event, mover.move))}
              >
                <Clipped text={name} />
              </button>
              <SpaceDetails id={detailsId} space={space} />
            </div>
            {!isShown && tabs.some(({ question }) => question) && (
              <span className="question-dot" role="img" aria-label="Needs you" />
            )}
            {!isShown && tabs.some(({ audible, muted }) => audible && !muted) && <Volume2 className="tab-mark" />}
            {!isShown && isKept(space) && tabs.length > 0 && (
              <span className="tab-count hint">
                {tabs.length}
                <span className="visually-hidden"> open</span>
              </span>
            )}
          </div>
          <Menu items={items} align="start">
            <IconButton className="on-hover" icon={Ellipsis} label={`Options for ${name}`} />
          </Menu>
        </div>
      </ContextMenu>
      {isShown && <Tabs space={space} kept={kept} />}
    </li>
  )
})
