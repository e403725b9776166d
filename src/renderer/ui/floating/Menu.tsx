import { ChevronRight, type LucideIcon } from 'lucide-react'
import { ContextMenu as Context, DropdownMenu as Dropdown } from 'radix-ui'
import type { ReactElement, ReactNode } from 'react'
import { OverPage } from './OverPage.tsx'

interface MenuItem {
  label: string
  /** An icon, or any element in its place, such as a dot in a Space's colour. */
  icon?: LucideIcon | ReactElement
  shortcut?: string
  danger?: boolean
  disabled?: boolean
  onSelect?: () => void
  /** With these, the item opens a submenu. */
  items?: Items
}

/** `false` and `undefined` are left out, so that an entry can be conditional. */
export type MenuEntry = MenuItem | 'separator' | false | undefined

/** An element is mounted only while its menu is open, so it can fetch its entries. It renders `MenuEntries`. */
type Items = MenuEntry[] | ReactElement

interface Props {
  items: Items
  /** The trigger: one element that accepts a ref and DOM props. */
  children: ReactElement
}

type Parts = typeof Dropdown | typeof Context
type Placement = Pick<Dropdown.DropdownMenuContentProps, 'align' | 'sideOffset'>

const EDGE = 8

function Face({ item: { icon: Icon, label, shortcut, items } }: { item: MenuItem }): ReactNode {
  return (
    <>
      <span className="menu-icon">{Icon && ('props' in Icon ? Icon : <Icon />)}</span>
      <span className="clip grow" dir="auto">
        {label}
      </span>
      {shortcut && <kbd aria-hidden>{shortcut}</kbd>}
      {items && <ChevronRight />}
    </>
  )
}

function Entries({ parts, items }: { parts: Parts; items: Items }): ReactNode {
  if (!Array.isArray(items)) return items
  return items.map((item, index) => {
    if (!item) return null
    if (item === 'separator') return <parts.Separator key={index} className="menu-separator" />
    const { danger, disabled, onSelect } = item
    const props = { className: danger ? 'menu-item danger' : 'menu-item', disabled, children: <Face item={item} /> }
    if (!item.items) return <parts.Item key={index} {...props} onSelect={onSelect} />
    return (
      <parts.Sub key={index}>
        <parts.SubTrigger {...props} />
        <parts.Portal>
          <parts.SubContent className="floating menu" sideOffset={4} alignOffset={-5} collisionPadding={EDGE}>
            <Entries parts={parts} items={item.items} />
          </parts.SubContent>
        </parts.Portal>
      </parts.Sub>
    )
  })
}

/** An item that moved the focus, to a dialog or a field, keeps it there. */
function keepMovedFocus(event: Event): void {
  if (document.activeElement !== document.body) event.preventDefault()
}

function Floating({ parts, items, children, ...place }: Props & Placement & { parts: Parts }): ReactNode {
  return (
    <parts.Root modal={false}>
      <parts.Trigger asChild>{children}</parts.Trigger>
      <parts.Portal>
        <parts.Content
          className="floating menu"
          collisionPadding={EDGE}
          loop
          onCloseAutoFocus={keepMovedFocus}
          {...place}
        >
          <OverPage />
          <Entries parts={parts} items={items} />
        </parts.Content>
      </parts.Portal>
    </parts.Root>
  )
}

export function MenuEntries({ items }: { items: MenuEntry[] }): ReactNode {
  return <Entries parts={Dropdown} items={items} />
}

/** Opens from the button that it wraps. */
export function Menu(props: Props & Placement): ReactNode {
  return <Floating parts={Dropdown} align="end" sideOffset={4} {...props} />
}

/** Opens on a right click, or the menu key, in the element that it wraps. */
export function ContextMenu(props: Props): ReactNode {
  return <Floating parts={Context} {...props} />
}
