import { setTimeout as sleep } from 'node:timers/promises'
import { hostOf } from '../../../../shared/browser/addresses.ts'
import type { AgentTab } from '../../../browser/spaces/agent-space.ts'
import type { Page } from '../../../page/page.ts'
import { isLocal } from '../../limits/sites.ts'
import type { Entry } from '../../policy/effect.ts'
import type { Message } from '../../policy/messages/message.ts'
import type { Typed } from '../../policy/messages/sign-in.ts'
import type { ApprovalScope } from '../approval-scope.ts'
import { askApproval, denial, refusal, type GateDependencies } from '../asking.ts'
import type { Caller } from '../caller.ts'
import { visitCard } from '../cards/card.ts'
import { Cards } from '../cards/cards.ts'
import { DownloadGuard } from '../download-guard.ts'
import { Receipts } from '../receipts/receipts.ts'
import { SignInWalls } from '../sign-in-wall.ts'
import { Changes } from './changes.ts'
import { HeldMessages } from './held-messages.ts'
import { Inputs, typedInto, type Input } from './inputs.ts'
import type { Sender } from './sender.ts'
import { SiteScope } from './site-scope.ts'

export type Decision = Promise<boolean> | boolean

const LOCAL_NAME = 'That name stands for an address on this computer or its network.'
const POLL_MS = 50
const SENT_AFTER_TIMER_MS = 500

function both(first: Decision, second: () => Decision): Decision {
  return typeof first === 'boolean' ? first && second() : first.then((may) => may && second())
}

/** Decides on each message from one Space. Labels lie and icons have none, so this is the guard that a page cannot talk past. */
export class MessageGuard {
  readonly held: HeldMessages
  readonly scope: SiteScope
  readonly signInWalls: SignInWalls
  readonly cards: Cards
  readonly inputs = new Inputs()
  readonly receipts = new Receipts(
    (receipt) => this.caller?.onReceipt?.(receipt),
    (text) => this.dependencies.space.secrets.hide(text),
  )
  readonly changes: Changes
  private readonly downloads: DownloadGuard
  private caller?: Caller
  /** The page's own question that the latest input raised. */
  private raised?: object
  private actions = 0

  constructor(readonly dependencies: GateDependencies) {
    this.held = new HeldMessages(dependencies)
    this.scope = new SiteScope(dependencies)
    this.signInWalls = new SignInWalls(dependencies)
    this.cards = new Cards(dependencies.space)
    this.changes = new Changes(dependencies, this.inputs, this.held, this.receipts, this.cards)
    this.downloads = new DownloadGuard(dependencies, this.inputs, this.held)
  }

  /** A message that came after its action had ended is waiting for the user. */
  get isHoldingLate(): boolean {
    return this.held.isAny && this.actions === 0
  }

  /** What the agent has filled in, chosen and ticked since the current page loaded. */
  get entries(): Entry[] {
    return this.inputs.documentIn(this.dependencies.space.activeTab)?.entries ?? []
  }

  /** Whether the page has asked for a passkey since the last time. */
  takePasskeyRequest(): boolean {
    const tab = this.dependencies.space.activeTab
    if (!tab?.wantsPasskey) return false
    tab.wantsPasskey = false
    return true
  }

  typedIn(tab: AgentTab): Typed {
    return typedInto(this.inputs.documentIn(tab))
  }

  serve(caller: Caller): void {
    this.caller = caller
  }

  /** What the user answered for the input that raised the page's open question. */
  approvalScopeBehind({ activity }: Page): ApprovalScope | undefined {
    return activity.dialog && activity.dialog === this.raised ? this.inputs.latest?.scope : undefined
  }

  /** Runs an action. `input` is given if it sends the page any. */
  async during<Result>(input: Input | undefined, action: () => Promise<Result>): Promise<Result> {
    const tab = this.dependencies.space.activeTab
    const given = input && this.inputs.begin(input, tab)
    if (given) {
      given.page.activity.delayedUntil = 0
      this.receipts.noteInput(given)
    }
    this.actions++
    try {
      return await action()
    } finally {
      await this.held.decided
      this.actions--
      if (given) {
        this.inputs.end(given, tab)
        this.raised = given.page.activity.dialog
      }
    }
  }

  /** Waits until the page has sent the approved changes that it delays, and the server has answered them. */
  async untilDelivered(signal: AbortSignal = this.dependencies.space.lost): Promise<void> {
    while (this.isDelivering && !signal.aborted) await sleep(POLL_MS)
  }

