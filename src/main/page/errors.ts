import { messageOf } from '../../shared/text/strings.ts'

const GONE = /context|Could not find object|navigated or closed|Session with given id|No frame|No target|detached/i

/** An action was not done, or did not have its effect. The message says why, and what to do next. */
export class ActionError extends Error {
  constructor(
    message: string,
    /** The cause may pass by itself. */
    readonly retry = false,
  ) {
    super(message)
  }
}

/** The document that a call was meant for has been replaced or removed. */
export class DocumentGone extends ActionError {
  constructor() {
    super('The page changed under the action. Take a new snapshot.')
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
