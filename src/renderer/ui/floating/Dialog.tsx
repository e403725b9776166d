import { X } from 'lucide-react'
import { Dialog as Parts } from 'radix-ui'
import { useState, type ReactNode } from 'react'
import { send } from '../../state/commands.ts'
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

/** Unless something else has taken it. When nothing in the interface had the focus, the page did. */
function giveFocusBack(opener: HTMLElement | null): void {
  if (document.activeElement !== document.body) return
  if (opener?.isConnected && opener !== document.body) opener.focus()
  else send('focusPage', undefined)
}

/** Open for as long as it is mounted. Its buttons go in a `<div className="dialog-actions">`. */
export function Dialog({ title, description, size = 'normal', bare, onClose, children }: Props): ReactNode {
  // Radix returns the focus only to a trigger of its own.
  const [opener] = useState(() => document.activeElement as HTMLElement | null)
  return (
    <Parts.Root open onOpenChange={onClose}>
      <Parts.Portal>
        <div className="backdrop">
          <OverPage />
          <Parts.Content
            className={`floating dialog ${size} ${bare ? 'bare' : 'stack'}`}
            {...(description === undefined && { 'aria-describedby': undefined })}
            onCloseAutoFocus={() => giveFocusBack(opener)}
          >
            <Parts.Title className={bare ? 'visually-hidden' : 'dialog-title'}>{title}</Parts.Title>
            {description !== undefined && <Parts.Description className="muted">{description}</Parts.Description>}
            {children}
            {!bare && <IconButton className="dialog-close" icon={X} label="Close" onClick={onClose} />}
          </Parts.Content>
        </div>
      </Parts.Portal>
    </Parts.Root>
  )
}
