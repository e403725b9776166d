// Goes through the rows or links of a list, and brings the page back to each in turn.
import type { RowMark } from '../../../shared/page/element-query.ts'
import type { ActionResult } from '../../../shared/results/items.ts'
import { has, itemOf } from '../../../shared/results/result.ts'
import { rowCall } from '../../actions/reading/loop-calls.ts'
import { hasSamePath } from '../../page/lists/marked-row.ts'
import { evaluate } from '../../tasks/compute/evaluate.ts'
import { addressOf } from '../language/instruction.ts'
import { cellsIn } from './loop-listing.ts'
import { nameRow, type LoopRun, type RowRun } from './row-run.ts'
import type { RowRunner, Scope } from './row-runner.ts'
import type { Rows } from './rows.ts'
import { required } from './step-executor.ts'

export async function openTabs({ executor }: RowRunner): Promise<NonNullable<LoopRun['tabs']>> {
  const { tabs } = itemOf(required(await executor.do({ action: 'tabs', args: {} })).items, 'tabs')!
  return { count: tabs.length, own: tabs.find(({ current }) => current)!.index }
}

export class ListLoop implements Rows {
  readonly rowRuns: RowRun[]
  readonly start: number
  readonly end: number
  /** The page on which the last row was found, which is nearer to the next than the first page is. */
  private foundAt?: string
  private stepsBefore: number

  constructor(
    private readonly outer: RowRunner,
    private readonly loop: LoopRun,
    /** No row has left the page in a state of its own, such as with a dialog open. */
    private isTidy: boolean,
  ) {
    this.rowRuns = loop.rounds
    this.start = outer.rowRun.next + 1
    this.end = outer.replay.program.lines[outer.rowRun.next]!.end
    this.stepsBefore = outer.replay.context.task().steps.length
  }

  scopeOf(round: RowRun): Scope {
    const { scope, values, now } = this.outer
    const own = Object.entries(this.loop.columns!).map(([name, column]) => [name, round.cells![column]!] as const)
    const name = [scope.name, nameRow(round)].filter(Boolean).join(', ')
    const loopRow = round.mark ? this.markOf(round) : scope.loopRow
    const { start, end } = this
    return { start, end, values: { ...values, ...Object.fromEntries(own) }, secrets: scope.secrets, name, now, loopRow }
  }

  async arrive(round: RowRun): Promise<boolean> {
    const { url, where } = this.loop
    if (!this.needsList()) return true
    if (!round.mark) {
      if (url && url !== this.here) await this.open(url)
      return true
    }
    const { items, rows, page } = required(await this.find(round))
    this.foundAt = page?.url
    if (round.mark.twin) this.outer.note('Some rows read the same, and were told apart by their order.')
    const [before, table] = [round.cells!, { columns: itemOf(items, 'table')!.columns, rows: rows! }]
    // A grid may not have drawn every column.
    round.cells = {
      ...before,
      ...cellsIn(
        table,
        rows![0]!,
        Object.keys(before).filter((name) => table.columns.includes(name)),
      ),
    }
    const changed = where?.filter(({ column }) => round.cells![column] !== before[column]) ?? []
    return changed.length === 0 || evaluate(table, { does: 'read', columns: [], where: changed }).rows.length > 0
  }

  /** Closes the tabs that the round has opened, so that they do not pile up. */
  async leave(round: RowRun): Promise<void> {
    const { executor, replay } = this.outer
    const { steps } = replay.context.task()
    const usedTabs = steps
      .slice(this.stepsBefore)
      .some(({ action, items }) => action === 'tabs' || has(items, 'tab_opened'))
    this.isTidy = round.status === 'done'
    if (usedTabs) {
      const [then, now] = [this.loop.tabs!, await openTabs(this.outer)]
      for (let index = now.count; index > then.count; index--)
        await executor.do({ action: 'tabs', args: { index, close: true } })
      if (now.own !== then.own) await executor.do({ action: 'tabs', args: { index: then.own } })
    }
    this.stepsBefore = replay.context.task().steps.length
  }

  private get here(): string {
    return this.outer.replay.context.task().steps.findLast(({ page }) => page)?.page!.url ?? ''
  }

  private markOf({ mark }: RowRun): RowMark {
    const pages = [this.loop.url ?? this.here, this.foundAt].filter((url) => url !== undefined)
    return { ...mark!, list: this.loop.list, pages }
  }

  /** Steps that begin by opening another page need only the row's values. */
  private needsList(): boolean {
    const lines = this.outer.replay.program.lines.slice(this.start, this.end)
    const { instruction } = lines.find((line) => line.instruction.kind !== 'ask') ?? lines[0]!
    const isOpening = instruction.kind === 'action' && instruction.action === 'navigate' && !instruction.onlyIf
    return !isOpening || (addressOf(instruction) ?? '/').startsWith('/')
  }

  private async open(url: string): Promise<void> {
    required(await this.outer.executor.do({ action: 'navigate', args: { url } }))
  }

  /** Looks where the page is, then where the last row was, and then from the list's own address. */
  private async find(round: RowRun): Promise<ActionResult> {
    const { url } = this.loop
    const [mark, here] = [this.markOf(round), this.here]
    const look = (turnsPages: boolean): Promise<ActionResult> => this.outer.executor.do(rowCall(mark, turnsPages))
    if (!url) return look(true)
    const isElsewhere = this.foundAt !== undefined && this.foundAt !== url && this.foundAt !== here
    let result =
      this.isTidy && mark.pages.some((each) => hasSamePath(each, here)) ? await look(!isElsewhere) : undefined
    for (const address of isElsewhere ? [this.foundAt!, url] : [url]) {
      if (result?.status === 'done') break
      await this.open(address)
      result = await look(true)
    }
    if (itemOf(result!.items, 'error')?.code !== 'unsuitable') return result!
    throw new Error(
      'The list is not at its address. End the loop with the steps that lead back to it, such as Go back.',
    )
  }
}
