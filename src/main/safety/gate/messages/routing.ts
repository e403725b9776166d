import type { MessageJudge } from '../../../browser/spaces/request-hook.ts'
import type { Spaces } from '../../../browser/spaces/spaces.ts'
import type { Tab } from '../../../browser/tabs/tab.ts'
import { contentOf } from '../../policy/messages/content.ts'
import type { Message } from '../../policy/messages/message.ts'
import type { Gate } from '../gate.ts'
import type { Decision, MessageGuard } from './message-guard.ts'
import { addressesOf, agentBehind, isWatchedAfterwards, neighboursOf, tabAtReferrer } from './parties.ts'
import type { Sender } from './sender.ts'
import type { SignIns } from './sign-ins.ts'

function whenDecided(decision: Decision, listener: (mayLeave: boolean) => void): Decision {
  const telling = (mayLeave: boolean): boolean => {
    listener(mayLeave)
    return mayLeave
  }
  return typeof decision === 'boolean' ? telling(decision) : decision.then(telling)
}

/** Takes each message to the guard that answers for it. The user's own pass, unless they repeat a refused one. */
export class Routing implements MessageJudge {
  constructor(
    private readonly spaces: Spaces,
    private readonly gate: Gate,
    private readonly signIns: SignIns,
  ) {}

  watches(tab: Tab | undefined): boolean {
    return !tab || this.guardOf(tab) !== undefined || this.gate.refusals.bearOn(tab)
  }

  watchesWorkerThatSends(message: Pick<Message, 'referrer' | 'url'>, jar: string): boolean {
    const addresses = addressesOf(message)
    const neighbours = neighboursOf(addresses, jar, this.spaces, this.gate.visits)
    return (
      neighbours.tabs.some((tab) => this.watches(tab)) ||
      agentBehind(neighbours) !== undefined ||
      addresses.some((url) => this.gate.refusals.bearOnSiteOf(url))
    )
  }

  decide(message: Message, tab: Tab | undefined, jar: string): Decision {
    if (!tab) return this.decideForWorker(message, jar)
    if (!tab.isUsers && message.channel === 'page') {
      // The page's workers may start before the action that opened its tab has ended.
      this.gate.visits.note(this.guardOf(tab)!)
      // A new tab holds the address that it awaits, and would fetch it unjudged once it is the user's.
      if (tab.opener) tab.view?.forgetAwaited()
    }
    return whenDecided(this.decideInTab(message, tab), (mayLeave) =>
      mayLeave ? this.signIns.noteLeft(message, tab) : this.showHeldBack(message, { jar, tab }, [tab]),
    )
  }

  mayDownload(fileName: string, tab: Tab): boolean {
    return this.guardOf(tab)?.mayDownload(fileName, tab.url) ?? true
  }

  /** The guard of the agent that controls the tab, or whose last input its page may still act on. */
  private guardOf(tab: Tab): MessageGuard | undefined {
    if (!tab.isUsers) return this.gate.guardOf(this.spaces.withTab(tab.id))
    const guard = this.gate.visits.guardBehind(tab)
    return guard && isWatchedAfterwards(tab, guard) ? guard : undefined
  }

  private decideInTab(message: Message, tab: Tab, isWorker?: boolean): Decision {
    const sender = { jar: tab.space.jar, tab, page: tab.link?.attached, isWorker }
    const guard = this.guardOf(tab)
    if (guard) return tab.isUsers ? guard.decideAfterwards(message, sender) : guard.decide(message, sender)
    const { refusals } = this.gate
    const refused = refusals.bearOn(tab) && refusals.against(contentOf(message), { jar: sender.jar, tab })
    // In another tab, only a page that the user has not touched can be emptying the outbox of the agent's.
    return !refused || (refused.tab !== tab && tab.userInputAt > tab.navigatedAt)
  }

  private decideForWorker(message: Message, jar: string): Decision {
    const neighbours = neighboursOf(addressesOf(message), jar, this.spaces, this.gate.visits)
    const { tabs, usersInputAt } = neighbours
    const sender = { jar, isWorker: true }
    const decide = (): Decision => {
      const from = tabAtReferrer(message, neighbours)
      if (from) return this.decideInTab(message, from, true)
      const visit = agentBehind(neighbours)
      const tab = visit && tabs.find((each) => each === visit.tab)
      if (tab) return this.decideInTab(message, tab, true)
      if (visit) return visit.guard.decideAfterwards(message, { ...sender, tab: visit.tab })
      const { refusals } = this.gate
      const refused = !refusals.isEmpty && refusals.against(contentOf(message), sender)
      return !refused || (refused.match === 'alike' && usersInputAt > refused.at)
    }
    return whenDecided(decide(), (mayLeave) => mayLeave || this.showHeldBack(message, sender, tabs))
  }

  /** No agent is there to be told, so the user's tabs say it. A tracker's message is no refusal, and is not shown. */
  private showHeldBack(message: Message, sender: Sender, tabs: Tab[]): void {
    const untold = tabs.filter(({ isUsers, heldBack }) => isUsers && !heldBack)
    const content = untold.length > 0 && contentOf(message)
    if (!content || !this.gate.refusals.against(content, sender)) return
    for (const tab of untold) {
      tab.heldBack = content.url.host
      tab.changed()
    }
  }
}
