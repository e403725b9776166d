// Goes to a list's first page, and reads on from there to its last.
import type { ActionResult, Coverage } from '../../../shared/results/items.ts'
import { failure, itemOf } from '../../../shared/results/result.ts'
import { ActionError } from '../../page/errors.ts'
import { MOST_ROWS, type ListPage, type ListReader } from '../../page/lists/list-reader.ts'
import { textOfRow } from '../../page/lists/page-rows.ts'
import type { PageTurn } from '../../page/locate/named/pager.ts'
import type { Page } from '../../page/page.ts'
import type { Steps } from '../action.ts'

const MOST_PAGES = 200

type Stop = Pick<Coverage, 'end' | 'failure'>

export interface AllPages {
  pages: ListPage[]
  /** Why the pager was left before its end. */
  stop?: Stop
}

interface Search {
  /** Whether the rows that are drawn now end the reading. */
  isEnough?: (page: Pick<ListPage, 'rows' | 'headers'>) => boolean
  /** Called while each page is open. */
  onPage?: () => Promise<void>
  /** The earlier pages are left out. */
  fromHere?: boolean
}

function textsOf({ rows }: ListPage): string[] {
  return rows.filter(({ kind }) => kind !== 'footer').map(textOfRow)
}

/** Two pages may hold equal rows, and are then told apart by what the pager says. */
function keyOf(page: ListPage): string {
  return JSON.stringify([page.pager.number, page.counts.from, textsOf(page)])
}

/** Whether a page is the one before with rows added, as after "Load more". A few cells, such as ages, may differ. */
function hasGrown(before: ListPage, now: ListPage): boolean {
  const [old, texts] = [textsOf(before), textsOf(now)]
  return texts.length > old.length && old.filter((text, at) => text === texts[at]).length >= old.length / 2
}

function isAnotherTable({ headers }: ListPage, other: ListPage): boolean {
  const [names, others] = [headers, other.headers].map((each) => Object.values(each).flat())
  // A grid that is scrolled sideways shows other headers.
  return !other.hidesColumns && names!.length > 0 && !names!.some((name) => others!.includes(name))
}

/** Returns the result of a click on the pager if that needs the user. */
export async function readAllPages(
  page: Page,
  reader: ListReader,
  start: ListPage,
  steps: Steps,
  { isEnough, onPage, fromHere }: Search = {},
): Promise<AllPages | ActionResult> {
  const refOf = (id: number): string => `@${page.refs.show(reader.world, id)}`

  async function usePager({ id, option, typed }: PageTurn): Promise<ActionResult> {
    const target = refOf(id)
    if (option !== undefined) return steps.run({ action: 'select', args: { target, text: option } })
    if (!typed) return steps.run({ action: 'click', args: { target } })
    const send = typed.button
      ? { action: 'click', args: { target: refOf(typed.button) } }
      : { action: 'press', args: { key: 'Enter' } }
    const filled = await steps.run({ action: 'fill', args: { target, text: String(typed.page) } })
    return filled.status === 'done' ? steps.run(send) : filled
  }

  async function turn(from: ListPage, way: PageTurn): Promise<ListPage | Stop | ActionResult> {
    const result = await usePager(way)
    if (result.status === 'needs_user') return result
    if (result.status !== 'done') return { end: 'pager_failed', failure: itemOf(result.items, 'error') }
    const status = itemOf(result.items, 'http_error')?.status
    if (status)
      return { end: 'pager_failed', failure: failure('load_failed', `the server answered with HTTP ${status}`) }
    try {
      let now = await reader.glance()
      const isSame = (): boolean => textsOf(now).join() === textsOf(from).join()
      if (now.rows.length === 0 || (!now.isVirtual && isSame())) {
        await reader.waitForChange()
        now = await reader.glance()
      }
      // The field shows the number that was typed, whether or not the page has turned.
      if (way.typed && isSame())
        return { end: 'pager_failed', failure: failure('no_effect', 'the rows stayed the same') }
      if (!isAnotherTable(from, now)) return now
    } catch (error) {
      if (!(error instanceof ActionError) || error.failure.code !== 'unsuitable') throw error
    }
    return { end: 'pager_failed', failure: failure('unsuitable', 'it does not hold the same list') }
  }

  let now = start
  let stop: Stop | undefined
  for (const seen = new Set<string>(); now.pager.previous && !seen.has(keyOf(now));) {
    if (fromHere) break
    if (seen.add(keyOf(now)).size > MOST_PAGES) {
      stop = { end: 'limit' }
      break
    }
    const turned = await turn(now, now.pager.previous)
    if ('status' in turned) return turned
    if ('end' in turned) return { pages: [{ ...now, isSwept: true }], stop: turned }
    now = turned
  }

  const pages: ListPage[] = []
  const seen = new Set<string>()
  for (let turns = 1; ; turns++) {
    now = await reader.sweep(now, isEnough)
    await onPage?.()
    if (isEnough?.(await reader.readRecords())) return { pages: [now] }
    if (seen.has(keyOf(now))) return { pages, stop: { end: 'pager_repeated' } }
    seen.add(keyOf(now))
    const before = pages.at(-1)
    // The page before stays, with no rows, so that it is counted.
    if (before && hasGrown(before, now)) before.rows = []
    pages.push(now)
    const rows = pages.reduce((sum, each) => sum + each.rows.length, 0)
    if (!now.pager.next) return { pages, stop }
    if (now.truncated || rows >= MOST_ROWS || turns === MOST_PAGES) return { pages, stop: { end: 'limit' } }
    const turned = await turn(now, now.pager.next)
    if ('status' in turned) return turned
    if ('end' in turned) return { pages, stop: turned }
    now = turned
  }
}
