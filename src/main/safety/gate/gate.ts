import type { ActionResult } from '../../../shared/results/items.ts'
import { failed, failure, misused } from '../../../shared/results/result.ts'
import type { ActionCall } from '../../actions/action.ts'
import type { AgentSpace, AgentTab } from '../../browser/spaces/agent-space.ts'
import type { Caller } from './caller.ts'
import { GatedCall } from './gated-call.ts'
import type { Logins } from './logins.ts'
import { describePause, type Pauses } from './pauses.ts'
import type { Permissions } from './permissions.ts'
import { registrableDomain } from '../limits/sites.ts'
import { MessageGuard } from './messages/message-guard.ts'
import { Refusals } from './messages/refusals.ts'
import { validate } from './validate.ts'

/** When an agent last acted on a site. */
interface Visit {
  site: string
  tab: AgentTab
  guard: MessageGuard
  at: number
}

/** The only way to run an action. It runs a Space's actions one at a time. */
export class Gate {
  readonly refusals = new Refusals()
  private readonly queues = new WeakMap<AgentSpace, Promise<unknown>>()
  private readonly guards = new WeakMap<AgentSpace, MessageGuard>()
  private readonly guardsOfTabs = new WeakMap<AgentTab, MessageGuard>()
  private visits: Visit[] = []

  constructor(
    private readonly pauses: Pauses,
    private readonly permissions: Permissions,
    readonly logins: Logins,
  ) {}

  guardOf(space: AgentSpace): MessageGuard {
    const { pauses, permissions, logins, refusals } = this
    const guard = this.guards.get(space) ?? new MessageGuard({ space, pauses, permissions, logins, refusals })
    this.guards.set(space, guard)
    return guard
  }

  endErrand(space: AgentSpace): void {
    this.permissions.endErrand(space)
  }

  /** The guard of the agent that last acted in a tab, which may since have moved to another Space. */
  guardBehind(tab: AgentTab): MessageGuard | undefined {
    return this.guardsOfTabs.get(tab)
  }

  lastVisitTo(jar: string, sites: string[]): Visit | undefined {
    return this.visits.findLast(({ site, guard }) => sites.includes(site) && guard.dependencies.space.jar === jar)
  }

  /** Never rejects: whatever goes wrong is a result, and nothing further is done. */
  async run(space: AgentSpace, caller: Caller, call: ActionCall): Promise<ActionResult> {
    const valid = validate(call)
    if ('problem' in valid) return misused(valid.problem)
    const guard = this.guardOf(space)
    const pass = (): Promise<ActionResult> => {
      this.noteVisit(guard)
      return new GatedCall(guard, caller).run(valid).finally(() => this.noteVisit(guard))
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

  private noteVisit(guard: MessageGuard): void {
    const { activeTab: tab, lost } = guard.dependencies.space
    if (!tab?.url.startsWith('http') || lost.aborted) return
    this.guardsOfTabs.set(tab, guard)
    const at = performance.now()
    const matters = (visit: Visit): boolean =>
      visit.tab !== tab && (!visit.guard.dependencies.space.closed.aborted || at < visit.guard.inputs.busyUntil)
    this.visits = [...this.visits.filter(matters), { site: registrableDomain(tab.url), tab, guard, at }]
  }
}
