import { setTimeout as sleep } from 'node:timers/promises'
import type { ResultItem } from '../../shared/results/items.ts'
import { done } from '../../shared/results/result.ts'
import { clip } from '../../shared/text/strings.ts'
import { ActionError } from '../page/errors.ts'
import { Settling } from '../page/settle/settle.ts'
import type { ActionContext, Output } from './action.ts'

const DOWNLOAD_PATIENCE_MS = 3000
const POLL_MS = 10

export async function untilDownloaded(
  { space, signal }: ActionContext,
  patienceMs = DOWNLOAD_PATIENCE_MS,
): Promise<void> {
  const giveUpAt = performance.now() + patienceMs
  while (space.downloading.length > 0 && performance.now() < giveUpAt) await sleep(POLL_MS, undefined, { signal })
}

/** A snapshot of the active tab, once it has finished loading. */
export async function arriveInTab({ space, signal }: Pick<ActionContext, 'space' | 'signal'>): Promise<Output> {
  const page = await space.page()
  page.baseline.clear()
  return space.working(async () => {
    const settling = new Settling(page, { signal, patienceMs: 0 })
    await settling.begin(true)
    const { items, captcha } = await settling.finish()
    return { ...done(...items), captcha }
  })
}

/** Adds what has happened around the page to a result, and follows a tab that opened or closed. */
export async function withNews(context: ActionContext, output: Output): Promise<Output> {
  const { space } = context
  if (!space.hasNews && space.downloading.length === 0) return output
  const items = space.downloading.map((path): ResultItem => ({ kind: 'downloading', path }))
  let hasMoved = false
  for (const news of space.takeNews()) {
    if (news.kind === 'note') items.push({ kind: 'notice', text: clip(news.text, 300) })
    else if (news.kind === 'download') items.push(news)
    else if (news.kind === 'tab_closed') {
      hasMoved = space.tabs.length > 0
      items.push({ kind: 'tab_closed', wasLast: !hasMoved })
    } else if (space.tabs.some(({ id }) => id === news.tabId)) {
      const numberOf = (tabId?: string): number => space.tabs.findIndex(({ id }) => id === tabId) + 1
      items.push({ kind: 'tab_opened', index: numberOf(news.tabId), from: numberOf(space.activeTab?.id) })
      space.selectTab(news.tabId)
      hasMoved = true
    }
  }
  const distinct = new Map(items.map((item) => [JSON.stringify(item), item])).values()
  const arrival = hasMoved
    ? await arriveInTab(context).catch((error: Error): Output => done({ kind: 'notice', text: error.message }))
    : undefined
  const captcha = (arrival ?? output).captcha
  return { ...output, items: [...output.items, ...distinct, ...(arrival?.items ?? [])], captcha }
}

/** Errand itself may have stopped a page from loading, and the news then says why. */
export async function failWithNews(context: ActionContext, error: unknown): Promise<never> {
  if (!(error instanceof ActionError) || error.code !== 'load_failed') throw error
  throw error.with({ details: (await withNews(context, done(...(error.extras.details ?? [])))).items })
}
