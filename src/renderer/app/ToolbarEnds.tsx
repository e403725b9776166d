import { EllipsisVertical, PanelLeft, PanelRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { commandNamed, runCommand, shortcutOf } from '../state/app-commands.ts'
import { toggleColumn, useLayout } from '../state/layout.ts'
import { useAppState } from '../state/window.ts'
import { IconButton } from '../ui/controls/IconButton.tsx'
import { Menu, type MenuEntry } from '../ui/floating/Menu.tsx'

const MENU_GROUPS = [
  ['New task', 'New tab', 'New Space', 'New signed-out Space'],
  ['Bookmarks', 'History', 'Downloads', 'Routines'],
  ['Find in page', 'Zoom in', 'Zoom out', 'Print', 'Show what an agent reads'],
  ['Command palette', 'Clear browsing data', 'Settings'],
]

export function ToolbarStart(): ReactNode {
  const isShown = useLayout((layout) => layout.sidebar)
  return (
    <IconButton
      icon={PanelLeft}
      label={isShown ? 'Hide sidebar' : 'Show sidebar'}
      onClick={() => toggleColumn('sidebar')}
    />
  )
}

export function ToolbarEnd(): ReactNode {
  const isShown = useLayout((layout) => layout.panel)
  const hasPage = useAppState((state) => state.address !== undefined)
  const isNeeded = useAppState((state) => state.pauses.length > 0)
  const items = MENU_GROUPS.flatMap((labels): MenuEntry[] => [
    ...labels.map(commandNamed).map((command) => ({
      label: command.label,
      shortcut: shortcutOf(command),
      disabled: command.needsPage && !hasPage,
      onSelect: () => runCommand(command),
    })),
    'separator',
  ])
  return (
    <>
      <Menu items={items}>
        <IconButton icon={EllipsisVertical} label="Menu" />
      </Menu>
      <IconButton
        icon={PanelRight}
        label={isShown ? 'Hide task panel' : 'Show task panel'}
        onClick={() => toggleColumn('panel')}
      >
        {isNeeded && !isShown && <span className="panel-dot" title="A task needs you" />}
      </IconButton>
    </>
  )
}
