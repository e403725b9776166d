import type { Control } from '../../../inpage/types.ts'
import type { Calm } from '../../../inpage/watch/quiet.ts'
import { firstIdOf } from '../../../shared/page/element-id.ts'
import { controlsOf, isControl, wordsOf } from '../../../shared/results/lines.ts'
import type { Target } from '../locate/target.ts'
import type { Changes } from '../snapshot/changes.ts'
import type { Look } from '../snapshot/look.ts'
import type { PageLine } from '../snapshot/reading.ts'

export const BUSY_PATIENCE_MS = 4000
export const EMPTY_PAGE_PATIENCE_MS = 1500
const MOST_LINES_OF_A_LOADING_PAGE = 12
// A longer timer is more likely to hide a message than to bring one, unless nothing has happened yet or it is a debounce.
const LONGEST_TIMER_MS = { afterEffect: 500, beforeEffect: 1000, afterTyping: 1500 }

export const BUSY_WORDS = /^(\p{L}+ing\b[\p{L} ]{0,24}(…|\.\.\.)|loading|please wait.{0,3}|one moment.{0,3})$/iu

export function saysBusy(lines: PageLine[]): boolean {
  return lines.some((line) =>
    [wordsOf(line), ...controlsOf(line).map(({ name }) => name)].some((text) => BUSY_WORDS.test(text)),
  )
}

/** A page that has loaded may still be fetching what it is to show. */
export function patienceForNewPage({ reading, shown }: Look): number {
  if (shown.length < MOST_LINES_OF_A_LOADING_PAGE && (reading.busy || saysBusy(shown))) return BUSY_PATIENCE_MS
  const isEmpty = shown.length === 0 && reading.contentType === 'text/html' && reading.url !== 'about:blank'
  return isEmpty ? EMPTY_PAGE_PATIENCE_MS : 0
}

/** A new page that is little more than its frame may have a timer that brings the rest. */
export function untilContentIsDue({ shown }: Look, calms: Calm[]): number {
  if (shown.length >= MOST_LINES_OF_A_LOADING_PAGE) return 0
  // The figure comes from the page.
  return Math.min(Math.max(0, ...calms.map(({ heldMs }) => heldMs)), LONGEST_TIMER_MS.afterEffect)
}

/** An app has changed its address and taken one view away, and shows little but its frame in place of the next. */
export function isBetweenViews({ reading, shown }: Look, earlierUrl: string | undefined, changes: Changes): boolean {
  const { added, removed, closedDialog } = changes
  const isEmptied = !closedDialog && removed.length > 0 && added.every(({ restless }) => restless)
  return reading.url !== earlierUrl && isEmptied && shown.length < MOST_LINES_OF_A_LOADING_PAGE
}

/** Whether the page has responded. A clock's tick is no response, nor is a button that disables itself. */
export function hasResponded(
  { added, removed, closedDialog }: Changes,
  target?: Target,
  ignoreTarget = false,
): boolean {
  // An upload's target may be a label or a button, and its files go to a field.
  const isTarget = ({ id, role, states = [] }: Control): boolean => {
    const isIt = target !== undefined && firstIdOf(id) === firstIdOf(target.id)
    return ignoreTarget ? isIt || role === 'file' : isIt && states.includes('disabled')
  }
  const isTargetAlone = ({ world, parts }: PageLine): boolean =>
    world === target?.world && parts.every((part) => isControl(part) && isTarget(part))
  return closedDialog || [...added, ...removed].some((line) => !line.restless && !isTargetAlone(line))
}

/** How long until the next of an action's timers that is worth waiting for, if there is one. A job may end at once. */
export function untilNextTimer(calms: Calm[], isAwaitingEffect: boolean): number | undefined {
  if (calms.some(({ hasJobs }) => hasJobs)) return 1
  const wasTypedIn = calms.some((calm) => calm.wasTypedIn)
  const longest = LONGEST_TIMER_MS[wasTypedIn ? 'afterTyping' : isAwaitingEffect ? 'beforeEffect' : 'afterEffect']
  const timers = calms.flatMap((calm) => calm.timers).filter(({ delayMs }) => delayMs <= longest)
  return timers.length > 0 ? Math.max(1, Math.min(...timers.map(({ dueInMs }) => dueInMs))) : undefined
}
