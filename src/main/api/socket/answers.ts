import type { Outcome, Progress, Request } from '../../../shared/socket/protocol.ts'
import { messageOf } from '../../../shared/text/strings.ts'

export type Method = Exclude<Request['method'], 'cancel'>

export type SocketHandler<Name extends Method> = (
  request: Extract<Request, { method: Name }>,
  signal: AbortSignal,
  progress: (progress: Progress) => void,
) => Outcome | Promise<Outcome>

export type SocketHandlers<Names extends Method> = { [Name in Names]: SocketHandler<Name> }

/** For a request whose errors all mean that it was asked wrongly, and that nothing was started. */
export async function orUsage(work: () => Outcome | Promise<Outcome>): Promise<Outcome> {
  try {
    return await work()
  } catch (error) {
    return { status: 'usage', text: messageOf(error) }
  }
}
