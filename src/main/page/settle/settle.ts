import type { Notices } from '../../../inpage/watch/notices.ts'
import type { Calm } from '../../../inpage/watch/quiet.ts'
import { describeLoadError } from '../../../shared/browser/load-errors.ts'
import { wordsOf } from '../../../shared/results/lines.ts'
import { ActionError, ignoreGone } from '../errors.ts'
import type { Target } from '../locate/target.ts'
import { INTERRUPTED, type Page } from '../page.ts'
import type { Changes } from '../snapshot/changes.ts'
import { look, type Look } from '../snapshot/look.ts'
import { dialogItem, reportChanges, reportNewPage, type Report } from '../snapshot/report.ts'
import type { World } from '../world.ts'
import {
  BUSY_PATIENCE_MS,
  EMPTY_PAGE_PATIENCE_MS,
  hasResponded,
  isBetweenViews,
  patienceForNewPage,
  saysBusy,
  untilContentIsDue,
  untilNextTimer,
} from './patience.ts'

export interface SettleOptions {
  signal: AbortSignal
  target?: Target
  /** How long to wait for a first effect. */
  patienceMs: number
  /** The target's own new value, or its file chooser, is not the effect being waited for. */
  ignoreTarget?: boolean
  /** Lines that left the screen have not gone. */
  scrolls?: boolean
}

/** For an effect that comes by a way that cannot be watched, such as a socket. */
export const CLICK_PATIENCE_MS = 450
const LONGEST_SETTLE_MS = 6000
const LONGEST_TIMER_WAIT_MS = 2000
const LONGEST_DELAY_MS = 35_000
const GLANCE_AFTER_MS = 60
const MOST_LINES_OF_A_NOTICE = 3

