import type { Records } from '../../../inpage/read/tables/records.ts'
import type { Coverage } from '../../../shared/results/items.ts'
import { ActionError, Refusal } from '../errors.ts'
import { NEXT_PAGE_WORDS, nextPageAmong } from '../locate/named/pager.ts'
import { Target } from '../locate/target.ts'
import type { Page } from '../page.ts'
import type { World } from '../world.ts'

const MOST_ROWS = 50_000
const END_PATIENCE_MS = 150

/** Collects the rows of one list, each once, through scrolling and paging. */
export class Harvest {
  readonly rows: Record<string, string>[] = []
  columns: string[] = []
  stated?: number
  nextPage?: Target
  private readonly seen = new Set<string>()
  /** The first row of the page being read. Equal rows on different pages are different records. */
  private pageKey?: string
  private sweptRows = 0
  private last?: Records
  private world?: World

  constructor(
    private readonly page: Page,
    private readonly target: Target | undefined,
    private readonly signal: AbortSignal,
  ) {}

  get isFull(): boolean {
    return this.rows.length >= MOST_ROWS || this.last?.truncated === true
  }

  /** Reads the rows that the page holds now. */
  async readVisible(): Promise<void> {
    const records = await this.readRecords()
    this.last = records
    this.columns = [...new Set([...this.columns, ...records.columns])]
    this.stated = records.stated ?? this.stated
    const next = nextPageAmong(records.pagers)
    this.nextPage = next && new Target(this.world!, next.id, 'The pager')
    for (const { cells, position } of records.rows) {
      this.pageKey ??= JSON.stringify(cells)
      const key = this.pageKey + JSON.stringify([position, cells])
      if (this.seen.has(key) || this.rows.length >= MOST_ROWS) continue
      this.seen.add(key)
      this.rows.push(cells)
    }
  }

  /** Reads this page's rows from first to last. Returns how many rows there are that the last sweep lacked. */
  async sweep(): Promise<number> {
    const before = this.sweptRows
    if (before === 0) this.forget()
    await this.readRecords()
    await this.scroll('top')
    this.pageKey = undefined
    for (let isLast = false; ;) {
      const known = this.rows.length
      await this.readVisible()
      if (this.isFull || (isLast && this.rows.length === known)) break
      // When the page holds every row already, only its end can bring more.
      isLast = await this.scroll(this.last!.isPartial ? 'down' : 'bottom')
    }
    this.sweptRows = this.rows.length
    return this.rows.length - before
  }

  /** How far the rows reach when the pager is not followed. */
  get reach(): Coverage['end'] {
    if (this.isFull) return 'limit'
    return this.nextPage || this.last?.isPartial || (this.stated ?? 0) > this.rows.length ? 'more' : 'no_pager'
  }

  private forget(): void {
    this.rows.length = 0
    this.seen.clear()
  }

  private async scroll(direction: 'top' | 'down' | 'bottom'): Promise<boolean> {
    const { activity } = this.page
    this.signal.throwIfAborted()
    activity.begin()
    const { pixels, atEnd } = await this.world!.call('scrollRecords', direction)
    if (pixels > 0) {
      const { changeCount } = await this.world!.call('quiet')
      // A feed loads more when its end is reached.
      if (atEnd && direction !== 'top' && !this.nextPage)
        await this.world!.call('nextChange', changeCount, END_PATIENCE_MS)
      const wasLoading = activity.patienceMs > 0
      while (activity.patienceMs > 0) await activity.next(activity.patienceMs)
      if (wasLoading) await this.world!.call('quiet')
    }
    activity.end()
    return atEnd
  }

  private async readRecords(): Promise<Records> {
    const { page, target, last } = this
    if (target && !last) {
      this.world = target.world
      return target.call('readRecords', null, MOST_ROWS, NEXT_PAGE_WORDS)
    }
    this.world = this.world?.owner
      ? await page.frames.child(this.world.owner.world, this.world.owner.id)
      : await page.frames.main()
    return this.world
      .call('readRecords', null, last?.selector ?? null, MOST_ROWS, NEXT_PAGE_WORDS)
      .catch((error: unknown) => {
        throw error instanceof Refusal
          ? new ActionError(error.code, `The page ${error.failure.reason}`, error.failure.advice)
          : error
      })
  }
}
