import { Archive, LayoutGrid, SquarePlus } from 'lucide-react'
import { useMemo, type ReactNode } from 'react'
import type { WindowState } from '../../../shared/bridge.ts'
import { isKept, MOST_FINISHED_SPACES, type SpaceState } from '../../../shared/browser/space.ts'
import { SidebarFooter } from '../../app/SidebarFooter.tsx'
import { useBrowsing } from '../../state/browsing.ts'
import { send } from '../../commands/send.ts'
import { openScreen, showPage, useWindow } from '../../state/window.ts'
import { IconButton } from '../../ui/controls/IconButton.tsx'
import { Menu } from '../../ui/floating/Menu.tsx'
import { newSpaceMenu, type Destination } from '../menus.tsx'
import { SpaceItem } from './SpaceItem.tsx'
import { useRenaming } from './useRenaming.ts'
import '../spaces.css'

/** Returns the same array until a name, a colour or the order changes, so that the rows need not render again. */
function useDestinations(own: SpaceState[]): Destination[] {
  const text = JSON.stringify(own.map(({ id, name, colour }) => ({ id, name, colour })))
  return useMemo(() => JSON.parse(text) as Destination[], [text])
}

export function Sidebar({ state }: { state: WindowState }): ReactNode {
  const isOverview = useWindow(({ screen }) => screen?.name === 'overview')
  const announcement = useBrowsing((store) => store.announcement)
  const own = state.spaces.filter(isKept)
  const agents = state.spaces.filter((space) => !isKept(space)).toReversed()
  const finished = agents.filter(({ id, finishedAt }) => finishedAt !== undefined && id !== state.activeSpaceId)
  const folded = finished.toSorted((a, b) => b.finishedAt! - a.finishedAt!).slice(MOST_FINISHED_SPACES)
  const kept = useDestinations(own)
  const renameOnDoubleClick = useRenaming()

  const itemOf = (space: SpaceState): ReactNode => (
    <SpaceItem key={space.id} space={space} isShown={space.id === state.activeSpaceId} kept={kept} />
  )
  return (
    <nav className="sidebar" aria-label="Spaces" onClickCapture={renameOnDoubleClick}>
      <header className="row">
        <h2 className="grow">Spaces</h2>
        <IconButton
          icon={LayoutGrid}
          label="Overview"
          aria-current={isOverview && 'page'}
          onClick={() => (isOverview ? showPage() : openScreen('overview'))}
        />
        <Menu items={newSpaceMenu(state.profiles)} align="start">
          <IconButton icon={SquarePlus} label="New Space" />
        </Menu>
      </header>
      <div className="space-list">
        <ul aria-label="Your Spaces">{own.map(itemOf)}</ul>
        {agents.length > 0 && (
          <>
            <div className="space-group row">
              <h3 className="section-title grow">Agents</h3>
              {agents.some(({ finishedAt }) => finishedAt) && (
                <IconButton
                  icon={Archive}
                  label="Archive finished Spaces"
                  onClick={() => send('archiveFinished', undefined)}
                />
              )}
            </div>
            <ul aria-label="Agents’ Spaces">{agents.filter((space) => !folded.includes(space)).map(itemOf)}</ul>
            {folded.length > 0 && (
              <button className="button small quiet more-spaces" onClick={() => openScreen('overview')}>
                {folded.length} more
              </button>
            )}
          </>
        )}
      </div>
      <div className="visually-hidden" aria-live="polite">
        {announcement}
      </div>
      <SidebarFooter />
    </nav>
  )
}
