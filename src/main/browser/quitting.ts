// Every way to quit ends here. `app.quit()` asks first, as the Dock's Quit does, and may be refused.
import { setTimeout as sleep } from 'node:timers/promises'
import { app } from 'electron'

const LONGEST_DUTIES_MS = 3000
/** An installer calls `app.quit()` some time after the user has agreed. */
const AGREEMENT_MS = 10_000

const duties: (() => unknown)[] = []
let ask = (): Promise<boolean> => Promise.resolve(true)
let phase: 'running' | 'ending' | 'ended' = 'running'
let agreedAt = -Infinity

/** Runs once the quit is certain, which it is not yet at `before-quit`. A promise is waited for, briefly. */
export function whenQuitting(duty: () => unknown): void {
  duties.push(duty)
}

export function askBeforeQuitting(question: () => Promise<boolean>): void {
  ask = question
}

export function isQuitting(): boolean {
  return phase !== 'running'
}

/** Asks about whatever a quit would lose. After a yes the pages have been unloaded, so the quit should follow. */
export async function mayQuit(): Promise<boolean> {
  if (performance.now() - agreedAt < AGREEMENT_MS) return true
  if (!(await ask())) return false
  agreedAt = performance.now()
  return true
}

/** Quits with no question, for when nobody may be there to answer one. */
export async function quitNow(): Promise<void> {
  if (isQuitting()) return
  phase = 'ending'
  const done = Promise.all(duties.map((duty) => (async () => duty())().catch(console.error)))
  await Promise.race([done, sleep(LONGEST_DUTIES_MS)])
  phase = 'ended'
  // Electron ignores a quit that is made while it is still cancelling one.
  setImmediate(() => app.quit())
}

/** Call it once the app is ready, because Electron takes the signals for itself until then. */
export function handleQuitting(): void {
  app.on('before-quit', (event) => {
    if (phase === 'ended') return
    event.preventDefault()
    if (!isQuitting()) mayQuit().then((may) => may && void quitNow(), console.error)
  })
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.once(signal, () => void quitNow())
}
