import { Plus, SquarePlus } from 'lucide-react'
import type { ReactNode } from 'react'
import type { WindowState } from '../../shared/bridge.ts'
import { SidebarFooter } from '../app/SidebarFooter.tsx'
import { focusField } from '../state/focus.ts'
import { go } from '../state/navigation.ts'
import { IconButton } from '../ui/IconButton.tsx'
import { SpaceItem } from './SpaceItem.tsx'
import './spaces.css'

function openNewTab(): void {
  go('newTab', {})
  focusField('address')
}

export function Sidebar({ state }: { state: WindowState }): ReactNode {
  return (
    <nav className="sidebar" aria-label="Spaces">
      <header className="row">
        <h2 className="grow">Spaces</h2>
        <IconButton icon={SquarePlus} label="New Space" onClick={() => go('newSpace', undefined)} />
      </header>
      <button className="sidebar-action" onClick={openNewTab}>
        <Plus /> New tab
      </button>
      <ul className="space-list">
        {state.spaces.map((space) => (
          <SpaceItem key={space.id} space={space} state={state} />
        ))}
      </ul>
      <SidebarFooter />
    </nav>
  )
}
