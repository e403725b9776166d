import { X } from 'lucide-react'
import { Dialog as Radix } from 'radix-ui'
import { useState, type ReactNode } from 'react'
import { send } from '../../commands/send.ts'
import { IconButton } from '../controls/IconButton.tsx'
import { OverPage } from './OverPage.tsx'

interface Props {
  title: string
  description?: ReactNode
  size?: 'normal' | 'wide' | 'full'
  /** Leaves out the heading and the padding, for content that fills the box. */
  bare?: boolean
  onClose: () => void
  children?: ReactNode
}

/** Returns the focus to the opener, or to the page if there was none, unless something else has taken it. */
function giveFocusBack(opener: HTMLElement | null): void {
  if (document.activeElement !== document.body) return
  if (opener?.isConnected && opener !== document.body) opener.focus()
  else send('focusPage', undefined)
}

/** A modal dialog that is open while it is mounted. Its buttons go in a `<div className="dialog-actions">`. */
export function Dialog({ title, description, size = 'normal', bare, onClose, children }: Props): ReactNode {
  // Radix returns the focus only to a trigger of its own.
  const [opener] = useState(() => document.activeElement as HTMLElement | null)
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <div className="backdrop">
          <OverPage />
          <Radix.Content
            className={`floating dialog ${size} ${bare ? 'bare' : 'stack'}`}
            {...(description === undefined && { 'aria-describedby': undefined })}
            onCloseAutoFocus={() => giveFocusBack(opener)}
          >
            <Radix.Title className={bare ? 'visually-hidden' : 'dialog-title'}>{title}</Radix.Title>
            {description !== undefined && <Radix.Description className="muted">{description}</Radix.Description>}
            {children}
            {!bare && <IconButton className="dialog-close" icon={X} label="Close" onClick={onClose} />}
          </Radix.Content>
        </div>
      </Radix.Portal>
    </Radix.Root>
  )
}
