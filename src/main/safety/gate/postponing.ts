// A click that only opens a confirmation, arms a button or fails the page's own checks needs no card. That shows only
// once it is made, so where holding the message is enough, the question waits for the message.
import type { Commit } from '../../../shared/lang/language.ts'
import type { Plan } from '../../actions/action.ts'
import { agrees } from '../policy/commands.ts'
import type { Effect } from '../policy/effect.ts'
import type { Verdict } from '../policy/judge.ts'
import { mayWaitForMessage } from '../policy/risk.ts'
import type { Caller } from './caller.ts'
import { changeOn } from './cards/card.ts'
import type { Input } from './messages/inputs.ts'
import type { MessageGuard } from './messages/message-guard.ts'

export const MAY_SHOW_AS_DONE = {
  kind: 'notice',
  text: 'the page may show the denied change as made, but the site never got it',
} as const

export async function mayPostpone(
  guard: MessageGuard,
  caller: Caller,
  { effect, target, field }: Plan,
  { risk, rule }: Extract<Verdict, { kind: 'ask' }>,
): Promise<boolean> {
  const { permissions, space } = guard.dependencies
  const world = (target ?? field)?.world
  if (rule || !world || !effect || !mayWaitForMessage(effect, risk)) return false
  // With nobody to answer, the page would be left showing a change that cannot be made.
  if (!caller.waitsForUser || !guard.changes.triage.postponement.hasServer(effect.url)) return false
  // Nothing is asked of what was allowed ahead, and a deletion within the page would leave with the next allowed save.
  const { origin } = new URL(effect.url)
  if ([risk, 'submit' as const].some((each) => permissions.allowance(space, { origin, risk: each }))) return false
  return !(await world.call('keepsDataInPage'))
}

/** Call once a postponed input's action has ended. The receipt gives way to that of a message or a confirmation that follows. */
export function noteIfUnsent({ receipts, cards, entries }: MessageGuard, { scope, effect, source, kind }: Input): void {
  if (scope.hasSent) return
  receipts.unsent(changeOn(cards.forInput(source, entries, { risk: kind ?? 'submit' })), { scope, effect, entries })
}

/** "OK" or "Confirm" straight after a command that sent nothing is of that command's kind. */
export function kindConfirmedBy(guard: MessageGuard, { gesture, labels }: Effect): Commit | undefined {
  const { postponed, command } = guard.inputs.documentIn(guard.dependencies.space.activeTab) ?? {}
  const confirms = gesture === 'accept' || labels.some(agrees)
  return confirms && postponed === command ? postponed?.kind : undefined
}
