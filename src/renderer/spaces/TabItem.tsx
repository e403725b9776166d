import { Globe, TriangleAlert, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { TabState } from '../../shared/space.ts'
import { send } from '../state/commands.ts'
import { Clipped } from '../ui/Clipped.tsx'
import { IconButton } from '../ui/IconButton.tsx'
import { Spinner } from '../ui/Spinner.tsx'

interface Props {
  tab: TabState
  isShown: boolean
  canClose: boolean
  onShow: () => void
}

function iconOf(tab: TabState): ReactNode {
  if (tab.loading) return <Spinner />
  return tab.error ? <TriangleAlert /> : <Globe />
}

export function TabItem({ tab, isShown, canClose, onShow }: Props): ReactNode {
  const title = tab.title || tab.url || 'Blank tab'
  return (
    <li className="sidebar-row tab">
      <button className="tab-button" aria-current={isShown && 'page'} onClick={onShow}>
        {iconOf(tab)}
        <Clipped text={title} />
      </button>
      {canClose && (
        <IconButton icon={X} label={`Close tab ${title}`} onClick={() => send('closeTab', { tabId: tab.id })} />
      )}
    </li>
  )
}
