import type { PendingWork } from '../../shared/page/page-work.ts'
import { isFadingIn, skipTransitions } from './animations.ts'
import { askAboutWork } from './page-work.ts'
import { noteUnseenChange } from './unseen.ts'
import { changeCount, takeExpectedFrame } from './watch.ts'

export interface Calm extends Pick<PendingWork, 'timers' | 'heldMs' | 'hasJobs' | 'wasTypedIn'> {
  changeCount: number
  /** A link with `download` was followed, which raises no request that the main process could wait for. */
  askedForDownload: boolean
}

const LONGEST_UNREST_MS = 1000
// Browsers stop drawing a frame that is off screen.
const FRAME_TIMEOUT_MS = 100
const IMMINENT_MS = 20
const JOB_POLL_MS = 4

let askedForDownload = false
let changesBeforeInput = 0
let isAlwaysBusy = false

globalThis.navigation?.addEventListener('navigate', ({ downloadRequest }) => {
  askedForDownload ||= downloadRequest !== null
})

function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms))
}

/** Resolves once the page has no task left to run. A page that is never free gets the long wait only once. */
async function idle(): Promise<void> {
  const drained = scheduler.postTask(() => true, { priority: 'background' })
  isAlwaysBusy = !(await Promise.race([drained, pause(isAlwaysBusy ? FRAME_TIMEOUT_MS : LONGEST_UNREST_MS)]))
}

export async function nextFrame(): Promise<void> {
  await Promise.race([new Promise(requestAnimationFrame), pause(FRAME_TIMEOUT_MS)])
  await idle()
}

export function beginWork(): void {
  changesBeforeInput = changeCount()
  askedForDownload = false
  askAboutWork('begin')
}

/** Waits until the page has stopped changing. After input, it waits for no frame that the page has no use for. */
export async function quiet(isAfterInput = false): Promise<Calm> {
  const deadline = performance.now() + LONGEST_UNREST_MS
  let drawn = isAfterInput ? changesBeforeInput : undefined
  let hasDrawn = !isAfterInput
  await idle()
  for (;;) {
    const skipped = skipTransitions()
    if (skipped) noteUnseenChange()
    const { timers, heldMs, hasJobs, wasTypedIn, wantsFrame, observesLayout } = askAboutWork('pending')
    const soonestMs = Math.min(hasJobs ? JOB_POLL_MS : Infinity, ...timers.map(({ dueInMs }) => dueInMs))
    const isUndrawn = drawn !== changeCount() && (observesLayout || hasDrawn)
    const hasTime = performance.now() < deadline

    if (hasTime && (takeExpectedFrame() || wantsFrame || isUndrawn || skipped || isFadingIn())) {
      drawn = changeCount()
      hasDrawn = true
      await nextFrame()
    } else if (hasTime && soonestMs < IMMINENT_MS) {
      // After input, Chromium runs no idle callback until it has drawn a frame.
      if (hasJobs) requestAnimationFrame(() => {})
      await pause(soonestMs)
      await idle()
    } else {
      const calm = { changeCount: changeCount(), askedForDownload, timers, heldMs, hasJobs, wasTypedIn }
      askedForDownload = false
      return calm
    }
  }
}
