import { X } from 'lucide-react'
import type { KeyboardEvent, ReactNode } from 'react'
import { leaveScreen } from '../../state/focus.ts'
import { IconButton } from '../controls/IconButton.tsx'

interface Props {
  title: string
  /** A search field and buttons, beside the title. */
  actions?: ReactNode
  /** Uses the whole width, as a grid does. Otherwise the content is a column that is easy to read. */
  wide?: boolean
  children: ReactNode
}

/** The keyboard starts in the screen, unless one of its fields has already taken the focus. */
function takeFocus(screen: HTMLElement | null): void {
  if (screen && !screen.contains(document.activeElement)) screen.focus({ preventScroll: true })
}

function closeOnEscape({ key, target, currentTarget, defaultPrevented }: KeyboardEvent): void {
  // A field may hold unsaved text, and a menu's or a dialog's keys arrive here too, through their portals.
  const isTyping = (target as HTMLElement).matches(
    'textarea, input:not([type=radio], [type=checkbox], [type=search]:placeholder-shown)',
  )
  if (key === 'Escape' && !defaultPrevented && !isTyping && currentTarget.contains(target as Node)) leaveScreen()
}

/** The frame of a screen that takes the page's place: a header that stays, and content that scrolls. */
export function Screen({ title, actions, wide, children }: Props): ReactNode {
  return (
    <section
      className={wide ? 'screen wide' : 'screen'}
      aria-label={title}
      tabIndex={-1}
      ref={takeFocus}
      onKeyDown={closeOnEscape}
    >
      <header className="screen-header">
        <h1>{title}</h1>
        {actions}
        <IconButton icon={X} label={`Close ${title.toLowerCase()}`} onClick={leaveScreen} />
      </header>
      <div className="screen-body stack">{children}</div>
    </section>
  )
}
