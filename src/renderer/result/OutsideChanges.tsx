import type { ReactNode } from 'react'
import { useAppState } from '../state/window.ts'
import { Popover } from '../ui/floating/Popover.tsx'
import { ReceiptItem } from './ReceiptItem.tsx'

/** What the outside agent of the active Space has changed or tried to, newest first. */
export function OutsideChanges(): ReactNode {
  const receipts = useAppState(({ outsideReceipts }) => outsideReceipts)
  if (receipts.length === 0) return null
  return (
    <Popover label="What changed" trigger={<button className="button small">Changes ({receipts.length})</button>}>
      <h3 className="section-title">What changed</h3>
      <ul className="stack">
        {receipts.toReversed().map((receipt) => (
          <li key={receipt.id}>
            <ReceiptItem receipt={receipt} />
          </li>
        ))}
      </ul>
    </Popover>
  )
}