  /** Whether the agent may go to an address that it gave. */
  mayVisit(url: string, caller: Caller): Decision {
    this.scope.request(url, caller)
    return this.decideVisit(url, caller)
  }

  /** Whether the agent may give input to a document. One that was open already can carry off what is typed into it. */
  mayUse(url: string, caller: Caller): Decision {
    return !url.startsWith('http') || this.decideVisit(url, caller)
  }

  /** Whether a message may leave. Most are decided at once; the rest wait for the user. */
  decide(message: Message, sender: Sender): Decision {
    const { caller } = this
    const { channel, url } = message
    // No agent has acted here yet, as in a tab that the user has just lent to a task.
    if (!caller) return true
    const isVisit = channel === 'page' || channel === 'download'
    const mayVisit = isVisit
      ? both(this.decideVisit(url, caller, sender.page), () => this.decideLocalName(url, caller, sender.page))
      : channel !== 'frame' || this.decideFrame(url, caller, sender)
    if (channel === 'frame') this.inputs.noteFrame(url, sender.tab)
    const holding = (decision: Decision): Decision => {
      if (typeof decision !== 'boolean') sender.page?.hold(decision)
      return decision
    }
    const mayLeave = both(mayVisit, () => holding(this.changes.decide(message, sender, caller)))
    if (mayLeave === true) this.receipts.noteRead()
    // An action does not wait while the name of an advert's frame is looked up.
    if (!isVisit) return mayLeave
    return holding(channel === 'page' ? both(mayLeave, () => this.leave(sender)) : mayLeave)
  }

  mayDownload(fileName: string, pageUrl: string): boolean {
    return !this.caller || this.downloads.mayStart(fileName, pageUrl, this.caller)
  }

  /** Decides on a message once the agent no longer controls the tab, when it is too late to ask. */
  decideAfterwards(message: Message, sender: Sender): Decision {
    return !this.caller || this.changes.decide(message, sender, this.caller)
  }

  private get isDelayed(): boolean {
    const now = performance.now()
    return this.inputs.owed.some(
      ({ dueAt, page }) => dueAt > 0 && now < dueAt + SENT_AFTER_TIMER_MS && !page.cdp.closed,
    )
  }

  private get isDelivering(): boolean {
    return this.isDelayed || this.changes.isAwaitingAnswer || this.receipts.isReading
  }

  /** The old page lives on while its tab's next one is held, so a change that it delays still leaves. */
  private leave({ tab }: Sender): Decision {
    const document = this.inputs.documentIn(tab)
    const go = (): true => {
      if (document) document.isBeingLeft = true
      return true
    }
    return document && this.isDelayed ? this.untilDelivered().then(go) : go()
  }

  private decideVisit(url: string, caller: Caller, page?: Page): Decision {
    const visit = this.scope.judge(url, caller)
    if (visit.kind === 'refuse') return this.held.block(refusal(`${visit.reason} (${hostOf(url)})`))
    if (visit.kind === 'allow') {
      // A redirect leaves no page to be seen, and can lead on to a local address all the same.
      if (!isLocal(url)) this.scope.notePublic()
      return true
    }
    return this.held.inTurn(
      page,
      async (signal) =>
        this.scope.judge(url, caller).kind === 'allow' || this.askToVisit(url, visit.reason, caller, signal),
    )
  }

  /** A company's own sites often have such names, so this asks where a plain local address is refused. */
  private decideLocalName(url: string, caller: Caller, page?: Page): Decision {
    if (!this.scope.mayHideLocal(url, caller)) return true
    const ask = async (signal: AbortSignal): Promise<boolean> =>
      !this.scope.mayHideLocal(url, caller) || this.askToVisit(url, LOCAL_NAME, caller, signal)
    return this.scope.resolvesLocal(url).then((isHidden) => !isHidden || this.held.inTurn(page, ask))
  }

  /** Pages embed other sites all the time, so a frame is never asked about. One local page may frame another. */
  private decideFrame(url: string, caller: Caller, { tab }: Sender): Decision {
    const { scope } = this
    if (scope.judge(url, caller).kind === 'refuse') return false
    if (!scope.mayHideLocal(url, caller)) return true
    return scope.resolvesLocal(url).then((isHidden) => !isHidden || scope.resolvesLocal(tab?.url ?? ''))
  }

  private async askToVisit(url: string, reason: string, caller: Caller, signal: AbortSignal): Promise<boolean> {
    const answer = await askApproval(this.dependencies, caller, visitCard(url, reason), undefined, signal)
    if (answer.kind !== 'approved') return this.held.block(denial(`opening ${hostOf(url)}`, answer))
    this.scope.approve(url)
    return true
  }
}
