import { Popover as Radix } from 'radix-ui'
import type { ReactElement, ReactNode } from 'react'
import { OverPage } from './OverPage.tsx'

interface Props {
  /** The name that a screen reader announces. */
  label: string
  trigger: ReactElement
  open?: boolean
  onOpenChange?: (open: boolean) => void
  align?: 'start' | 'center' | 'end'
  children: ReactNode
}

export function Popover({ label, trigger, open, onOpenChange, align = 'end', children }: Props): ReactNode {
  return (
    <Radix.Root open={open} onOpenChange={onOpenChange}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          className="floating popover stack"
          aria-label={label}
          align={align}
          sideOffset={6}
          collisionPadding={8}
        >
          <OverPage />
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  )
}
