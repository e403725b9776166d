import { setTimeout as sleep } from 'node:timers/promises'
import type { RetryCause } from '../../../shared/tasks/model-wait.ts'
import { type Endpoint, isService } from './endpoint.ts'
import { askedWaitMs, describeSpent, isOverflow, lacks } from './failures.ts'
import { ServerFailure } from './server-failure.ts'

/** A longer wait is the user's to decide on. */
const LONGEST_WAIT_MS = 90_000

/** The waits before each further try. */
const WAITS_MS: Record<RetryCause, number[]> = {
  rate_limit: [2000, 4000, 8000, 16_000, 32_000],
  server_error: [500, 1000, 2000, 4000],
  unreachable: [250, 1000],
  broken: [250, 1000],
  silent: [0],
}

/** Tries again after a failure that may pass, and tells the endpoint's `onWait`. An abort ends a wait at once. */
export async function withRetries<Value>(
  endpoint: Endpoint,
  attempt: () => Promise<Value>,
  signal: AbortSignal,
): Promise<Value> {
  const causes: RetryCause[] = []
  for (;;) {
    try {
      return await attempt()
    } catch (error) {
      if (!(error instanceof ServerFailure)) throw error
      const cause = passingCause(error, endpoint)
      const retries = causes.filter((each) => each === cause).length
      const backOff = cause && WAITS_MS[cause][retries]
      if (!cause || backOff === undefined) throw error
      causes.push(cause)
      // The jitter keeps tasks that failed together from coming back together.
      const waitMs = askedWaitMs(error) ?? Math.round(backOff * (1 + Math.random() / 4))
      if (waitMs > LONGEST_WAIT_MS) throw error
      endpoint.onWait?.({ kind: 'retrying', cause, waitMs, attempt: retries + 2, attempts: WAITS_MS[cause].length + 1 })
      await sleep(waitMs, undefined, { signal })
    }
  }
}

function passingCause(failure: ServerFailure, endpoint: Endpoint): RetryCause | undefined {
  const { trouble, status } = failure
  if (trouble === 'unreachable' || trouble === 'broken') return trouble
  // The user's own server has had ten minutes by then, and would only start on the same prompt again.
  if (trouble === 'silent') return isService(endpoint) ? 'silent' : undefined
  if (trouble === 'stalled') return 'silent'
  // Some servers give these a status that looks temporary.
  if (describeSpent(failure) || isOverflow(failure) || lacks(failure)) return undefined
  if (status === 429) return 'rate_limit'
  return trouble === 'failed' || status >= 500 || status === 408 ? 'server_error' : undefined
}
