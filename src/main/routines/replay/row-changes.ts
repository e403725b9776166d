import { describeOutcome, isUnsent, neverSent, type Receipt } from '../../../shared/tasks/receipt.ts'
import { quote } from '../../page/locate/phrases/quoting.ts'
import type { TaskContext } from '../../tasks/runner/task-context.ts'
import { mayCommit } from '../language/instruction.ts'
import type { ProgramLine } from '../language/program.ts'
import { refusedField } from './after-step.ts'
import type { RowRun } from './row-run.ts'
import { explain, required } from './step-executor.ts'

/** A step was done and went wrong, after `rowRun.next` had moved past it. */
export class FailedAfter extends Error {
  constructor(
    readonly line: ProgramLine,
    message: string,
  ) {
    super(message)
  }
}

function mayHaveArrived({ state, code }: Receipt): boolean {
  return state === 'confirmed' || (state === 'unknown' && code !== 'not_sent')
}

function describe(receipt: Receipt): string {
  return `${receipt.summary}: ${describeOutcome(receipt)}`
}

/** Follows what comes of one row's changes. Its checks throw when the row can no longer be done. */
export class RowChanges {
  /** The latest step that may have sent a form and loaded no page, with the number of the row's receipts before it. */
  press?: { line: ProgramLine; receipts: number }
  private readonly earlier: Set<string>

  constructor(
    private readonly context: TaskContext,
    private readonly rowRun: RowRun,
    /** What the row has typed so far, in lower case. */
    private readonly typed: Set<string>,
  ) {
    this.earlier = new Set(context.task().receipts.map(({ id }) => id))
  }

  get receipts(): Receipt[] {
    return this.context.task().receipts.filter(({ id }) => !this.earlier.has(id))
  }

  /** The later steps would build on a change that the site did not make. */
  checkReceipts(line: ProgramLine): void {
    const { receipts } = this
    this.rowRun.hasSent ||= receipts.some(mayHaveArrived)
    const rejected = receipts.find(({ state }) => state === 'rejected')
    if (rejected) this.reject(line, describe(rejected))
  }

  /** A form that fails its own checks sends nothing, and may leave no receipt. Call this before its page is left. */
  async checkPress(): Promise<void> {
    const { press, typed, rowRun, context } = this
    this.press = undefined
    if (!press || typed.size === 0 || (rowRun.row === undefined && !typed.has(''))) return
    if (this.receipts.slice(press.receipts).some(mayHaveArrived)) return
    const { items } = required(await context.act({ action: 'snapshot', args: {} }))
    const field = refusedField(items, typed)
    if (field) this.reject(press.line, `Nothing was sent: the page marks ${quote(field.name)} as missing or wrong.`)
  }

  /** Waits for what is still on its way after the `last` step, and notes a doubt that remains. */
  async checkEnd(last: ProgramLine): Promise<void> {
    const held = await this.context.heldBack()
    this.checkReceipts(last)
    if (held) throw new Error(explain(held))
    const unsent = neverSent(this.receipts, 0)
    if (unsent) this.reject(this.press?.line ?? last, unsent)
    await this.checkPress()
    // A click that sent nothing may only have led to the change that followed it.
    const doubted = this.receipts.find(
      (receipt, at, all) => receipt.state !== 'confirmed' && (!isUnsent(receipt) || at === all.length - 1),
    )
    // A page may keep its data to itself, but an empty field is the likelier reason, unless a later step has checked.
    if (doubted?.code === 'not_sent' && this.typed.has('') && mayCommit(last.instruction))
      this.reject(last, describe(doubted))
    this.rowRun.doubt = doubted && describe(doubted)
  }

  private reject(line: ProgramLine, why: string): never {
    this.rowRun.wasRejected = true
    throw new FailedAfter(line, why)
  }
}
