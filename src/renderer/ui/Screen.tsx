import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { showPage } from '../state/window.ts'
import { IconButton } from './IconButton.tsx'

interface Props {
  title: string
  /** A search field and buttons, beside the title. */
  actions?: ReactNode
  /** Uses the whole width, as a grid does. Otherwise the content is a column that is easy to read. */
  wide?: boolean
  children: ReactNode
}

/** The frame of a screen that takes the page's place: a header that stays, and content that scrolls. */
export function Screen({ title, actions, wide, children }: Props): ReactNode {
  return (
    <section className={wide ? 'screen wide' : 'screen'} aria-label={title}>
      <header className="screen-header">
        <h1>{title}</h1>
        {actions}
        <IconButton icon={X} label={`Close ${title.toLowerCase()}`} onClick={showPage} />
      </header>
      <div className="screen-body stack">{children}</div>
    </section>
  )
}
