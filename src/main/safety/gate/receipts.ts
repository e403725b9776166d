import { randomUUID } from 'node:crypto'
import type { AllowedBy, Change, Receipt } from '../../../shared/tasks/receipt.ts'
import type { Fate } from '../policy/messages/message.ts'

/** What one Space's agent has changed, or was kept from changing. */
export class Receipts {
  readonly all: Receipt[] = []

  /** `changed` hears of a receipt when it is made, and again whenever its state changes. */
  constructor(
    private readonly changed: (receipt: Receipt) => void,
    private readonly hideSecrets: (text: string) => string,
  ) {}

  allowed(change: Change, allowedBy: AllowedBy): Receipt {
    return this.add({ ...change, id: randomUUID(), state: 'unknown', allowedBy })
  }

  blocked(change: Change): Receipt {
    return this.add({ ...change, id: randomUUID(), state: 'blocked' })
  }

  /** A change may take several messages, and one that the server turns down speaks for them all. */
  settle(receipt: Receipt, fate: Fate): void {
    if (fate.kind !== 'answered' || receipt.state === 'rejected') return
    const { status } = fate
    Object.assign(receipt, { status, state: status < 400 ? 'confirmed' : status < 500 ? 'rejected' : 'unknown' })
    this.changed({ ...receipt })
  }

  private add(receipt: Receipt): Receipt {
    receipt.summary = this.hideSecrets(receipt.summary)
    this.all.push(receipt)
    this.changed({ ...receipt })
    return receipt
  }
}
