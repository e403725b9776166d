import { quoted } from '../../../shared/results/inert.ts'
import type { Answer, Card, Fact, PauseRequest } from '../../../shared/tasks/pause.ts'
import type { AgentSpace } from '../../browser/spaces/agent-space.ts'
import { ActionError } from '../../page/errors.ts'
import type { Page } from '../../page/page.ts'
import { describeOutcome, needsMessage, type AllowedBy, type Receipt } from '../../../shared/tasks/receipt.ts'
import type { Refusals } from './messages/refusals.ts'
import type { Caller, Described } from './caller.ts'
import type { Logins } from './logins.ts'
import { describePause, type Pauses } from './pauses.ts'
import type { Permissions, Subject } from './permissions.ts'

/** What every part of the gate works with, for one Space. */
export interface GateDependencies {
  space: AgentSpace
  pauses: Pauses
  permissions: Permissions
  logins: Logins
  refusals: Refusals
}

const RECHECK_MS = 1000
const MAY_BE_DONE: Fact = {
  style: 'warning',
  label: 'Before this',
  value: 'The task was interrupted, so this may already have been done.',
}

const NO_OTHER_WAY = 'Do not try it another way.'

/** Waits for the user's answer. Aborting `signal` withdraws the question. */
export async function ask(
  { space, pauses }: GateDependencies,
  caller: Caller,
  request: PauseRequest,
  signal?: AbortSignal,
): Promise<Answer> {
  if (!caller.waitsForUser)
    throw new ActionError(
      'needs_user',
      `${describePause(request)} Errand is running with no window, so nobody can answer.`,
    )
  const signals = [caller.signal, space.closed, ...(signal ? [signal] : [])]
  const answer = await pauses
    .ask(space, request, AbortSignal.any(signals), (shown) => caller.onPause?.(shown))
    .catch((error: unknown) => {
      caller.onAnswer?.({ kind: 'withdrawn' })
      throw error
    })
  caller.onAnswer?.(answer)
  return answer
}

/** Whether a remembered permission or `--trust` answers for the user. A second opinion may change what is asked about. */
export async function allowanceFor(
  { permissions, space }: GateDependencies,
  caller: Caller,
  subject: Subject,
  described: Described,
  earlier?: Receipt,
): Promise<{ subject: Subject; allowedBy?: AllowedBy }> {
  const { limits } = caller
  // An outside agent can read the user's files anyway. A task's model cannot, so the user sees which file leaves.
  if (limits.wasInterrupted || (subject.risk === 'upload' && limits.sites)) return { subject }
  const allowedBy = permissions.allowance(space, subject)
  // A send or a payment is not repeated unasked, except by an outside agent that tests a trusted site.
  if (earlier && needsMessage(earlier) && (limits.sites || allowedBy !== 'trust')) return { subject }
  const risk = allowedBy && subject.risk === 'submit' && (await caller.secondOpinion?.(described))
  if (!risk) return { subject, allowedBy }
  const graver = { origin: subject.origin, risk }
  return { subject: graver, allowedBy: permissions.allowance(space, graver) }
}

/** The card, led by what came of the same change when it was made before. */
export function withEarlier(card: Card, earlier: Receipt | undefined): Card {
  // The same button with the same values may now act on other rows. A second send or payment is always pointed out.
  if (!earlier || (earlier.summary !== card.title && card.risk !== 'send' && card.risk !== 'pay')) return card
  const when = new Date(earlier.at).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' })
  const label = earlier.state === 'confirmed' ? 'Already done' : 'Perhaps already done'
  return { ...card, facts: [{ label, value: `${when}. ${describeOutcome(earlier)}`, style: 'warning' }, ...card.facts] }
}

/** Asks for an approval, and remembers it if the user says to. With no subject, it cannot be remembered. */
export async function askApproval(
  dependencies: GateDependencies,
  caller: Caller,
  card: Card,
  subject: Subject | undefined,
  signal?: AbortSignal,
): Promise<Answer> {
  const { permissions, space } = dependencies
  const facts = caller.limits.wasInterrupted && card.risk !== 'visit' ? [MAY_BE_DONE, ...card.facts] : card.facts
  const answer = await ask(
    dependencies,
    caller,
    { ...card, facts, asker: caller.asker, remembers: subject && permissions.choicesFor(subject) },
    signal,
  )
  if (subject && answer.kind === 'approved' && answer.remember) permissions.remember(space, subject, answer.remember)
  return answer
}

/** Runs `asking` with a signal that withdraws the question when the page is left or its tab closes. */
export async function whilePageStays<Result>(
  { activity, cdp }: Page,
  asking: (left: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const { documents } = activity
  const left = new AbortController()
  const watch = async (): Promise<void> => {
    while (!left.signal.aborted && !cdp.closed && activity.documents === documents) await activity.next(RECHECK_MS)
    left.abort(
      cdp.closed ?? new ActionError('failed', 'The page changed before the user answered, so nothing was done.'),
    )
  }
  void watch()
  return asking(left.signal).finally(() => left.abort())
}

export function denial(what: string, answer: Answer): ActionError {
  const said = answer.kind === 'denied' && answer.note ? ` They said: ${quoted(answer.note)}` : ''
  return new ActionError('denied', `The user denied ${what}, so it was not done.`, NO_OTHER_WAY + said)
}

export function refusal(reason: string): ActionError {
  return new ActionError('refused', `Refused: ${reason}.`, NO_OTHER_WAY)
}
