import { Popover as Parts } from 'radix-ui'
import type { ReactElement, ReactNode } from 'react'
import { OverPage } from './OverPage.tsx'

interface Props {
  /** Its name for a screen reader. */
  label: string
  trigger: ReactElement
  open?: boolean
  onOpenChange?: (open: boolean) => void
  side?: 'top' | 'right' | 'bottom' | 'left'
  align?: 'start' | 'center' | 'end'
  children: ReactNode
}

export function Popover({ label, trigger, open, onOpenChange, side, align = 'end', children }: Props): ReactNode {
  return (
    <Parts.Root open={open} onOpenChange={onOpenChange}>
      <Parts.Trigger asChild>{trigger}</Parts.Trigger>
      <Parts.Portal>
        <Parts.Content
          className="floating popover stack"
          aria-label={label}
          side={side}
          align={align}
          sideOffset={6}
          collisionPadding={8}
        >
          <OverPage />
          {children}
        </Parts.Content>
      </Parts.Portal>
    </Parts.Root>
  )
}
