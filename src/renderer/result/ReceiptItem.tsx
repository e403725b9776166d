import { Ban, CircleCheck, CircleHelp, CircleX } from 'lucide-react'
import type { ReactNode } from 'react'
import { describeOrigin, describeOutcome, STATE_WORDS, type Receipt } from '../../shared/tasks/receipt.ts'
import './receipt.css'

const ICONS = { confirmed: CircleCheck, rejected: CircleX, blocked: Ban, unknown: CircleHelp }

export function ReceiptItem({ receipt }: { receipt: Receipt }): ReactNode {
  const { state, summary } = receipt
  const Icon = ICONS[state]
  return (
    <div className="receipt" data-state={state}>
      <Icon />
      <div>
        <p dir="auto">{summary}</p>
        <p className="hint">
          <strong>{STATE_WORDS[state]}.</strong> {describeOutcome(receipt)}
        </p>
        <p className="hint">{describeOrigin(receipt)}</p>
      </div>
    </div>
  )
}
