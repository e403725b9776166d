import { PanelLeft, PanelRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { toggleColumn, useLayout } from '../state/layout.ts'
import { IconButton } from '../ui/IconButton.tsx'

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
  return (
    <IconButton
      icon={PanelRight}
      label={isShown ? 'Hide task panel' : 'Show task panel'}
      onClick={() => toggleColumn('panel')}
    />
  )
}
