import { takeNotices, watchForNotices, type Notices } from './notices.ts'
import { askAboutWork } from './page-work.ts'
import { beginWork } from './quiet.ts'
import { showsProgress } from './reading.ts'
import { rememberSubject } from './subject.ts'
import { setActing } from './watch.ts'

export { aim, aimAtPoint, aimThroughFrame, approach, refuseDisabled, refuseUnseen } from './aim.ts'
export { factsOf, isInCaptcha } from './facts.ts'
export {
  beginFill,
  copyCode,
  fieldState,
  focus,
  hasFocus,
  pasteCode,
  readBack,
  refuseUnfillable,
  takesSeveral,
} from './fields.ts'
export { armGuard, releaseGuard } from './guard.ts'
export { highlight } from './highlight.ts'
export { chooseOption, optionLabel } from './native-select.ts'
export { quiet } from './quiet.ts'
export { isOnScreen, positionOf, reveal, scroll, showWhole } from './scrolling.ts'
export { currentId, isRecycled } from './subject.ts'
export { nextChange } from './watch.ts'

/** Says whether the page already shows a progress indicator. */
export function beginAction(targetId: number | null): boolean {
  if (targetId !== null) rememberSubject(targetId)
  setActing(true)
  beginWork()
  watchForNotices()
  return showsProgress()
}

export function endAction(): Notices {
  setActing(false)
  askAboutWork('end')
  return takeNotices()
}
