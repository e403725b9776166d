import { Moon, Pin, Volume2, VolumeX, X } from 'lucide-react'
import { memo, type KeyboardEvent, type ReactNode } from 'react'
import type { TabState } from '../../../shared/browser/space.ts'
import { send } from '../../commands/send.ts'
import { switchToTab } from '../../library/places.ts'
import { Clipped } from '../../ui/Clipped.tsx'
import { IconButton } from '../../ui/controls/IconButton.tsx'
import { MIDDLE_BUTTON } from '../../ui/controls/WebLink.tsx'
import { ContextMenu } from '../../ui/floating/Menu.tsx'
import { bringIntoView, dragSource, markAt, onRowKey, rowBeside, useDropTarget } from './dragging.ts'
import { moverOf, tabMenu, type Destination } from '../menus.tsx'
import { openSpace, titleOf } from '../status.ts'
import { TabIcon } from '../TabIcon.tsx'

interface Props {
  tab: TabState
  spaceId: string
  index: number
  /** The first and the last place that it may move to, since pinned tabs stay in front. */
  first: number
  last: number
  isShown: boolean
  destinations: Destination[]
}

function describe({ pinned, asleep, loading, audible, muted, question }: TabState): string | undefined {
  const facts = { pinned, asleep, loading, muted, 'playing sound': audible && !muted, 'needs you': question }
  return (
    Object.entries(facts)
      .flatMap(([fact, holds]) => (holds ? fact : []))
      .join(', ') || undefined
  )
}

function Face({ tab }: { tab: TabState }): ReactNode {
  return (
    <>
      <TabIcon tab={tab} />
      <Clipped text={titleOf(tab)} />
      {tab.question && <span className="question-dot" />}
      {tab.pinned ? <Pin className="tab-mark" /> : tab.asleep && <Moon className="tab-mark" />}
    </>
  )
}

/** Watching an agent must not change which tab it works in. */
export function AgentTabItem({ tab, spaceId, isShown }: Pick<Props, 'tab' | 'spaceId' | 'isShown'>): ReactNode {
  return (
    <li className="sidebar-row tab">
      <button
        className="row-button"
        aria-current={isShown && 'page'}
        onClick={() => openSpace(spaceId)}
        onKeyDown={(event) => onRowKey(event, undefined)}
      >
        <Face tab={tab} />
      </button>
    </li>
  )
}

export const TabItem = memo(function TabItem({ tab, spaceId, index, first, last, isShown, destinations }: Props) {
  const tabId = tab.id
  const title = titleOf(tab)
  const close = (): void => send('closeTab', { tabId })
  const mover = moverOf(index, first, last, (to) => send('moveTab', { tabId, spaceId, index: to }))
  const target = useDropTarget(
    (item) => (item.kind === 'tab' ? markAt(item, spaceId, index) : undefined),
    (item) => send('moveTab', { tabId: item.id, spaceId, index }),
  )

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    onRowKey(event, mover.move)
    if (event.key !== 'Delete') return
    rowBeside(event.currentTarget, index < last ? 1 : -1)?.focus()
    close()
  }

  return (
    <li ref={isShown ? bringIntoView : undefined}>
      <ContextMenu items={tabMenu(tab, isShown, mover, destinations)}>
        <div
          className="sidebar-row tab"
          {...dragSource({ kind: 'tab', id: tabId, listId: spaceId, index })}
          {...target}
        >
          <button
            className="row-button"
            aria-current={isShown && 'page'}
            aria-description={describe(tab)}
            onClick={() => switchToTab(tabId)}
            onAuxClick={({ button }) => button === MIDDLE_BUTTON && close()}
            onKeyDown={onKeyDown}
          >
            <Face tab={tab} />
          </button>
          {!tab.pinned && <IconButton className="on-hover" icon={X} label={`Close tab ${title}`} onClick={close} />}
          {/* This comes last, so that it stays put when the close button appears. */}
          {(tab.audible || tab.muted) && (
            <IconButton
              icon={tab.muted ? VolumeX : Volume2}
              label={`${tab.muted ? 'Unmute' : 'Mute'} ${title}`}
              onClick={() => send('toggleMuted', { tabId })}
            />
          )}
        </div>
      </ContextMenu>
    </li>
  )
})
