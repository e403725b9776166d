import { forgetDeparted } from './dom/identity.ts'
import { takeNotices, watchForNotices, type Notices } from './watch/notices.ts'
import { askAboutWork } from './watch/page-work.ts'
import { beginWork } from './watch/quiet.ts'
import { showsProgress } from './read/reading.ts'
import { rememberSubject } from './act/subject.ts'
import { beginTracing, endTracing } from './watch/unseen.ts'
import { setActing } from './watch/watch.ts'

export { aim, aimAtPoint, aimThroughFrame, approach, refuseDisabled, refuseUnseen } from './act/aim.ts'
export { caret, keyTaker, placeCaret } from './act/caret.ts'
export { afterChoosing, leaveDropdown } from './act/dropdown/aftermath.ts'
export { beginChoosing, opener } from './act/dropdown/list.ts'
export { listOptions, pickOption, scrollOptions } from './act/dropdown/listing.ts'
export { beginCell, cellState } from './act/cells.ts'
export { focusSegment, holdFocus, leaveField, segments } from './act/date-fields.ts'
export { readCalendar } from './act/dropdown/calendar.ts'
export { factsOf, isInCaptcha } from './act/facts.ts'
export { beginFill, copyCode, focus, hasFocus, pasteCode, refuseUnfillable, selectTyped } from './act/fields.ts'
export { fieldState } from './act/field-state.ts'
export { readBack } from './act/read-back.ts'
export { forgetFirstValues } from './card/first-values.ts'
export { readForCard } from './card/read-for-card.ts'
export { armGuard, releaseGuard } from './act/guard.ts'
export { highlight } from './act/highlight.ts'
export { chooseOption, optionLabel } from './act/native-select.ts'
export { quiet } from './watch/quiet.ts'
export { isOnScreen, positionOf, reveal, scroll, showWhole } from './act/scrolling.ts'
export { keepsDataInPage } from './act/stored-data.ts'
export { isRecycled } from './act/subject.ts'
export { unseenChange } from './watch/unseen.ts'
export { nextChange } from './watch/watch.ts'

/** Says whether the page already shows a progress indicator. */
export function beginAction(targetId: number | null): boolean {
  if (targetId !== null) rememberSubject(targetId)
  forgetDeparted()
  setActing(true)
  beginWork()
  beginTracing()
  watchForNotices()
  return showsProgress()
}

export function endAction(): Notices & { laterMs: number } {
  setActing(false)
  endTracing()
  const { laterMs } = askAboutWork('end')
  return { ...takeNotices(), laterMs }
}
