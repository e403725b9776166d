import { Download, History, Repeat, Settings, Star, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ScreenName } from '../../shared/browser/app-commands.ts'
import { openScreen, showPage, useWindow } from '../state/window.ts'
import { IconButton } from '../ui/controls/IconButton.tsx'

const LINKS: { name: ScreenName; label: string; icon: LucideIcon }[] = [
  { name: 'routines', label: 'Routines', icon: Repeat },
  { name: 'bookmarks', label: 'Bookmarks', icon: Star },
  { name: 'history', label: 'History', icon: History },
  { name: 'downloads', label: 'Downloads', icon: Download },
  { name: 'settings', label: 'Settings', icon: Settings },
]

export function SidebarFooter(): ReactNode {
  const current = useWindow((store) => store.screen?.name)
  return (
    <div className="sidebar-footer">
      {LINKS.map(({ name, ...button }) => (
        <IconButton
          key={name}
          {...button}
          aria-current={name === current && 'page'}
          onClick={() => (name === current ? showPage() : openScreen(name))}
        />
      ))}
    </div>
  )
}
