import type { MouseEvent, ReactNode } from 'react'
import { go } from '../../state/navigation.ts'

const MIDDLE_BUTTON = 1

/** Opens in a new tab, never in the interface itself. Anything but an http(s) address stays plain text. */
export function WebLink({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
  const url = URL.parse(href ?? '')
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') return children

  const open = (event: MouseEvent): void => {
    event.preventDefault()
    if (event.button <= MIDDLE_BUTTON) go('newTab', { address: url.href })
  }
  return (
    <a href={url.href} title={url.href} draggable={false} onClick={open} onAuxClick={open}>
      {children}
    </a>
  )
}
