import type { Paging } from '../../../inpage/find/find-pager.ts'
import type { RecordRow, Records } from '../../../inpage/read/tables/records.ts'
import type { Direction } from '../../../shared/results/items.ts'
import { ActionError, Refusal } from '../errors.ts'
import { PAGER_WORDS, pagerOf, type Pager } from '../locate/named/pager.ts'
import type { Target } from '../locate/target.ts'
import { withPageObject } from '../page-object.ts'
import type { Page } from '../page.ts'
import type { World } from '../world.ts'
import { isBlank, PageRows } from './page-rows.ts'

export const MOST_ROWS = 50_000
const END_PATIENCE_MS = 150
const LATE_ROWS_MS = 1000
/** A feed may never end, and may not grow in rows that could be counted against the limit. */
const MOST_SCROLLS = 5000

/** One page of a list, as far as it was read. */
export interface ListPage extends Records, Pick<Paging, 'counts' | 'mayGoOn'> {
  pager: Pager
  hasGaps: boolean
  /** It was scrolled from end to end. */
  isSwept: boolean
  /** Scrolling to its end could bring no more, since the page would not notice. */
  isStill?: boolean
}

/** Reads one list, and finds it again after its page has been turned. */
export class ListReader {
  world!: World
  private last?: Records

  constructor(
    private readonly page: Page,
    private readonly target: Target | undefined,
    private readonly signal?: AbortSignal,
    /** The selector that found `target`, which is then the list itself, however few rows it has left. */
    private readonly selector?: string,
  ) {}

  /** The rows that the page holds now. */
  async glance(): Promise<ListPage> {
    const [records, rows] = [await this.readRecords(), new PageRows()]
    rows.add(records)
    return { ...records, ...(await this.readPaging()), rows: rows.rows, hasGaps: false, isSwept: false }
  }

  /** Scrolls through the page that was last glanced at, from first to last and from side to side, or until it `isEnough`. */
  async sweep(glanced: ListPage, isEnough?: (drawn: Records) => boolean): Promise<ListPage> {
    const rows = new PageRows()
    const headers: Records['headers'] = {}
    const waitsAtEnd = !glanced.pager.next
    let [scrolls, isVirtual] = [0, false]
    const isFull = (): boolean => rows.size >= MOST_ROWS || this.last!.truncated || scrolls >= MOST_SCROLLS
    const move = async (direction: Exclude<Direction, 'up'>, waits = false): Promise<boolean> => {
      if (isEnough?.(this.last!)) return false
      scrolls++
      return this.scroll(direction, waits)
    }

    // A list may load earlier rows at its top, as a chat does.
    while ((await move('top', true)) && !isFull());
    await move('left')
    do {
      await move('top')
      do {
        rows.add(this.last!)
        isVirtual ||= this.last!.isVirtual
        for (const [column, texts] of Object.entries(this.last!.headers))
          if (texts.length > (headers[column]?.length ?? 0)) headers[column] = texts
        // When the page holds every row already, only its end can bring more.
      } while (!isFull() && (await move(this.last!.isVirtual ? 'down' : 'bottom', waitsAtEnd)))
    } while (!isFull() && (await move('right')))

    const truncated = isFull()
    const found = { rows: rows.rows, headers, hasGaps: rows.hasGaps, isVirtual, hidesColumns: glanced.hidesColumns }
    return { ...this.last!, ...(await this.readPaging()), ...found, truncated, isSwept: true }
  }

  /** Whether the page could learn that the list was scrolled, and so load more of it. */
  async noticesScrolling(): Promise<boolean> {
    const { world } = this
    const scroller = await world.call('unobservedScroller')
    if (scroller === undefined) return true
    return withPageObject(world, scroller, async (own) => {
      const around = ['this.ownerDocument', 'this.ownerDocument.defaultView'].map(async (path) => {
        const request = { objectId: own, functionDeclaration: `function () { return ${path} }` }
        return (await world.session.send('Runtime.callFunctionOn', request)).result.objectId!
      })
      const replies = await Promise.all(
        [own, ...(await Promise.all(around))].map((objectId) =>
          world.session.send('DOMDebugger.getEventListeners', { objectId, depth: 1 }),
        ),
      )
      return replies.some(({ listeners }) => listeners.some(({ type }) => /scroll|wheel/.test(type)))
    })
  }

  /** Gives a page that answers late, with no request to wait for, the time to change. */
  async waitForChange(changeCount: number | null = null): Promise<void> {
    await this.world.call('nextChange', changeCount, LATE_ROWS_MS)
    await this.world.call('quiet')
  }

  /** Scrolls and reads again, unless the list is at that end already. Says whether it moved. */
  private async scroll(direction: Exclude<Direction, 'up'>, waitsAtEnd: boolean): Promise<boolean> {
    const { activity } = this.page
    const before = this.last!
    this.signal?.throwIfAborted()
    activity.begin()
    try {
      const { pixels, atEnd } = await this.world.call('scrollRecords', direction)
      if (pixels === 0) return false
      const { changeCount } = await this.world.call('quiet')
      // A feed loads more when its end is reached.
      if (atEnd && waitsAtEnd) await this.world.call('nextChange', changeCount, END_PATIENCE_MS)
      const wasLoading = activity.patienceMs > 0
      while (activity.patienceMs > 0) await activity.next(activity.patienceMs)
      if (wasLoading) await this.world.call('quiet')
      if (isBehind(before, await this.readRecords(), direction === 'down' && !atEnd)) {
        await this.waitForChange(changeCount)
        await this.readRecords()
      }
      return true
    } finally {
      activity.end()
    }
  }

  private async readPaging(): Promise<Pick<ListPage, 'pager' | 'counts' | 'mayGoOn'>> {
    const paging = await this.world.call('readPaging', PAGER_WORDS)
    return { pager: pagerOf(paging), counts: paging.counts, mayGoOn: paging.mayGoOn }
  }

  async readRecords(): Promise<Records> {
    const { page, target, last } = this
    if (target && !last) {
      this.world = target.world
      return (this.last = await target.call('readRecords', this.selector ?? null, MOST_ROWS))
    }
    const owner = last && this.world.owner
    this.world = owner ? await page.frames.child(owner.world, owner.id) : await page.frames.main()
    return (this.last = await this.world
      .call('readRecords', null, last?.selector ?? null, MOST_ROWS)
      .catch((error: unknown) => {
        throw error instanceof Refusal
          ? new ActionError(error.code, `The page ${error.failure.reason}`, error.failure.advice)
          : error
      }))
  }
}

/** Whether a virtual list has yet to draw the rows that it was scrolled to, or shows blanks in their place. */
function isBehind(before: Records, now: Records, expectsRows: boolean): boolean {
  if (!before.isVirtual || !expectsRows) return false
  const end = ({ rows }: Records): RecordRow | undefined => rows.at(-1)
  const hasNoNewRow = !end(now) || (now.showsEnd && end(now)!.bottom <= (end(before)?.bottom ?? 0))
  return hasNoNewRow || (isBlank(end(now)!) && !isBlank(end(before) ?? end(now)!))
}
