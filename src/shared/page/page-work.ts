/** How Errand's isolated script talks to the timer script, which runs among the page's own. */
export const WORK_EVENTS = { ask: 'errand-ask', answer: 'errand-answer' }

/** The timers and frames that the page asks for between `begin` and `end` are the action's. */
export type WorkQuestion = 'begin' | 'pending' | 'end'

/** What an action has set going in the page, and is still to come. */
export interface PendingWork {
  /** The timers that are still to go off. */
  timers: { delayMs: number; dueInMs: number }[]
  /** Until the last of its timers that is long enough to be an undo delay, or 0. */
  laterMs: number
  /** Until the last short timer or job that no action began, or 0. */
  heldMs: number
  /** It has asked for something that takes no set time, such as a database's or a worker's answer. */
  hasJobs: boolean
  /** Text has gone in, so a long timer is likely to be a debounce. */
  wasTypedIn: boolean
  /** The page has asked for an animation frame. */
  wantsFrame: boolean
  /** The page has resize or intersection observers, which run only with a frame. */
  observesLayout: boolean
}
