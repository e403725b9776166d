import type { ActionResult } from '../../../shared/results/items.ts'
import { failed, failure, misused } from '../../../shared/results/result.ts'
import type { ActionCall } from '../../actions/action.ts'
import type { AgentSpace } from '../../browser/spaces/agent-space.ts'
import type { Caller } from './caller.ts'
import { GatedCall } from './gated-call.ts'
import type { Logins } from './logins.ts'
import { describePause, type Pauses } from './pauses.ts'
import type { Permissions } from './permissions.ts'
import { MessageGuard } from './messages/message-guard.ts'
import { Refusals } from './messages/refusals.ts'
import { Visits } from './messages/visits.ts'
import { validate } from './validate.ts'

/** The only way to run an action. It runs a Space's actions one at a time. */
export class Gate {
  readonly visits = new Visits()
  private readonly queues = new WeakMap<AgentSpace, Promise<unknown>>()
  private readonly guards = new WeakMap<AgentSpace, MessageGuard>()

  constructor(
    private readonly pauses: Pauses,
    private readonly permissions: Permissions,
    readonly logins: Logins,
    readonly refusals = new Refusals(),
  ) {}

  guardOf(space: AgentSpace): MessageGuard {
    const { pauses, permissions, logins, refusals } = this
    const guard = this.guards.get(space) ?? new MessageGuard({ space, pauses, permissions, logins, refusals })
    this.guards.set(space, guard)
    return guard
  }

  /** Makes a new Space part of the errand in `lead`: what is paid, allowed or read in one counts in the other. */
  joinErrand(space: AgentSpace, lead: AgentSpace): void {
    const [guard, { scope, receipts }] = [this.guardOf(space), this.guardOf(lead)]
    guard.scope.shareWith(scope)
    guard.receipts.shareWith(receipts)
    this.permissions.joinErrand(space, lead)
  }

  endErrand(space: AgentSpace): void {
    this.permissions.endErrand(space)
  }

  /** Never rejects: whatever goes wrong is a result, and nothing further is done. */
  async run(space: AgentSpace, caller: Caller, call: ActionCall): Promise<ActionResult> {
    const valid = validate(call)
    if ('problem' in valid) return misused(valid.problem)
    const guard = this.guardOf(space)
    const pass = (): Promise<ActionResult> => {
      this.visits.note(guard)
      return new GatedCall(guard, caller).run(valid).finally(() => this.visits.note(guard))
    }

    const pause = this.pauses.in(space.id)
    // No call is waiting on a request that came late, so this one does.
    if (pause && guard.isHoldingLate) caller.onPause?.(pause)
    else if (pause) {
      const mayLook = pause.kind === 'approval' && valid.action.readOnly && !guard.held.isAny
      return mayLook ? pass() : failed(failure('needs_user', `${describePause(pause)} This call was not run.`))
    }
    const result = (this.queues.get(space) ?? Promise.resolve()).then(pass)
    this.queues.set(
      space,
      result.then(() => {}),
    )
    return result
  }
}