/** One action's wait: from before its input until the page has finished responding. */
export class Settling {
  private readonly documents: number
  private readonly effects: number
  private wasBusy = false
  private worlds: World[] = []
  private since = 0
  private timersUntil?: number
  private contentDueAt?: number
  /** Text that was seen on the way, and may be gone by the end. */
  private readonly passing: string[] = []
  private hasGlanced = false
  private ended?: Promise<Notices[]>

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
    const { target, signal } = this.options
    page.activity.begin()
    // At once, since the next action may begin before this one has unwound.
    signal.addEventListener('abort', this.abandon)
    if (fresh) return
    if (page.activity.dialog) return void (this.worlds = page.lastActedIn)
    if (!page.baseline.isSet) {
      const { reading, shown, isWhole } = await look(page)
      page.baseline.set(reading, shown, isWhole)
    }
    page.lastActedIn = this.worlds = [...new Set([await page.frames.main(), target?.world ?? []].flat())]
    const busy = this.worlds.map((world) =>
      world === target?.world ? target.call('beginAction') : world.call('beginAction', null).catch(ignoreGone),
    )
    this.wasBusy = (await Promise.all(busy)).includes(true)
  }

  async finish(): Promise<Report> {
    const { page } = this
    this.since = this.page.cdp.clock.now()
    const seen = await this.untilSettled()
    if (seen === INTERRUPTED) {
      // The page goes on with the action once the dialog is answered.
      this.worlds = []
      this.abandon()
      return { items: [dialogItem(page.activity.dialog!)] }
    }
    const notices = await page.unlessDialog(this.end())
    if (this.isNewPage) return reportNewPage(page, seen)
    const all = [...(notices === INTERRUPTED ? [] : notices), { brief: this.passing, offScreen: [] }]
    return reportChanges(page, seen, all, this.options.scrolls)
  }

  /** Whether the input has left nothing under way, so that another may follow with no look at the page. */
  async isAtRest(): Promise<boolean> {
    const { activity } = this.page
    if (activity.patienceMs > 0) return false
    const calms = await this.page.unlessDialog(this.quiet())
    if (calms === INTERRUPTED || this.navigated) return false
    return activity.patienceMs === 0 && untilNextTimer([...calms.values()], false) === undefined
  }

  /** Ends the action with no wait and no report. Its changes come with the next result. */
  readonly abandon = (): void => {
    this.end().catch(() => {})
    this.page.activity.wake()
  }

  private end(): Promise<Notices[]> {
    if (this.ended) return this.ended
    this.options.signal.removeEventListener('abort', this.abandon)
    this.page.activity.end()
    const worlds = this.navigated ? [] : this.worlds
    const notices = Promise.all(worlds.map((world) => world.call('endAction').catch(ignoreGone)))
    return (this.ended = notices.then((all) => {
      const told = all.filter((each) => each !== undefined)
      // The figure comes from the page.
      const laterMs = Math.min(Math.max(0, ...told.map((each) => each.laterMs)), LONGEST_DELAY_MS)
      if (laterMs > 0) this.page.activity.delayedUntil = performance.now() + laterMs
      return told
    }))
  }

  private get navigated(): boolean {
    return this.page.activity.documents !== this.documents
  }

  private get isNewPage(): boolean {
    return this.navigated || !this.page.baseline.isSet
  }

  private get elapsedMs(): number {
    return this.page.cdp.clock.now() - this.since
  }

  private get isWaitingOnBrowser(): boolean {
    const { navigation, patienceMs } = this.page.activity
    return this.page.cdp.clock.isHeld || navigation.isUnderWay || (patienceMs > 0 && this.elapsedMs < LONGEST_SETTLE_MS)
  }

  private async untilSettled(): Promise<Look | typeof INTERRUPTED> {
    const { page } = this
    for (;;) {
      await this.untilLoaded()
      if (page.activity.dialog) return INTERRUPTED
      const calms = await page.unlessDialog(this.quiet())
      if (calms === INTERRUPTED || this.isWaitingOnBrowser) continue
      const seen = await page.unlessDialog(look(page))
      if (seen === INTERRUPTED || this.isWaitingOnBrowser) continue

      const waitMs = this.furtherWait(seen, [...calms.values()])
      if (waitMs <= 0) return seen
      const changed = seen.reading.worlds.map((world) =>
        world.call('nextChange', calms.get(world)?.changeCount ?? null, waitMs).catch(() => {}),
      )
      await Promise.race([page.activity.next(waitMs), ...changed])
    }
  }

  /** Waits for a navigation and for the action's requests, or until a dialog opens. */
  private async untilLoaded(): Promise<void> {
    const { page } = this
    const { activity } = page
    const { navigation } = activity
    for (;;) {
      this.options.signal.throwIfAborted()
      if (page.cdp.closed) throw page.cdp.closed
      // Electron answers this one itself, a moment after it opens.
      if (activity.dialog?.type === 'beforeunload') await activity.next(100)
      if (activity.dialog) return
      if (!this.isWaitingOnBrowser) break
      const wasNavigating = navigation.isUnderWay
      await activity.next(Math.min(activity.patienceMs, GLANCE_AFTER_MS))
      if (wasNavigating) this.since = this.page.cdp.clock.now()
      else if (this.isWaitingOnBrowser && this.elapsedMs >= GLANCE_AFTER_MS) await this.glance()
    }
    if (navigation.isFetching) throw await page.giveUpLoading()
    const { network, status } = navigation.failure ?? {}
    if (network && this.navigated)
      throw new ActionError('load_failed', describeLoadError(navigation.url, network, status))
  }

  /** One look during a slow request, for a message that may not outlast it. */
  private async glance(): Promise<void> {
    const { page } = this
    if (this.hasGlanced || this.isNewPage || page.activity.navigation.isUnderWay) return
    this.hasGlanced = true
    const seen = await page.unlessDialog(look(page))
    if (seen !== INTERRUPTED) this.notePassing(page.baseline.compare(seen.shown, seen.isWhole))
  }

  private notePassing({ added }: Changes): void {
    const texts = added.filter(({ restless, parts }) => !restless && parts.some((part) => typeof part === 'string'))
    if (texts.length <= MOST_LINES_OF_A_NOTICE) this.passing.push(...texts.map(wordsOf))
  }

  private async quiet(): Promise<Map<World, Calm>> {
    const { frames, activity } = this.page
    const isFresh = this.navigated || this.worlds.length === 0
    const worlds = isFresh ? [await frames.main().catch(ignoreGone)] : this.worlds
    const calms = new Map<World, Calm>()
    await Promise.all(
      worlds.map(async (world) => {
        const calm = await world?.call('quiet', !isFresh).catch(ignoreGone)
        if (world && calm) calms.set(world, calm)
        if (calm?.askedForDownload) activity.expect('download', 4000)
      }),
    )
    return calms
  }

  /** Waiting goes on while the action has a timer running, the page says that it is busy, or nothing has happened yet. */
  private furtherWait(seen: Look, calms: Calm[]): number {
    const { page, options, elapsedMs } = this
    if (this.isNewPage) {
      const dueInMs = untilContentIsDue(seen, calms)
      // Once only, or a ticking page would never be ready.
      if (dueInMs > 0) this.contentDueAt ??= elapsedMs + dueInMs
      return Math.max(patienceForNewPage(seen), dueInMs > 0 ? this.contentDueAt! : 0) - elapsedMs
    }
    const changes = page.baseline.compare(seen.shown, seen.isWhole)
    const isBusy = (seen.reading.busy && !this.wasBusy) || saysBusy(changes.added)
    const hadOutsideEffect = page.activity.effects !== this.effects && !options.ignoreTarget
    const hadEffect = hadOutsideEffect || hasResponded(changes, options.target, options.ignoreTarget)
    const afterEffectMs = isBetweenViews(seen, page.baseline.url, changes) ? EMPTY_PAGE_PATIENCE_MS : 0
    const patienceMs = isBusy ? BUSY_PATIENCE_MS : hadEffect ? afterEffectMs : options.patienceMs

    const timerMs = untilNextTimer(calms, patienceMs > 0)
    if (timerMs !== undefined) this.timersUntil ??= elapsedMs + LONGEST_TIMER_WAIT_MS
    const waitMs = timerMs !== undefined && elapsedMs < this.timersUntil! ? timerMs : patienceMs - elapsedMs
    if (waitMs > 0) this.notePassing(changes)
    return waitMs
  }
}
