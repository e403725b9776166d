import type { ActionResult, ResultItem } from '../../../shared/results/items.ts'
import { has, told } from '../../../shared/results/result.ts'
import type { ActionCall, Steps } from '../action.ts'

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

/** Each click passes the gate by itself, so that one approval never covers several. It ends with the page as it then is. */
export async function clickRepeatedly(
  steps: Steps,
  click: ActionCall,
  target: string,
  times: number,
): Promise<ActionResult> {
  const results: ActionResult[] = []
  let isStopped = false
  while (results.length < times && !isStopped) {
    const result = await steps.run(click)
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
    clicks > 0 && { kind: 'acted', verb: 'clicked_repeatedly', target, clicks, times },
    ...lasting,
    ...(view?.status === 'done' ? view.items : []),
  )
  return { status: last.status, items }
}
