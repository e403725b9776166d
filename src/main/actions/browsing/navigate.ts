import { z } from 'zod'
import { webAddress } from '../../../shared/browser/addresses.ts'
import { describeLoadError } from '../../../shared/browser/load-errors.ts'
import { done } from '../../../shared/results/result.ts'
import { HIDDEN } from '../../../shared/secrets/spans.ts'
import { clip } from '../../../shared/text/strings.ts'
import { ActionError } from '../../page/errors.ts'
import type { Page } from '../../page/page.ts'
import { RESPONSE_DEADLINE_MS } from '../../page/settle/navigation.ts'
import type { Effect } from '../../safety/policy/effect.ts'
import { defineAction, flag, type ActionContext, type Output, type Plan } from '../action.ts'
import { perform } from '../perform.ts'

export function addressFor({ page, space }: ActionContext, text: string): string {
  const base = page.activity.url
  const isPath = text.startsWith('/') && base.startsWith('http')
  const url = text === 'about:blank' ? text : webAddress(isPath ? new URL(text, base).href : text)
  if (!url) {
    const reason = `"${clip(text, 80)}" is not a web address. Give an http or https URL, or back, forward or reload.`
    throw new ActionError('invalid', reason)
  }
  const whole = space.secrets.restoreAddress(url)
  if (whole) return whole
  throw new ActionError(
    'invalid',
    `The address has ${HIDDEN} in place of a secret that Errand does not hold for it.`,
    'Click the link on its page, or ask the user for the whole address.',
  )
}

async function leave(context: ActionContext, go: () => Promise<unknown>): Promise<Output> {
  const { page, signal } = context
  const { activity } = page
  if (activity.dialog) {
    activity.dialog = undefined
    await page.cdp.root.send('Page.handleJavaScriptDialog', { accept: false })
  }
  // With no baseline the result is a whole snapshot, also when only the address's fragment changes.
  page.baseline.clear()
  // A tab that waits for a response answers nothing else.
  const stopLoading = (): void => void (activity.navigation.isFetching && page.giveUpLoading())
  signal.addEventListener('abort', stopLoading)
  return perform(context, {
    patienceMs: 0,
    leaves: true,
    whenUnchanged: 'silent',
    async input() {
      activity.navigation.reach('requested')
      await go()
    },
    outcome() {
      if (activity.keptFromLeaving) throw new ActionError('dialog_open', 'The page was not left.')
      return undefined
    },
  }).finally(() => signal.removeEventListener('abort', stopLoading))
}

export async function load(context: ActionContext, url: string): Promise<Output> {
  const { page, space } = context
  const { navigation } = page.activity
  const { documents, url: from } = navigation
  let failure: string | undefined
  const output = await leave(context, async () => {
    const { errorText } = await page.cdp.root.send('Page.navigate', { url }, RESPONSE_DEADLINE_MS)
    const code = errorText?.replace('net::', '')
    if (page.activity.keptFromLeaving) return
    if (code === 'ERR_ABORTED') page.activity.expect('download', 500)
    else failure = code && describeLoadError(url, code, navigation.errorStatus)
  })
  if (failure) throw new ActionError('load_failed', failure)
  const stayed = navigation.documents === documents && navigation.url === from && from !== url
  if (!stayed || page.activity.dialog) return output
  if (space.hasNews || space.downloading.length > 0) return done()
  throw new ActionError('load_failed', `${clip(url, 200)} sent no page to show, so the tab stays where it was.`)
}

async function historyEntry(page: Page, step: number): Promise<number> {
  const { entries, currentIndex } = await page.cdp.root.send('Page.getNavigationHistory')
  const entry = entries[currentIndex + step]
  if (!entry || entry.url === 'about:blank')
    throw new ActionError('invalid', `There is no page to go ${step < 0 ? 'back' : 'forward'} to.`)
  return entry.id
}

function planDownload(context: ActionContext, url: string): Plan {
  const { page, space } = context
  const input = async (): Promise<void> => {
    page.activity.expect('download', RESPONSE_DEADLINE_MS)
    space.download(url)
  }
  const effect: Effect = { gesture: 'activate', url: page.activity.url, labels: ['Download'], context: url }
  return { summary: `Download ${url}`, address: url, effect, run: () => perform(context, { patienceMs: 0, input }) }
}

export const navigate = defineAction({
  name: 'navigate',
  description: 'Open a URL, or back, forward, reload. Returns a snapshot.',
  help: 'Opens a page and returns its snapshot. It creates the Space if needed.',
  arguments: {
    url: z.string().trim().min(1).max(32_000).describe('An http or https address, or `back`, `forward` or `reload`'),
    download: flag('Save the file at the address instead of showing it'),
  },
  positionals: ['url'],
  examples: ['navigate https://example.com', 'navigate back'],
  readOnly: false,
  offered: 'always',
  opensSpace: true,
  worksInDialog: true,
  async plan(context, { url, download }) {
    const { page } = context
    const { root } = page.cdp
    if (url === 'reload') {
      const run = (): Promise<Output> => leave(context, () => root.send('Page.reload'))
      if (!page.activity.navigation.wasPosted) return { summary: 'Reload the page', leavesPage: true, run }
      return {
        summary: 'Send the form again by reloading',
        leavesPage: true,
        effect: { gesture: 'repost', url: page.activity.url, labels: [] },
        run,
      }
    }
    if (url === 'back' || url === 'forward') {
      const entryId = await historyEntry(page, url === 'back' ? -1 : 1)
      const run = (): Promise<Output> => leave(context, () => root.send('Page.navigateToHistoryEntry', { entryId }))
      return { summary: `Go ${url}`, leavesPage: true, run }
    }
    const address = addressFor(context, url)
    if (download) return planDownload(context, address)
    const secret = URL.parse(address)?.password
    return { summary: `Open ${address}`, address, leavesPage: true, secret, run: () => load(context, address) }
  },
})
