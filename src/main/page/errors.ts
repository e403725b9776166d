import type { ActionResult, ErrorCode, Failure, ResultItem } from '../../shared/results/items.ts'
import { renderFailure } from '../../shared/results/render.ts'
import { failed, failure } from '../../shared/results/result.ts'
import { messageOf } from '../../shared/text/strings.ts'

const GONE = /context|Could not find object|navigated or closed|Session with given id|No frame|No target|detached/i

export const NEW_SNAPSHOT = 'Take a new snapshot.'

interface ErrorExtras {
  subject?: string
  /** What the result shows after the error, such as the changes that the input did cause. */
  details?: ResultItem[]
  /** The cause may pass by itself. */
  retry?: boolean
}

/** An action was not done, or did not have its effect. */
export class ActionError extends Error {
  readonly failure: Failure

  constructor(
    readonly code: ErrorCode,
    reason: string,
    advice?: string,
    readonly extras: ErrorExtras = {},
  ) {
    const own = { ...failure(code, reason, advice), subject: extras.subject }
    super(renderFailure(own))
    this.failure = own
  }

  with(extras: ErrorExtras): ActionError {
    return new ActionError(this.code, this.failure.reason, this.failure.advice, { ...this.extras, ...extras })
  }
}

export function resultOfError(error: unknown): ActionResult {
  if (error instanceof ActionError) return failed(error.failure, ...(error.extras.details ?? []))
  return failed(failure('failed', messageOf(error)))
}

/** The document that a call was meant for has been replaced or removed. */
export class DocumentGone extends ActionError {
  constructor() {
    super('stale', 'The page changed under the action.', NEW_SNAPSHOT)
  }
}

/** A reason from inside the page, worded to follow the name of its target: "is disabled". */
export class Refusal extends ActionError {}

export function ignoreGone(error: unknown): undefined {
  if (error instanceof DocumentGone) return undefined
  throw error
}

/** Whether the protocol failed because a document, or a handle in it, is no more. */
export function saysGone(error: unknown): boolean {
  return GONE.test(messageOf(error))
}

export function rethrowGone(error: unknown): never {
  throw saysGone(error) ? new DocumentGone() : error
}
