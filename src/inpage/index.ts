import { aim, aimAtPoint, aimThroughFrame } from './aim.ts'
import { factsOf, isInCaptcha } from './facts.ts'
import { beginFill, chooseOption, fieldState, focus, hasFocus, optionLabel, readBack } from './fields.ts'
import { armGuard, releaseGuard } from './guard.ts'
import { takeHosts } from './hosts.ts'
import { elementOf, Refused } from './identity.ts'
import { atPoint, boxOf, focused, frames, inspect, isVisible, placeOf, query } from './locate.ts'
import { observe } from './mutations.ts'
import { takeNotices, watchForNotices, type Notices } from './notices.ts'
import { annotate, screenSize, secretBoxes } from './picture.ts'
import { readPage, showsProgress } from './reading.ts'
import { readRecords, scrollRecords } from './records.ts'
import { addListening } from './roles.ts'
import { isOnScreen, reveal, scroll, showWhole } from './scrolling.ts'
import { surveyAgain } from './survey.ts'
import { addClosedRoot } from './tree.ts'
import { nextChange, quiet, setActing } from './watch.ts'

const methods = {
  readPage,
  readRecords,
  scrollRecords,
  query,
  frames,
  atPoint,
  focused,
  boxOf,
  isVisible,
  placeOf,
  inspect,
  factsOf,
  isInCaptcha,
  aim,
  aimAtPoint,
  aimThroughFrame,
  armGuard,
  releaseGuard,
  focus,
  hasFocus,
  fieldState,
  beginFill,
  readBack,
  optionLabel,
  chooseOption,
  annotate,
  secretBoxes,
  screenSize,
  scroll,
  reveal,
  showWhole,
  isOnScreen,
  quiet,
  nextChange,
  /** Says whether the page already shows a progress indicator. */
  beginAction(): boolean {
    setActing(true)
    watchForNotices()
    return showsProgress()
  },
  endAction(): Notices {
    setActing(false)
    return takeNotices()
  },
}

export type InPage = typeof methods

/** One string crosses the protocol far faster than the objects in it. */
export async function call(name: keyof InPage, input: string): Promise<string> {
  try {
    const method = methods[name] as (...args: unknown[]) => unknown
    return JSON.stringify({ value: await method(...(JSON.parse(input) as unknown[])) })
  } catch (error) {
    if (error instanceof Refused) return JSON.stringify(error.refusal)
    throw error
  }
}

/** Takes in what only the protocol can find: closed shadow roots, and elements with click listeners. */
export function learn(...nodes: Node[]): void {
  for (const node of nodes) {
    if (node instanceof Element) addListening(node)
    else if (node instanceof ShadowRoot) {
      addClosedRoot(node)
      observe(node)
      surveyAgain(node.host)
    }
  }
}

export { elementOf, takeHosts }
