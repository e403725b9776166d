import { formatDuration } from '../text/duration.ts'

export type RetryCause = 'rate_limit' | 'server_error' | 'unreachable' | 'broken' | 'silent'

/** Why a reply is taking long. One that comes promptly has none of these. */
export type ModelWait =
  /** `hasBegun` means that part of the reply came before the silence. */
  | { kind: 'silent'; hasBegun: boolean; silentMs: number; patienceMs: number }
  | { kind: 'writing' }
  | { kind: 'retrying'; cause: RetryCause; waitMs: number; attempt: number; attempts: number }
  | { kind: 'gpu_failed' }

export type OnWait = (wait: ModelWait) => void

const CAUSES: Record<RetryCause, string> = {
  rate_limit: 'The model has reached a rate limit',
  server_error: "The model's server failed",
  unreachable: "The model's server cannot be reached",
  broken: "The model's reply broke off",
  silent: 'The model did not answer in time',
}

/** `elapsedMs` is the time since the wait was reported. */
export function describeWait(wait: ModelWait, elapsedMs: number = 0): string {
  switch (wait.kind) {
    case 'silent': {
      const state = wait.hasBegun ? "The model's reply has stalled" : 'No answer from the model'
      return `${state} for ${formatDuration(wait.silentMs + elapsedMs)}. Errand waits up to ${formatDuration(wait.patienceMs)}.`
    }
    case 'writing':
      return 'The model is writing its reply.'
    case 'retrying': {
      const leftMs = wait.waitMs - elapsedMs
      const when = leftMs >= 1000 ? ` in ${formatDuration(leftMs)}` : ''
      return `${CAUSES[wait.cause]}. Trying again${when} (try ${wait.attempt} of ${wait.attempts}).`
    }
    case 'gpu_failed':
      return 'The model failed on the graphics card. Trying the processor, which is slower.'
  }
}
