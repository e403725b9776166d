import type { MessageJudge } from '../../../browser/spaces/request-hook.ts'
import type { Space } from '../../../browser/spaces/space.ts'
import type { Spaces } from '../../../browser/spaces/spaces.ts'
import type { Tab } from '../../../browser/tabs/tab.ts'
import { contentOf } from '../../policy/messages/content.ts'
import { isSafeMethod, type Message } from '../../policy/messages/message.ts'
import { givesCredential } from '../../policy/messages/sign-in.ts'
import type { Gate } from '../gate.ts'
import type { Permissions } from '../permissions.ts'
import { withoutFragment } from './inputs.ts'
import type { Decision, MessageGuard } from './message-guard.ts'
import { siteOfPage } from './refusals.ts'

/** How long after a click or a key of the user's a message counts as its effect. */
const USERS_INPUT_MS = 1500

/** A service worker that passes a page's request on keeps its referrer. One cut to its origin could be any page's. */
function tabsAtReferrer({ referrer = '' }: Message, tabs: Tab[]): Tab[] {
  const isWhole = URL.canParse(referrer) && referrer !== `${new URL(referrer).origin}/`
  return isWhole ? tabs.filter(({ url }) => withoutFragment(url) === referrer) : []
}

/** Takes each message to the guard that answers for it. The user's own pass, and tell where they have signed in. */
export class Routing implements MessageJudge {
  constructor(
    private readonly spaces: Spaces,
    private readonly gate: Gate,
    private readonly permissions: Permissions,
  ) {}

  watches(tab: Tab | undefined): boolean {
    return !tab || !tab.isUsers || this.guardAfterwards(tab) !== undefined || this.gate.refusals.bearOn(tab)
  }

  decide(message: Message, tab: Tab | undefined, jar: string): Decision {
    if (!tab) return this.decideForWorker(message, jar)
    // A new tab holds the address that it awaits, and would fetch it unjudged once it is the user's.
    if (tab.opener && !tab.isUsers && message.channel === 'page') tab.view?.forgetAwaited()
    const sender = { jar, tab, page: tab.link?.attached }
    const decision = tab.isUsers
      ? (this.guardAfterwards(tab)?.decideAfterwards(message, sender) ?? this.decideForUser(message, tab))
      : this.gate.guardOf(this.spaces.withTab(tab.id)).decide(message, sender)
    const noting = (mayLeave: boolean): boolean => {
      if (mayLeave) this.noteSignIn(message, tab)
      return mayLeave
    }
    return typeof decision === 'boolean' ? noting(decision) : decision.then(noting)
  }

  mayDownload(fileName: string, tab: Tab): boolean {
    const guard = tab.isUsers ? this.guardAfterwards(tab) : this.gate.guardOf(this.spaces.withTab(tab.id))
    return guard?.mayDownload(fileName, tab.url) ?? true
  }

  /**
   * A page goes on with what an agent began after the agent has gone, until the user gives it input. Input to a frame
   * of another site is not heard, so a tab that the user may be working in is watched only while a timer runs.
   */
  private guardAfterwards(tab: Tab): MessageGuard | undefined {
    const guard = this.gate.guardBehind(tab)
    const input = guard?.inputs.latest
    if (!guard || !input || tab.userInputAt > input.at) return undefined
    const now = performance.now()
    const isThere = guard.inputs.documentIn(tab) !== undefined || now < tab.navigatedAt + USERS_INPUT_MS
    const mayBeWorking = tab.space.takenOver || now < tab.scrolledAt + USERS_INPUT_MS || tab.view?.mayHaveUnheardInput
    return isThere && (!mayBeWorking || now < guard.inputs.busyUntil) ? guard : undefined
  }

  private decideForUser(message: Message, tab: Tab): boolean {
    const { refusals } = this.gate
    if (!refusals.bearOn(tab) || performance.now() < tab.userInputAt + USERS_INPUT_MS) return true
    const refused = refusals.against(contentOf(message), { jar: tab.space.jar, tab })
    // In another tab, only a page that the user has not touched can be emptying the outbox of the agent's.
    return !refused || (refused.sender.tab !== tab && tab.userInputAt > tab.navigatedAt)
  }

  /** A worker serves every tab of its site, and so does a page that has just closed. It is the agent's if the agent was there last. */
  private decideForWorker(message: Message, jar: string): Decision {
    const sites = [message.referrer ?? '', message.url.replace(/^ws/, 'http')].flatMap((url) => siteOfPage(url) ?? [])
    const tabs = this.spaces.tabs.filter(({ space, url }) => space.jar === jar && sites.includes(siteOfPage(url) ?? ''))
    const now = performance.now()
    const visit = this.gate.lastVisitTo(jar, sites)
    const [from, ...others] = tabsAtReferrer(message, tabs)
    if (from && others.length === 0) {
      const sender = { jar, tab: from, page: from.link?.attached, isWorker: true }
      if (!from.isUsers) return this.gate.guardOf(this.spaces.withTab(from.id)).decide(message, sender)
      // A busy agent may have left that same address a moment ago.
      if (visit && from !== visit.tab && now > visit.guard.inputs.busyUntil)
        return this.guardAfterwards(from)?.decideAfterwards(message, sender) ?? this.decideForUser(message, from)
    }

    const usersInputAt = Math.max(-Infinity, ...tabs.map(({ userInputAt }) => userInputAt))
    if (now < usersInputAt + USERS_INPUT_MS) return true
    if (visit && visit.at > usersInputAt) {
      const tab = tabs.find((each) => each === visit.tab)
      const sender = { jar, tab: visit.tab, page: tab?.link?.attached, isWorker: true }
      if (tab && !tab.isUsers) return visit.guard.decide(message, sender)
      const isUnloading = now < visit.tab.closedAt + USERS_INPUT_MS && visit.tab.userInputAt < visit.at
      const isWatched = tab
        ? this.guardAfterwards(tab) !== undefined
        : isUnloading || now < visit.guard.inputs.busyUntil
      if (isWatched) return visit.guard.decideAfterwards(message, sender)
    }
    const { refusals } = this.gate
    const refused = refusals.isEmpty ? undefined : refusals.against(contentOf(message), { jar, isWorker: true })
    return !refused || (refused.match !== 'exact' && usersInputAt > refused.at)
  }

  private noteSignIn(message: Message, tab: Tab): void {
    if (isSafeMethod(message) && message.channel !== 'page') return
    const space = this.spaces.all.find(({ tabs }) => tabs.includes(tab))
    if (!space || !this.signsInForUser(space)) return
    const passwords = tab.isUsers ? [] : this.gate.guardOf(space).typedIn(tab).passwords
    if (!givesCredential(contentOf(message), passwords)) return
    // A page may sign in through a service on another site.
    const urls = message.channel === 'page' ? [message.url] : [message.url, tab.url]
    for (const site of urls.flatMap((url) => siteOfPage(url) ?? [])) this.permissions.noteSignIn(site)
  }

  /** An outside agent's password is not the user's, and a page that posts one by itself has signed nobody in. */
  private signsInForUser(space: Space): boolean {
    if (space.signedOut) return false
    return space.owner === 'user' || space.takenOver || (space.owner === 'task' && space.secrets.isAnyTyped)
  }
}
