import { randomUUID } from 'node:crypto'
import type { ItemOf } from '../../../../shared/results/items.ts'
import {
  isUnsent,
  stateOf,
  withReceipt,
  type AllowedBy,
  type Change,
  type ChangeOutcome,
  type Receipt,
} from '../../../../shared/tasks/receipt.ts'
import type { Page } from '../../../page/page.ts'
import type { Message } from '../../policy/messages/message.ts'
import { typedInto, type GivenInput } from '../messages/inputs.ts'
import { joined, ledTo } from './confirmations.ts'
import { likenessOf, type Origin } from './origin.ts'
import { outcomeOf } from './server-answer.ts'

/** One message of a change. A WebSocket frame or a beacon is `oneWay`: no answer belongs to it. */
interface Part {
  outcome?: ChangeOutcome
  isOneWay: boolean
}

const UNANSWERED: ChangeOutcome = { code: 'unanswered' }
const MOST_INPUTS_BEFORE_CONFIRMING = 50

/** A change may take several messages, and is confirmed or rejected only if they all agree. */
function outcomeOfAll(parts: Part[]): ChangeOutcome {
  const answerable = parts.filter(({ isOneWay }) => !isOneWay)
  const outcomes = (answerable.length > 0 ? answerable : parts).flatMap(({ outcome }) => outcome ?? [])
  const doubt = outcomes.find((outcome) => stateOf(outcome) === 'unknown')
  if (doubt) return doubt
  return new Set(outcomes.map(stateOf)).size > 1 ? { code: 'partly' } : (outcomes[0] ?? UNANSWERED)
}

/** What one Space's agent has changed, or was kept from changing. */
export class Receipts {
  /** The Spaces of a task's parts all write in one. */
  private ledger: { all: Receipt[] } = { all: [] }
  private readonly parts = new WeakMap<Receipt, Part[]>()
  /** The answers that have come and are being read. */
  private readonly readings = new Set<Promise<void>>()
  /** The latest receipt, with its input and those since. */
  private latest?: { receipt: Receipt; inputs: GivenInput[] }
  private lastInput?: GivenInput
  private readonly untold = new Set<Receipt>()
  private readonly toldInDoubt = new WeakMap<Receipt, ChangeOutcome['code']>()

  /** `changed` hears of a receipt when it is made, and again whenever its outcome changes. */
  constructor(
    private readonly changed: (receipt: Receipt) => void,
    private readonly hideSecrets: (text: string) => string,
  ) {}

  get all(): Receipt[] {
    return this.ledger.all
  }

  get isReading(): boolean {
    return this.readings.size > 0
  }

  shareWith(other: Receipts): void {
    this.ledger = other.ledger
  }

  /** Takes in the receipts of a task's earlier runs. */
  recall(earlier: Receipt[]): void {
    const known = new Set(this.all.map(({ id }) => id))
    this.ledger.all = [...earlier.filter(({ id }) => !known.has(id)), ...this.all]
  }

  /** The receipt of the same change, if that was done or may have been. */
  earlierLike(origin: Origin): Receipt | undefined {
    const likenessId = likenessOf(origin)
    if (!likenessId) return undefined
    const mayBeDone = (receipt: Receipt): boolean =>
      receipt.state === 'confirmed' || (receipt.state === 'unknown' && !this.isKnownUnsent(receipt))
    return this.all.findLast(
      (receipt) => receipt.likenessId === likenessId && receipt !== origin.scope?.receipt && mayBeDone(receipt),
    )
  }

  allowed(change: Change, allowedBy: AllowedBy, origin: Origin): Receipt {
    return this.add(change, { code: 'not_sent', allowedBy }, origin)
  }

  /** A command whose question waited for a message must not pass for done if it led to no other receipt. */
  unsent(change: Change, origin: Origin): void {
    if (this.latest?.inputs[0]?.scope !== origin.scope) this.add(change, { code: 'not_sent' }, origin)
  }

  blocked(change: Change, code: 'denied' | 'refused' | 'undecided', origin: Origin): void {
    this.add(change, { code }, origin)
  }

  noteInput(input: GivenInput): void {
    this.lastInput = input
    if (this.latest && this.latest.inputs.push(input) > MOST_INPUTS_BEFORE_CONFIRMING) this.latest = undefined
  }

