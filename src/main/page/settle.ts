import type { Notices } from '../../inpage/notices.ts'
import { describeLoadError } from '../../shared/load-errors.ts'
import { clip, count } from '../../shared/text.ts'
import { describeRemoved, isUnchanged, type Changes } from './changes.ts'
import { ActionError, DocumentGone } from './errors.ts'
import { controlsOf, inert, quoted, wordsOf } from './format.ts'
import { INTERRUPTED, type Page } from './page.ts'
import { look, SCREEN_BUDGET, snapshotOf, type Look } from './snapshot.ts'
import type { Target } from './target.ts'
import type { World } from './world.ts'

export interface SettleOptions {
  signal: AbortSignal
  target?: Target
  /** How long to wait for a first effect. */
  patienceMs: number
  /** The target's own new value is not the effect being waited for. */
  ignoreTarget?: boolean
  /** Lines that left the screen have not gone. */
  scrolls?: boolean
}

export interface Report {
  /** What changed, or a new page's snapshot. Empty when nothing did. */
  text: string
  navigated: boolean
  /** The page is little but a captcha. */
  captcha: boolean
}

/** Long enough for an effect on a 300 ms timer. */
export const CLICK_PATIENCE_MS = 450
const EMPTY_PAGE_PATIENCE_MS = 1500
const BUSY_PATIENCE_MS = 4000
const LONGEST_SETTLE_MS = 6000
const BUSY_WORDS = /^(\p{L}+ing\b[\p{L} ]{0,24}(…|\.\.\.)|loading|please wait.{0,3}|one moment.{0,3})$/iu
const CHANGES_BUDGET = SCREEN_BUDGET - 100

function ignoreGone(error: unknown): undefined {
  if (error instanceof DocumentGone) return undefined
  throw error
}

function saysBusy(changes: Changes): boolean {
  return changes.added.some((line) =>
    [wordsOf(line), ...controlsOf(line).map(({ name }) => name)].some((text) => BUSY_WORDS.test(text)),
  )
}

/** One action's wait: from before its input until the page has finished responding. */
export class Settling {
  private readonly documents: number
  private readonly effects: number
  private wasBusy = false
  private worlds: World[] = []
  private since = performance.now()

  constructor(
    private readonly page: Page,
    private readonly options: SettleOptions,
  ) {
    this.documents = page.activity.documents
    this.effects = page.activity.effects
  }

  /** Call before the input, so that nothing it causes is missed. `fresh` skips the page that is being left. */
  async begin(fresh = false): Promise<void> {
    const { page } = this
    page.activity.begin()
    if (fresh || page.activity.dialog) return
    if (!page.baseline.isSet) {
      const { reading, shown, isWhole } = await look(page)
      page.baseline.set(reading, shown, isWhole)
    }
    this.worlds = [...new Set([await page.frames.main(), this.options.target?.world ?? []].flat())]
    const busy = await Promise.all(this.worlds.map((world) => world.call('beginAction').catch(ignoreGone)))
    this.wasBusy = busy.includes(true)
  }

  async finish(): Promise<Report> {
    const { page } = this
    this.since = performance.now()
    try {
      const seen = await this.untilSettled()
      if (seen !== INTERRUPTED) return await this.report(seen)
      const { dialog } = page.activity
      return { text: dialog ? describeDialog(dialog) : '', navigated: this.navigated, captcha: false }
    } finally {
      page.activity.end()
    }
  }

  /** Ends the action with no wait and no report. Its changes come with the next result. */
  abandon(): void {
    this.page.activity.end()
    for (const world of this.worlds) world.call('endAction').catch(() => {})
  }

  private get navigated(): boolean {
    return this.page.activity.documents !== this.documents
  }

  private async untilSettled(): Promise<Look | typeof INTERRUPTED> {
    const { page, options } = this
    const { activity } = page
    const elapsed = (): number => performance.now() - this.since
    for (;;) {
      options.signal.throwIfAborted()
      if (page.cdp.closed) throw page.cdp.closed
      if (activity.dialog?.type === 'beforeunload') await activity.next(100)
      if (activity.dialog) return INTERRUPTED
      if (activity.isNavigating) {
        await activity.next(Math.min(activity.patienceMs, 250))
        if (this.navigated || activity.isFetchingDocument) this.since = performance.now()
        continue
      }
      if (activity.isFetchingDocument) {
        await page.cdp.root.send('Page.stopLoading')
        throw new ActionError('The site did not answer in time, and loading was stopped. Try again later.')
      }
      if (activity.failure?.network && this.navigated) {
        throw new ActionError(describeLoadError(activity.url, activity.failure.network, activity.failure.status))
      }
      const isOverdue = elapsed() > LONGEST_SETTLE_MS
      if (activity.patienceMs > 0 && !isOverdue) {
        await activity.next(activity.patienceMs)
        continue
      }

      const counts = await page.unlessDialog(this.quiet())
      if (counts === INTERRUPTED || activity.isNavigating || (activity.patienceMs > 0 && !isOverdue)) continue
      const seen = await page.unlessDialog(look(page))
      if (seen === INTERRUPTED || activity.isNavigating) continue
      const wait = this.patienceFor(seen) - elapsed()
      if (wait <= 0) return seen
      const changed = seen.reading.worlds.map((world) =>
        world.call('nextChange', counts.get(world) ?? null, wait).catch(() => {}),
      )
      await Promise.race([activity.next(wait), ...changed])
    }
  }

