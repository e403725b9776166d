import { takeNotices, watchForNotices, type Notices } from './notices.ts'
import { showsProgress } from './reading.ts'
import { setActing } from './watch.ts'

export { aim, aimAtPoint, aimThroughFrame } from './aim.ts'
export { factsOf, isInCaptcha } from './facts.ts'
export { beginFill, chooseOption, fieldState, focus, hasFocus, optionLabel, readBack } from './fields.ts'
export { armGuard, releaseGuard } from './guard.ts'
export { isOnScreen, reveal, scroll, showWhole } from './scrolling.ts'
export { nextChange, quiet } from './watch.ts'

/** Says whether the page already shows a progress indicator. */
export function beginAction(): boolean {
  setActing(true)
  watchForNotices()
  return showsProgress()
}

export function endAction(): Notices {
  setActing(false)
  return takeNotices()
}
