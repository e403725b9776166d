import { setTimeout as sleep } from 'node:timers/promises'
import { clip } from '../../shared/text/strings.ts'
import { inert } from '../page/snapshot/format.ts'
import { Settling } from '../page/settle/settle.ts'
import { describeSaved } from '../../shared/tasks/step-output.ts'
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
    return settling.finish()
  })
}

/** Adds what has happened around the page to a result, and follows a tab that opened or closed. */
export async function withNews(context: ActionContext, output: Output): Promise<Output> {
  const { space } = context
  if (!space.hasNews && space.downloading.length === 0) return output
  const lines = space.downloading.map((path) => `download: still saving ${path}. Use wait with download.`)
  const files = [...(output.files ?? [])]
  let hasMoved = false
  for (const news of space.takeNews()) {
    if (news.kind === 'note') lines.push(`note: ${inert(clip(news.text, 300))}`)
    else if (news.kind === 'download') {
      files.push(news.file)
      lines.push(describeSaved(news.file))
    } else if (news.kind === 'tab_closed') {
      hasMoved = space.tabs.length > 0
      lines.push(`tab: it closed${hasMoved ? ', and this one is current again' : '. No tab is left'}.`)
    } else if (space.tabs.some(({ id }) => id === news.tabId)) {
      const [from, to] = [space.activeTab?.id, news.tabId].map(
        (tabId) => space.tabs.findIndex(({ id }) => id === tabId) + 1,
      )
      space.selectTab(news.tabId)
      hasMoved = true
      lines.push(`tab: ${to} opened, and is now current. To go back, use tabs with index ${from}.`)
    }
  }
  const arrival = hasMoved
    ? await arriveInTab(context).catch((error: Error): Output => ({ text: `note: ${error.message}` }))
    : undefined
  const text = [output.text, ...new Set(lines), arrival?.text].filter(Boolean).join('\n')
  return { ...output, text, files, captcha: arrival ? arrival.captcha : output.captcha }
}
