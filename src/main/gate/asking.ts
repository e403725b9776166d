import type { Answer, PauseRequest } from '../../shared/pause.ts'
import { quoted } from '../page/format.ts'
import type { AgentSpace } from '../spaces/agent-space.ts'
import type { Caller } from './caller.ts'
import type { Logins } from './logins.ts'
import { describePause, type Pauses } from './pauses.ts'
import type { Permissions, Subject } from './permissions.ts'

/** What every part of the gate works with, for one Space. */
export interface Post {
  space: AgentSpace
  pauses: Pauses
  permissions: Permissions
  logins: Logins
}

export class NobodyToAsk extends Error {}

/** Waits for the user's answer. Aborting `signal` withdraws the question. */
export async function ask(
  { space, pauses }: Post,
  caller: Caller,
  request: PauseRequest,
  signal?: AbortSignal,
): Promise<Answer> {
  if (!caller.waitsForUser)
    throw new NobodyToAsk(`${describePause(request)} Errand is running with no window, so nobody can answer.`)
  caller.onPause?.(request)
  const signals = [caller.signal, space.closed, ...(signal ? [signal] : [])]
  const answer = await pauses.ask(space.id, request, AbortSignal.any(signals)).catch((error: unknown) => {
    caller.onAnswer?.({ kind: 'withdrawn' })
    throw error
  })
  caller.onAnswer?.(answer)
  return answer
}

/** Asks for an approval, and remembers it if the user says to. With no subject, it cannot be remembered. */
export async function askApproval(
  post: Post,
  caller: Caller,
  card: PauseRequest & { kind: 'approval' },
  subject: Subject | undefined,
  signal?: AbortSignal,
): Promise<Answer> {
  const { permissions, space } = post
  const answer = await ask(post, caller, { ...card, remembers: subject && permissions.choicesFor(subject) }, signal)
  if (subject && answer.kind === 'approved' && answer.remember) permissions.remember(space, subject, answer.remember)
  return answer
}

export function describeDenial(what: string, answer: Answer): string {
  const note = answer.kind === 'denied' && answer.note ? ` They said: ${quoted(answer.note)}` : ''
  return `The user denied ${what}, so it was not done. Do not try it another way.${note}`
}

export function describeRefusal(reason: string): string {
  return `Refused: ${reason}. Do not try it another way.`
}
