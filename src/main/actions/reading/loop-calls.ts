// The readings that only a routine's loop asks for. The log has them as `extract`.
import { labelOf } from '../../../shared/page/candidates.ts'
import type { ElementQuery, RowMark } from '../../../shared/page/element-query.ts'
import type { Table } from '../../../shared/results/content.ts'
import type { Coverage } from '../../../shared/results/items.ts'
import { rowLine } from '../../../shared/results/lines.ts'
import { done, failed, failure } from '../../../shared/results/result.ts'
import { ActionError } from '../../page/errors.ts'
import { coverageOf } from '../../page/lists/coverage.ts'
import { ListReader } from '../../page/lists/list-reader.ts'
import { markedList, markedRowIn } from '../../page/lists/marked-row.ts'
import { gather, type Found } from '../../page/locate/gather.ts'
import { rankByPhrase } from '../../page/locate/rank/rank-phrase.ts'
import { CLEAR_SCORE } from '../../page/locate/rank/ranking.ts'
import { queryForPhrase } from '../../page/locate/resolve.ts'
import { Target } from '../../page/locate/target.ts'
import type { ActionCall, ActionContext, Output, Plan, Steps } from '../action.ts'
import { readAllPages } from './all-pages.ts'

export const LINK_COLUMNS = ['text', 'URL']
const MOST_LOGGED_ROWS = 50

function reading(summary: string, run: (context: ActionContext, steps: Steps) => Promise<Output>): ActionCall {
  const plan = (context: ActionContext): Plan => ({ summary, run: (steps: Steps) => run(context, steps) })
  return { action: 'extract', args: {}, variant: { plan } }
}

function tableResult({ columns, rows }: Table, coverage: Coverage): Output {
  const lines = [columns, ...rows.slice(0, MOST_LOGGED_ROWS)].map(rowLine)
  return { ...done({ kind: 'table', columns, rows: rows.length, coverage }, { kind: 'lines', lines }), rows }
}

/** Brings a row onto the page, and gives its cells as they are now. It looks at the later pages before the earlier. */
export function rowCall(mark: RowMark, turnsPages: boolean): ActionCall {
  return reading('Find the next row', async ({ page, signal }, steps) => {
    const list = await markedList(page, mark, signal)
    if (!list) return failed(failure('unsuitable', 'The page does not show the list.'))
    const { reader } = list
    let row = markedRowIn(list.drawn, mark)
    for (const fromHere of turnsPages ? [true, false] : []) {
      if (row) break
      const isEnough = (drawn: Parameters<typeof markedRowIn>[0]): boolean => !!(row = markedRowIn(drawn, mark))
      const read = await readAllPages(page, reader, await reader.glance(), steps, { isEnough, fromHere })
      if ('status' in read) return read
    }
    if (row) return tableResult(row, { end: 'unconfirmed' })
    return failed(failure('not_found', 'The list no longer has this row, or it cannot be told from another.'))
  })
}

/** The links that fit the words, with each address once. */
export function linksCall(target: ElementQuery, everyPage: boolean): ActionCall {
  return reading('List the links', async ({ page, signal }, steps) => {
    const links = new Map<string, Found>()
    const onPage = async (): Promise<void> => {
      const { candidates, truncated } = await gather(page, queryForPhrase(target))
      if (truncated) throw new ActionError('ambiguous', 'The page has too many such links. Say more of their words.')
      const { ranked } = rankByPhrase(target, undefined, candidates)
      const fitting = new Set(ranked.filter(({ score }) => score >= CLEAR_SCORE).map(({ candidate }) => candidate))
      for (const link of candidates.filter((each) => fitting.has(each) && each.role === 'link')) {
        if (!link.href || /#!?$/.test(link.href))
          throw new ActionError('unsuitable', 'These links have no addresses. Go through their rows: For each row.')
        if (!links.has(link.href)) links.set(link.href, link)
      }
    }
    await onPage()
    let coverage: Coverage = { end: 'no_pager' }
    if (everyPage) {
      const [first] = links.values()
      const around = first && new ListReader(page, new Target(first.world, first.id, 'The link'), signal)
      // Links that are in no list of their own go on with the page's main one.
      const isListed = await around?.readRecords().catch(() => undefined)
      const reader = isListed ? around! : new ListReader(page, undefined, signal)
      links.clear()
      const read = await readAllPages(page, reader, await reader.glance(), steps, { onPage })
      if ('status' in read) return read
      coverage = coverageOf(read.pages, read.stop)
    }
    return tableResult({ columns: LINK_COLUMNS, rows: [...links].map(([url, link]) => [labelOf(link), url]) }, coverage)
  })
}
