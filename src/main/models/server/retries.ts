import { setTimeout as sleep } from 'node:timers/promises'
import { askedWaitMs, describeSpent, isOverflow, lacks } from './failures.ts'
import { ServerFailure } from './http.ts'

/** A longer wait is the user's to decide on. */
const LONGEST_WAIT_MS = 90_000

/** The waits before each further try. */
const WAITS_MS = {
  rateLimit: [2000, 4000, 8000, 16_000, 32_000],
  serverError: [500, 1000, 2000, 4000],
  connection: [250, 1000],
  silence: [0],
}

/** Tries again after a failure that may pass. An abort ends a wait at once. */
export async function withRetries<Value>(attempt: () => Promise<Value>, signal: AbortSignal): Promise<Value> {
  for (let retries = 0; ; retries++) {
    try {
      return await attempt()
    } catch (error) {
      if (!(error instanceof ServerFailure)) throw error
      const backOff = waitsFor(error)[retries]
      if (backOff === undefined) throw error
      // The jitter keeps tasks that failed together from coming back together.
      const wait = askedWaitMs(error) ?? backOff * (1 + Math.random() / 4)
      if (wait > LONGEST_WAIT_MS) throw error
      await sleep(wait, undefined, { signal })
    }
  }
}

function waitsFor(failure: ServerFailure): number[] {
  const { trouble, status } = failure
  if (trouble === 'unreachable' || trouble === 'broken') return WAITS_MS.connection
  if (trouble === 'silent') return WAITS_MS.silence
  // Some servers give these a status that looks temporary.
  if (describeSpent(failure) || isOverflow(failure) || lacks(failure)) return []
  if (status === 429) return WAITS_MS.rateLimit
  return status >= 500 || status === 408 ? WAITS_MS.serverError : []
}
