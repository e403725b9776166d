import { WORK_EVENTS, type PendingWork, type WorkQuestion } from '../../../shared/page/page-work.ts'
import type { Session } from '../../cdp/connection.ts'
import { jobScript, type Intercept } from './job-script.ts'

/**
 * Runs among the page's own scripts, because nothing outside them can see a timer being set. Knowing
 * an action's timers is what lets it return at once, and still see a result that comes 300 ms later.
 * It is sent as text, so it can use nothing from outside itself.
 */
function timerScript(events: typeof WORK_EVENTS, watchJobs: typeof jobScript): void {
  // A longer chain of callbacks is a ticker, not a result on its way.
  const LONGEST_CHAIN = 4
  const NOT_THE_ACTIONS = Infinity
  // React holds a loaded part of the page back for up to this long, so that its placeholder does not flash.
  const LONGEST_HOLD_MS = 300
  const MOST_HOLDS = 1000

  // A delay that leaves time for an undo. A timer of a second is often one step of a countdown.
  const DELAY_MS = { shortest: 600, longest: 35_000, step: 1000, countdown: 10_000 }

  /** When each of the action's long timers may send something. */
  const later = new Map<unknown, number>()
  const timers = new Map<unknown, { delayMs: number; dueAt: number }>()
  const frames = new Set<unknown>()
  /** When each short timer is due that no action set. */
  const holds = new Map<unknown, number>()
  /** When to give up on each of the action's jobs. */
  const jobs = new Map<unknown, number>()
  /** For a worker or a database's transaction, the action that last gave it work. */
  const employers = new WeakMap<object, object | undefined>()
  const now = performance.now.bind(performance)
  let action: object | undefined
  let wasTypedIn = false
  let observesLayout = false
  let lastCallback = { depth: 0, endedAt: 0 }

  /** How many callbacks lie between the action's input and the code now running. */
  function currentDepth(): number {
    if (!action) return NOT_THE_ACTIONS
    // A page that keeps a worker or a database busy by itself asks again in each answer.
    const target = window.event?.target
    const source = target instanceof IDBRequest ? (target.transaction ?? target) : target
    if (source && employers.has(source)) return employers.get(source) === action ? 0 : NOT_THE_ACTIONS
    // What a callback's promises go on to do runs just after it.
    const isInCallback = now() - lastCallback.endedAt < 1 && !(window.event instanceof UIEvent)
    return isInCallback ? lastCallback.depth : 0
  }

  function forget(id: unknown, isFrame: boolean): void {
    for (const pending of isFrame ? [frames] : [timers, holds, later]) pending.delete(id)
  }

  const intercept: Intercept = (owner, name, apply) => {
    // Some exist only on a secure page.
    const original: unknown = owner && Reflect.get(owner, name)
    if (typeof original === 'function') Reflect.set(owner!, name, new Proxy(original, { apply }))
  }

  for (const name of ['setTimeout', 'setInterval', 'requestAnimationFrame']) {
    intercept(window, name, (original, self, args) => {
      const [callback, delay, ...extra] = args
      if (typeof callback !== 'function') return Reflect.apply(original, self, args)
      const isFrame = name === 'requestAnimationFrame'
      const startedBy = action
      let depth = currentDepth()
      const run = (...values: unknown[]): void => {
        const countsOn = name === 'setInterval' && later.get(id)
        forget(id, isFrame)
        if (countsOn) later.set(id, countsOn)
        lastCallback = { depth: startedBy === action ? ++depth : NOT_THE_ACTIONS, endedAt: Infinity }
        try {
          Reflect.apply(callback, window, values)
        } finally {
          lastCallback.endedAt = now()
        }
      }
      const id: number = Reflect.apply(original, self, [run, delay, ...extra])
      const delayMs = Number(delay) || 0
      if (!action && name === 'setTimeout' && delayMs <= LONGEST_HOLD_MS) holds.set(id, now() + delayMs)
      if (depth >= LONGEST_CHAIN) return id
      if (isFrame) frames.add(id)
      else timers.set(id, { delayMs, dueAt: now() + delayMs })
      if (delayMs >= DELAY_MS.shortest && delayMs <= DELAY_MS.longest)
        later.set(id, now() + (delayMs === DELAY_MS.step ? DELAY_MS.countdown : delayMs))
      return id
    })
  }
  for (const name of ['clearTimeout', 'clearInterval', 'cancelAnimationFrame']) {
    intercept(window, name, (original, self, args) => {
      forget(args[0], name === 'cancelAnimationFrame')
      return Reflect.apply(original, self, args)
    })
  }
  for (const { prototype } of [IntersectionObserver, ResizeObserver]) {
    intercept(prototype, 'observe', (original, self, args) => {
      observesLayout = true
      return Reflect.apply(original, self, args)
    })
  }

  watchJobs(intercept, (source, patienceMs) => {
    const isTheActions = currentDepth() < LONGEST_CHAIN
    const job = {}
    employers.set(source, isTheActions ? action : undefined)
    if (isTheActions) jobs.set(job, now() + patienceMs)
    else if (!action && holds.size < MOST_HOLDS) holds.set(job, now() + LONGEST_HOLD_MS)
    return () => {
      holds.delete(job)
      return jobs.delete(job)
    }
  })
  addEventListener('beforeinput', () => (wasTypedIn = true), true)

  addEventListener(events.ask, (event) => {
    const question = (event as CustomEvent<WorkQuestion>).detail
    const untilLast = (dues: Map<unknown, number>): number =>
      [...dues.values()].reduce((latest, dueAt) => Math.max(latest, dueAt - now(), 1), 0)
    for (const [key, dueAt] of holds) if (typeof key === 'object' && dueAt < now()) holds.delete(key)
    const laterMs = untilLast(later)
    if (question !== 'pending') {
      later.clear()
      action = question === 'begin' ? {} : undefined
      timers.clear()
      frames.clear()
      jobs.clear()
      wasTypedIn = false
    }
    const work: PendingWork = {
      timers: [...timers.values()].map(({ delayMs, dueAt }) => ({ delayMs, dueInMs: dueAt - now() })),
      laterMs,
      heldMs: untilLast(holds),
      hasJobs: [...jobs.values()].some((giveUpAt) => giveUpAt > now()),
      wasTypedIn,
      wantsFrame: frames.size > 0,
      observesLayout,
    }
    dispatchEvent(new CustomEvent(events.answer, { detail: JSON.stringify(work) }))
  })
}

export function trackTimers(session: Session): Promise<unknown> {
  const source = `(${String(timerScript)})(${JSON.stringify(WORK_EVENTS)}, ${String(jobScript)})`
  return session.send('Page.addScriptToEvaluateOnNewDocument', { source, runImmediately: true })
}