  /** What seemed only to read has left the page, or the user has had it, so the latest change may have gone unseen. */
  noteRead(): void {
    const { receipt, inputs = [] } = this.latest ?? {}
    const isOnItsPage = inputs.length > 0 && !inputs.slice(1).some(({ leavesPage }) => leavesPage)
    if (receipt?.code === 'not_sent' && isOnItsPage) this.updateLate(receipt, { code: 'unseen' })
  }

  /** Call before the message leaves. If the receipt cannot be kept this throws, and the message must stay. */
  sent(receipt: Receipt, message: Message, page: Page | undefined, input: GivenInput | undefined): void {
    const part: Part = {
      outcome: UNANSWERED,
      isOneWay: !message.fate || ['beacon', 'socket'].includes(message.channel),
    }
    const parts = this.parts.get(receipt) ?? []
    this.parts.set(receipt, parts)
    parts.push(part)
    this.update(receipt, outcomeOfAll(parts))

    const from = page && { url: page.activity.url, documents: page.activity.documents }
    const formTexts = [...(input?.effect?.labels ?? []), ...typedInto(input?.document).texts].filter(Boolean)
    void message.fate?.().then((fate) => {
      const reading = outcomeOf({ message, page, from, formTexts }, fate).then((outcome) => {
        part.outcome = outcome
        this.readings.delete(reading)
        this.updateLate(receipt, outcomeOfAll(parts))
      })
      this.readings.add(reading)
    })
  }

  /** What the agent has yet to hear: that a change was turned down or is in doubt, or that a doubt has been lifted. */
  async takeNews(): Promise<ItemOf<'receipt'>[]> {
    await Promise.all(this.readings)
    const news = [...this.untold].filter((receipt) => {
      const told = this.toldInDoubt.get(receipt)
      return told ? told !== receipt.code : receipt.state !== 'confirmed'
    })
    this.untold.clear()
    for (const receipt of news) this.toldInDoubt.set(receipt, receipt.code)
    return news.map(({ summary, code, status }) => ({ kind: 'receipt', summary, code, status }))
  }

  /** Only the latest input can be tried again with certainty that it sent nothing. */
  private isKnownUnsent(receipt: Receipt): boolean {
    return (
      isUnsent(receipt) && receipt === this.latest?.receipt && performance.now() > (this.latest.inputs[0]?.dueAt ?? 0)
    )
  }

  private add(made: Change, facts: Pick<Receipt, 'code' | 'allowedBy'>, origin: Origin): Receipt {
    const own = { ...made, summary: this.hideSecrets(made.summary) }
    const { latest, lastInput } = this
    const opener =
      latest && isUnsent(latest.receipt) && ledTo(latest.receipt, latest.inputs, own, origin)
        ? latest.receipt
        : undefined
    const isSameControl =
      latest?.inputs[0]?.effect?.labels[0] === origin.effect?.labels[0] &&
      origin.effect?.dialog === latest?.inputs[0]?.effect?.dialog
    const change = opener ? joined(opener, own, isSameControl) : own
    const receipt = {
      ...change,
      ...facts,
      id: randomUUID(),
      at: Date.now(),
      state: stateOf(facts),
      likenessId: likenessOf(origin),
      replacesId: opener?.id,
    }
    this.latest = { receipt, inputs: lastInput && lastInput.scope === origin.scope ? [lastInput] : [] }
    this.publish(receipt)
    return receipt
  }

  private update(receipt: Receipt, { code, status }: ChangeOutcome): void {
    if (receipt.code === code && receipt.status === status) return
    this.publish(Object.assign(receipt, { code, status, state: stateOf({ code }) }))
    if (!isUnsent(receipt)) this.untold.add(receipt)
  }

  /** What has happened cannot be stopped any more, so a failure to keep it must not disturb the gate. */
  private updateLate(receipt: Receipt, outcome: ChangeOutcome): void {
    try {
      this.update(receipt, outcome)
    } catch (error) {
      console.error('A receipt could not be kept:', error)
    }
  }

  private publish(receipt: Receipt): void {
    this.ledger.all = withReceipt(this.all, receipt)
    this.changed({ ...receipt })
  }
}
