import type { ActionResult, ResultItem } from '../../../shared/results/items.ts'
import { has, itemOf, told } from '../../../shared/results/result.ts'
import { exactQueriesFor } from '../../page/locate/describe/locators.ts'
import { formatLocator } from '../../page/locate/phrases/locator-syntax.ts'
import type { Target } from '../../page/locate/target.ts'
import type { Page } from '../../page/page.ts'
import type { Steps } from '../action.ts'

/** What each click says of the page is outdated by the next. */
const OUTDATED = new Set<ResultItem['kind']>([
  'acted',
  'unchanged',
  'lines',
  'gone',
  'page',
  'outline',
  'more',
  'pending',
])

/**
 * A click on "+" changes its own row's count, and so makes its ref stale. The row's name finds it again, unless that
 * has a number, which may be a position that the next record takes.
 */
async function locatorByRow(page: Page, { world, id }: Target): Promise<string | undefined> {
  const query = (await exactQueriesFor(page))(world, id)
  return query?.row && !/\d/.test(query.row) ? formatLocator(query) : undefined
}

/** Each click passes the gate by itself, so that one approval never covers several. It ends with the page as it then is. */
export async function clickRepeatedly(
  page: Page,
  steps: Steps,
  click: { action: string; args: object },
  target: Target,
  times: number,
): Promise<ActionResult> {
  const locator = await locatorByRow(page, target)
  const results: ActionResult[] = []
  let isStopped = false
  while (results.length < times && !isStopped) {
    const isSamePage = !results.some(({ items }) => has(items, 'page') || has(items, 'address'))
    let result = await steps.run(click)
    if (locator && results.length > 0 && isSamePage && itemOf(result.items, 'error')?.code === 'stale')
      result = await steps.run({ ...click, args: { ...click.args, target: locator } })
    results.push(result)
    const isElsewhere = (['dialog', 'tab_opened', 'tab_closed', 'handed_back'] as const).some((kind) =>
      has(result.items, kind),
    )
    isStopped = result.status !== 'done' || isElsewhere
  }
  const last = results.at(-1)!
  const clicks = results.filter(({ status }) => status === 'done').length
  const lasting = results.flatMap(({ items }) => items.filter(({ kind }) => !OUTDATED.has(kind)))
  const view = has(last.items, 'dialog') ? undefined : await steps.run({ action: 'snapshot', args: {} })
  const items = told(
    clicks > 0 && { kind: 'acted', verb: 'clicked_repeatedly', target: target.label, clicks, times },
    ...lasting,
    ...(view?.status === 'done' ? view.items : []),
  )
  return { status: last.status, items }
}
