import type { Outcome } from '../../shared/protocol.ts'
import type { ActionCall } from '../actions/action.ts'
import type { AgentSpace } from '../spaces/agent-space.ts'
import type { Caller } from './caller.ts'
import { Passage } from './passage.ts'
import { describePause, type Pauses } from './pauses.ts'
import { validate } from './validate.ts'

/** The only way to run an action. It runs a Space's actions one at a time. */
export class Gate {
  private readonly queues = new WeakMap<AgentSpace, Promise<unknown>>()

  /** `trusted` holds the origins given with `--trust`. */
  constructor(
    private readonly pauses: Pauses,
    private readonly trusted: readonly string[],
  ) {}

  /** Never rejects: whatever goes wrong is an outcome, and nothing further is done. */
  async run(space: AgentSpace, caller: Caller, call: ActionCall): Promise<Outcome> {
    const valid = validate(call)
    if ('problem' in valid) return { status: 'usage', text: valid.problem }
    const pass = (): Promise<Outcome> => new Passage(space, caller, this.pauses, this.trusted).run(valid)

    const pause = this.pauses.in(space.id)
    if (pause) {
      const mayLook = pause.kind === 'approval' && valid.action.readOnly
      return mayLook ? pass() : { status: 'needs_user', text: `${describePause(pause)} This call was not run.` }
    }
    const outcome = (this.queues.get(space) ?? Promise.resolve()).then(pass)
    this.queues.set(
      space,
      outcome.then(() => {}),
    )
    return outcome
  }
}
