import { WORK_EVENTS, type PendingWork, type WorkQuestion } from '../../shared/page/page-work.ts'
import { lastingListener } from '../dom/lasting-listener.ts'

const UNKNOWN: PendingWork = {
  timers: [],
  laterMs: 0,
  heldMs: 0,
  hasJobs: false,
  wasTypedIn: false,
  wantsFrame: false,
  observesLayout: true,
}

let work = UNKNOWN

const listen = lastingListener([WORK_EVENTS.answer], (event) => {
  const answer = JSON.parse((event as CustomEvent<string>).detail) as PendingWork
  if (Array.isArray(answer.timers)) work = answer
})

/** Asks the timer script. A page can answer falsely, which changes only how long an action waits. */
export function askAboutWork(question: WorkQuestion): PendingWork {
  work = UNKNOWN
  listen()
  dispatchEvent(new CustomEvent(WORK_EVENTS.ask, { detail: question }))
  return work
}
