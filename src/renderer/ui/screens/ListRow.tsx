import type { ComponentProps, ReactNode } from 'react'
import { Clipped } from '../Clipped.tsx'

interface Props extends Omit<ComponentProps<'li'>, 'title'> {
  icon?: ReactNode
  title: string
  detail?: ReactNode
  /** Makes the icon and the words one button. */
  onOpen?: () => void
  /** Controls at the row's end. One with the class `on-hover` shows only under the pointer or the focus. */
  children?: ReactNode
}

/** One row of a `<ul className="list">`. */
export function ListRow({ icon, title, detail, onOpen, children, ...item }: Props): ReactNode {
  const Main = onOpen ? 'button' : 'div'
  return (
    <li className="list-row" {...item}>
      <Main className="list-main" onClick={onOpen} {...(onOpen && { type: 'button' })}>
        {icon}
        <span className="grow">
          <Clipped text={title} />
          {detail && <span className="hint">{detail}</span>}
        </span>
      </Main>
      {children}
    </li>
  )
}