  private async quiet(): Promise<Map<World, number>> {
    const worlds =
      this.navigated || this.worlds.length === 0 ? [await this.page.frames.main().catch(ignoreGone)] : this.worlds
    const counts = new Map<World, number>()
    await Promise.all(
      worlds.map(async (world) => {
        const result = await world?.call('quiet').catch(ignoreGone)
        if (!world || !result) return
        counts.set(world, result.changeCount)
        if (result.downloadsAsked > 0 && this.page.activity.effects === this.effects)
          this.page.activity.expect('download', 4000)
      }),
    )
    return counts
  }

  /** Waiting goes on only while nothing has happened yet, or the page says that it is busy. */
  private patienceFor({ reading, shown, isWhole }: Look): number {
    const { page, options } = this
    const changes = page.baseline.compare(shown, isWhole)
    if (this.navigated || !page.baseline.isSet) {
      if (shown.length < 12 && (reading.busy || saysBusy(changes))) return BUSY_PATIENCE_MS
      return shown.length === 0 && reading.contentType === 'text/html' && reading.url !== 'about:blank'
        ? EMPTY_PAGE_PATIENCE_MS
        : 0
    }
    if ((reading.busy && !this.wasBusy) || saysBusy(changes)) return BUSY_PATIENCE_MS
    if (page.activity.effects !== this.effects) return 0

    const { target } = options
    const isTargetAlone = (parts: Changes['added'][number]['parts']): boolean =>
      parts.every((part) => typeof part === 'object' && part?.id === target?.id)
    const disabledItself = changes.added.some(
      ({ parts }) => isTargetAlone(parts) && JSON.stringify(parts).includes('"disabled"'),
    )
    const news = changes.added.filter(
      (line) => !line.restless && !((options.ignoreTarget || disabledItself) && isTargetAlone(line.parts)),
    )
    const removed = changes.removed.filter((line) => !line.restless)
    return isUnchanged({ ...changes, added: news, removed }) ? options.patienceMs : 0
  }

  private async report(seen: Look): Promise<Report> {
    const { page, navigated } = this
    const { activity, baseline } = page
    const { reading, shown, isWhole } = seen
    const notes = [
      navigated && activity.failure?.status && `note: the server answered with HTTP ${activity.failure.status}.`,
      activity.unansweredRequests > 0 &&
        `note: still waiting for ${count(activity.unansweredRequests, 'request')}. Use wait.`,
      activity.keptFromLeaving &&
        'dialog: the page warns of unsaved changes, and was not left. To leave anyway, use dialog with accept, then try again.',
    ]
    if (navigated || !baseline.isSet) {
      const text = [await snapshotOf(page, seen), ...notes].filter(Boolean).join('\n')
      return { text, navigated: true, captcha: reading.captcha }
    }

    const changes = baseline.compare(shown, isWhole)
    const moved = reading.url !== baseline.url && `url: ${inert(clip(reading.url, 160))}`
    const scrolled = !isWhole && (this.options.scrolls === true || baseline.scrollTop !== reading.scrollTop)
    baseline.set(reading, shown, isWhole)
    const notices = await Promise.all(this.worlds.map((world) => world.call('endAction').catch(ignoreGone)))
    const footer = [describeRemoved(changes, scrolled), ...describeNotices(notices, seen), ...notes]
      .filter(Boolean)
      .join('\n')
    const text = await page.pager.first({ header: moved || undefined, lines: changes.added, footer }, CHANGES_BUDGET)
    return { text, navigated: false, captcha: reading.captcha && changes.added.length > 0 }
  }
}

function describeNotices(notices: (Notices | undefined)[], { shown }: Look): string[] {
  const all = notices.filter((each) => each !== undefined)
  if (all.every(({ brief, offScreen }) => brief.length + offScreen.length === 0)) return []
  const onScreen = shown.map(wordsOf).join('\n')
  const list = (prefix: string, texts: string[]): string[] => {
    const news = [...new Set(texts)].filter((text) => !onScreen.includes(text) && !BUSY_WORDS.test(text)).slice(0, 3)
    return news.length > 0 ? [`${prefix} ${news.map((text) => quoted(clip(text, 120))).join(', ')}`] : []
  }
  return [
    ...list(
      'briefly:',
      all.flatMap(({ brief }) => brief),
    ),
    ...list(
      'note: off screen,',
      all.flatMap(({ offScreen }) => offScreen),
    ),
  ]
}

export function describeDialog({ type, message }: { type: string; message: string }): string {
  const answers = type === 'alert' ? 'accept' : type === 'prompt' ? 'accept and text, or dismiss' : 'accept or dismiss'
  return `dialog: ${type} ${quoted(clip(message, 400))}. Answer it first: use dialog with ${answers}.`
}
