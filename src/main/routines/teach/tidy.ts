// Takes the corrections and dead ends out of what the user did. Nothing that may have changed a site is ever dropped.
import { labelOf } from '../../../shared/page/candidates.ts'
import { isDropdown } from '../../page/locate/rank/rank-phrase.ts'
import { commitOfLabel } from '../../safety/policy/commands.ts'
import { isMove } from '../language/instruction.ts'
import { dayIn } from '../record/templater.ts'
import type { ShownStep } from './shown-step.ts'

const SETS_VALUE = ['fill', 'select', 'check']

function isOnSame(a: ShownStep | undefined, b: ShownStep): boolean {
  return b.control !== undefined && a?.control?.key === b.control.key
}

function leftTrace({ hasSent, hasDownloaded, hasOpenedTab, reading }: ShownStep): boolean {
  return Boolean(hasSent || hasDownloaded || hasOpenedTab || reading)
}

function opensAddress({ action, args }: ShownStep): boolean {
  return action === 'navigate' && !isMove(args.url)
}

/** A link that acts sends the browser on elsewhere, or says what it does. */
function onlyMoves(step: ShownStep): boolean {
  const { action, control, landing } = step
  if (leftTrace(step)) return false
  if (action === 'navigate' || action === 'hover') return true
  if (action !== 'click' || !control?.href || !landing || commitOfLabel(labelOf(control))) return false
  return URL.parse(control.href, step.from.url)?.href === landing.url
}

/** Where the steps begin that led away from the address, if they changed nothing on the way. */
function startOfDetour(kept: ShownStep[], url: string): number {
  const isHarmless = (step: ShownStep): boolean =>
    onlyMoves(step) || (SETS_VALUE.includes(step.action) && !leftTrace(step) && !step.hasFetched)
  const earliest = kept.findLastIndex((step) => !isHarmless(step)) + 1
  return kept.findLastIndex(
    (step, index) => index >= earliest && step.from.url === url && step.action === 'click' && onlyMoves(step),
  )
}

function withoutDetour(kept: ShownStep[], step: ShownStep): ShownStep[] | undefined {
  if (!onlyMoves(step) || step.action === 'hover') return undefined
  if (opensAddress(step)) {
    // Pages that were only passed through before an address was typed lead nowhere.
    const end = kept.findLastIndex((each) => !onlyMoves(each)) + 1
    return [...kept.slice(0, end), step]
  }
  const start = step.landing ? startOfDetour(kept, step.landing.url) : -1
  // A link loads the page afresh, which is the same as staying only if nothing had been done on it.
  const isAsBefore = step.args.url === 'back' || kept[start - 1]?.landing !== undefined
  return start >= 0 && isAsBefore ? kept.slice(0, start) : undefined
}

/** A value that is set again replaces the first, while only other fields were touched between. */
function withValue(kept: ShownStep[], step: ShownStep): ShownStep[] {
  const isPassive = (each: ShownStep): boolean =>
    !leftTrace(each) && !each.landing && (SETS_VALUE.includes(each.action) || isFocusing(each))
  const start = kept.findLastIndex((each) => !isPassive(each)) + 1
  const first = kept.findIndex((each, index) => index >= start && isOnSame(each, step) && each.action === step.action)
  const rest = kept.filter((each, index) => index < start || index === first || !isOnSame(each, step))
  if (first < 0) return [...rest, step]
  // A list of suggestions closes when the focus leaves, so a step that the page answered stays the latest.
  if (leftTrace(step) || step.landing || step.hasFetched) return [...rest.filter((each) => each !== kept[first]), step]
  return rest.map((each) => (each === kept[first] ? { ...step, kept: each.kept } : each))
}

function isFocusing({ action, control, args }: ShownStep): boolean {
  return action === 'click' && control?.isTextField === true && args.button === undefined
}

/** A date that clicks on a calendar put into a field is typed instead, so that it can be any day. */
function withPicked(kept: ShownStep[], step: ShownStep): ShownStep[] {
  const opening = kept.findLastIndex((each) => isOnSame(each, step))
  const clicks = kept.slice(opening + 1)
  const isCalendar =
    opening >= 0 && clicks.length > 0 && !clicks.some((each) => leftTrace(each) || each.action === 'fill')
  return isCalendar && dayIn(String(step.args.text), '') ? withValue(kept.slice(0, opening + 1), step) : kept
}

function withStep(kept: ShownStep[], step: ShownStep): ShownStep[] {
  const last = kept.at(-1)
  const before = kept.slice(0, -1)
  if (step.isStray && !leftTrace(step) && !step.landing && !step.hasFetched) return kept
  if (step.wasPicked) return withPicked(kept, step)
  if (SETS_VALUE.includes(step.action)) return withValue(kept, step)
  if (step.action === 'dialog' && step.args.answer === 'dismiss' && last?.action === 'click')
    if (!leftTrace(last) && !leftTrace(step) && !step.landing) return before
  if (step.args.double && isOnSame(last, step) && last!.action === 'click') return [...before, step]
  // The click before only opened the file chooser of an input that is hidden.
  if (step.action === 'upload' && !step.control && last?.action === 'click') {
    // The user may have cancelled that chooser before.
    const end = before.findLastIndex((each) => each.action !== 'click' || !isOnSame(each, last) || leftTrace(each))
    return [...before.slice(0, end + 1), { ...step, control: last.control, target: last.target }]
  }
  const opensList = last?.action === 'click' && last.control && isDropdown(last.control) && !leftTrace(last)
  if (opensList && step.action === 'click' && step.control?.role === 'option' && last.target?.name)
    return [
      ...before,
      { ...step, action: 'select', args: { text: labelOf(step.control) }, control: last.control, target: last.target },
    ]
  return withoutDetour(kept, step) ?? [...kept, step]
}

function isNeededHover({ action, target, from }: ShownStep, index: number, steps: ShownStep[]): boolean {
  const next = steps[index + 1]
  return action !== 'hover' || (target !== undefined && next?.from.url === from.url && next.action !== 'hover')
}

export function tidied(steps: ShownStep[]): ShownStep[] {
  const kept = steps.reduce(withStep, []).filter(isNeededHover)
  // A click into a field matters only if it brought up what is clicked next.
  return kept.filter(
    (step, index) =>
      !isFocusing(step) ||
      leftTrace(step) ||
      kept[index + 1]?.control?.role === 'option' ||
      (kept[index + 1]?.action === 'click' &&
        !isFocusing(kept[index + 1]!) &&
        !kept.slice(0, index).some((each) => isOnSame(each, step))),
  )
}
