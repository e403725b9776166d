import type { ComponentProps, MouseEvent, ReactNode } from 'react'
import { go } from '../../commands/navigation.ts'

export const MIDDLE_BUTTON = 1

/** The props of a link that calls `open` on a left or middle click, and never navigates the interface itself. */
export function linkProps(href: string, open: (event: MouseEvent) => void): ComponentProps<'a'> {
  const onClick = (event: MouseEvent): void => {
    event.preventDefault()
    if (event.button <= MIDDLE_BUTTON) open(event)
  }
  return { href, draggable: false, onClick, onAuxClick: onClick }
}

/** A link that opens in a new tab. Anything but an http(s) address stays plain text. */
export function WebLink({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
  const url = URL.parse(href ?? '')
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') return children
  return (
    <a title={url.href} {...linkProps(url.href, () => go('newTab', { address: url.href }))}>
      {children}
    </a>
  )
}
