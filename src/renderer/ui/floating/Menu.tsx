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
  items?: MenuEntry[]
}

/** `false` and `undefined` are left out, so that an entry can be conditional. */
export type MenuEntry = MenuItem | 'separator' | false | undefined

interface Props {
  items: MenuEntry[]
  /** The trigger: one element that accepts a ref and DOM props. */
  children: ReactElement
}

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

function Entries({ parts, items }: { parts: typeof Dropdown | typeof Context; items: MenuEntry[] }): ReactNode {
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

/** Opens from the button that it wraps. */
export function Menu({ items, children, align = 'end' }: Props & { align?: 'start' | 'end' }): ReactNode {
  return (
    <Dropdown.Root modal={false}>
      <Dropdown.Trigger asChild>{children}</Dropdown.Trigger>
      <Dropdown.Portal>
        <Dropdown.Content
          className="floating menu"
          align={align}
          sideOffset={4}
          collisionPadding={EDGE}
          loop
          onCloseAutoFocus={keepMovedFocus}
        >
          <OverPage />
          <Entries parts={Dropdown} items={items} />
        </Dropdown.Content>
      </Dropdown.Portal>
    </Dropdown.Root>
  )
}

/** Opens on a right click, or the menu key, in the element that it wraps. */
export function ContextMenu({ items, children }: Props): ReactNode {
  return (
    <Context.Root modal={false}>
      <Context.Trigger asChild>{children}</Context.Trigger>
      <Context.Portal>
        <Context.Content className="floating menu" collisionPadding={EDGE} loop onCloseAutoFocus={keepMovedFocus}>
          <OverPage />
          <Entries parts={Context} items={items} />
        </Context.Content>
      </Context.Portal>
    </Context.Root>
  )
}
