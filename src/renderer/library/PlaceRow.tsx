import { Ellipsis } from 'lucide-react'
import type { ReactNode } from 'react'
import { Clipped } from '../ui/Clipped.tsx'
import { IconButton } from '../ui/controls/IconButton.tsx'
import { ContextMenu, Menu, type MenuEntry } from '../ui/floating/Menu.tsx'

interface Props {
  icon: ReactNode
  title: string
  address?: string
  time?: string
  items: MenuEntry[]
  onOpen: () => void
  children?: ReactNode
}

/** A line of the history or the bookmarks. */
export function PlaceRow({ icon, title, address = '', time, items, onOpen, children }: Props): ReactNode {
  return (
    <ContextMenu items={items}>
      <li className="list-row place-row">
        <button className="list-main" onClick={onOpen}>
          {time && <span className="hint place-time">{time}</span>}
          {icon}
          <Clipped text={title || address} />
          <span className="clip option-address">{title && address}</span>
        </button>
        {children}
        <Menu items={items}>
          <IconButton icon={Ellipsis} label={`More for ${title || address}`} title="More" />
        </Menu>
      </li>
    </ContextMenu>
  )
}
