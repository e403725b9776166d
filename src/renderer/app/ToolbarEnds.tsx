import { EllipsisVertical, PanelLeft, PanelRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { runCommand, shortcutOf } from '../commands/app-commands.ts'
import { focusField } from '../state/focus.ts'
import { toggleColumn, useLayout } from '../state/layout.ts'
import { useAppState } from '../state/window.ts'
import { IconButton } from '../ui/controls/IconButton.tsx'
import { Menu, type MenuEntry } from '../ui/floating/Menu.tsx'
import { commandWithId, TOOLBAR_MENU } from '../../shared/browser/app-commands.ts'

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
  const items = TOOLBAR_MENU.flatMap((ids): MenuEntry[] => [
    ...ids.map(commandWithId).map((command) => ({
      label: command.label,
      shortcut: shortcutOf(command),
      disabled: command.needsPage && !hasPage,
      onSelect: () => runCommand(command),
    })),
    'separator',
  ])
  return (
    <>
      {!isShown && (
        <button className="button small" onClick={() => focusField('composer')}>
          New task
        </button>
      )}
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
