import type { AgentTab } from '../../../browser/spaces/agent-space.ts'
import type { MessageGuard } from './message-guard.ts'
import { siteOfPage } from './refusals.ts'

/** When an agent last acted in a tab. */
export interface Visit {
  tab: AgentTab
  guard: MessageGuard
  url: string
  at: number
}

/** A tab that was lent to a task lives on after the task's Space has closed. */
function matters({ tab, guard, at }: Visit): boolean {
  return tab.closedAt < at || !guard.dependencies.space.closed.aborted || performance.now() < guard.inputs.busyUntil
}

/** Remembers where agents have acted. Each action is noted, so all other work waits until a worker sends something. */
export class Visits {
  private readonly latest = new WeakMap<AgentTab, Visit>()
  private tabs: AgentTab[] = []

  note(guard: MessageGuard): void {
    const { activeTab: tab, lost } = guard.dependencies.space
    if (!tab || lost.aborted) return
    if (!this.tabs.includes(tab)) this.tabs = [...this.tabs.filter((each) => matters(this.latest.get(each)!)), tab]
    this.latest.set(tab, { tab, guard, url: tab.url, at: performance.now() })
  }

  /** The guard of the agent that last acted in a tab, which may since have moved to another Space. */
  guardBehind(tab: AgentTab): MessageGuard | undefined {
    return this.latest.get(tab)?.guard
  }

  /** The latest comes first. */
  to(sites: string[], jar: string): Visit[] {
    const isThere = ({ guard, url, tab }: Visit): boolean =>
      guard.dependencies.space.jar === jar && [url, tab.url].some((each) => sites.includes(siteOfPage(each) ?? ''))
    return this.tabs
      .map((tab) => this.latest.get(tab)!)
      .filter(isThere)
      .toSorted((a, b) => b.at - a.at)
  }
}
