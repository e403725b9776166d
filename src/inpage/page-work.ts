import { WORK_EVENTS, type PendingWork, type WorkQuestion } from '../shared/page-work.ts'

const UNKNOWN: PendingWork = { timers: [], heldMs: 0, wantsFrame: false, observesLayout: true }

/** Asks the timer script. A page can answer falsely, which changes only how long an action waits. */
export function askAboutWork(question: WorkQuestion): PendingWork {
  let work = UNKNOWN
  const take = (event: Event): void => {
    const answer = JSON.parse((event as CustomEvent<string>).detail) as PendingWork
    if (Array.isArray(answer.timers)) work = answer
  }
  addEventListener(WORK_EVENTS.answer, take, { once: true })
  dispatchEvent(new CustomEvent(WORK_EVENTS.ask, { detail: question }))
  removeEventListener(WORK_EVENTS.answer, take)
  return work
}
