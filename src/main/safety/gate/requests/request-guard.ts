import { hostOf } from '../../../../shared/browser/addresses.ts'
import { inert } from '../../../../shared/results/inert.ts'
import { clip } from '../../../../shared/text/strings.ts'
import type { Page } from '../../../page/page.ts'
import { isLocal } from '../../limits/sites.ts'
import { forbids, wantsAnswer } from '../../policy/judge.ts'
import { carriesFile, natureOf, signatureOf, wordsOfRequest, type PageRequest } from '../../policy/requests.ts'
import { requestCard, visitCard } from '../approval-card.ts'
import { ApprovalScope } from '../approval-scope.ts'
import { askApproval, denial, isAllowedAhead, refusal, type GateDependencies } from '../asking.ts'
import type { Caller } from '../caller.ts'
import type { Subject } from '../permissions.ts'
import { SignInWalls } from '../sign-in-wall.ts'
import { HeldRequests } from './held-requests.ts'
import { SiteScope } from './site-scope.ts'

/** The agent's latest input. Requests count as its doing until the next one. */
export interface Input {
  page: Page
  summary: string
  approvalScope: ApprovalScope
}

// A page may send its request from a timer, just after the action has returned.
const APPROVAL_GRACE_MS = 1500
const MOST_OWN_REQUESTS = 1000

function describe({ method, url }: PageRequest): string {
  const { host, pathname } = new URL(url)
  return `the request ${inert(clip(`${method} ${host}${pathname}`, 120))}`
}

/** Decides on each request from one Space. Labels lie and icons have none, so this is the guard that a page cannot talk past. */
export class RequestGuard {
  readonly held: HeldRequests
  readonly scope: SiteScope
  readonly signInWalls: SignInWalls
  private caller?: Caller
  private input?: Input
  /** The page's own question that the latest input raised. */
  private raised?: object
  private signedInBy?: Input
  private coveredUntil = 0
  private actions = 0
  /** For each page, which of its documents the agent has given input to. */
  private readonly touched = new WeakMap<Page, number>()
  private readonly ownRequests = new Set<string>()

  constructor(readonly dependencies: GateDependencies) {
    this.held = new HeldRequests(dependencies)
    this.scope = new SiteScope(dependencies)
    this.signInWalls = new SignInWalls(dependencies)
  }

  /** Whether a request now may be the effect of the agent's latest input. */
  get isAnswerable(): boolean {
    return performance.now() < this.coveredUntil
  }

  /** A request that came after its action had ended is waiting for the user. */
  get isHoldingLate(): boolean {
    return this.held.isAny && this.actions === 0
  }

  /** What the user answered for the input that raised the page's open question. */
  approvalScopeBehind({ activity }: Page): ApprovalScope | undefined {
    return activity.dialog && activity.dialog === this.raised ? this.input?.approvalScope : undefined
  }

  /** The agent has turned to something else, which no earlier answer covers. */
  endApprovalScope(): void {
    if (this.input) this.input = { ...this.input, approvalScope: new ApprovalScope() }
  }

  /** Runs an action. `input` is given if it sends the page any. */
  async during<Result>(caller: Caller, input: Input | undefined, action: () => Promise<Result>): Promise<Result> {
    this.caller = caller
    if (input) {
      this.touched.set(input.page, input.page.activity.documents)
      this.coveredUntil = Infinity
      this.input = input
    }
    this.actions++
    try {
      return await action()
    } finally {
      await this.held.decided
      this.actions--
      if (input) {
        this.coveredUntil = performance.now() + APPROVAL_GRACE_MS
        this.raised = input.page.activity.dialog
      }
    }
  }

  /** Whether the agent may go to an address that it gave. */
  mayVisit(url: string, caller: Caller): Promise<boolean> | boolean {
    this.caller = caller
    this.scope.request(url, caller)
    return this.decideVisit(url, caller)
  }

  /** Whether the agent may give input to a document. One that was open already can carry off what is typed into it. */
  mayUse(url: string, caller: Caller): Promise<boolean> | boolean {
    return !url.startsWith('http') || this.decideVisit(url, caller)
  }

  /** Whether a request may leave. Most are decided at once; the rest wait for the user. */
  decide(request: PageRequest, page: Page | undefined): Promise<boolean> | boolean {
    const { caller } = this
    // No agent has acted here yet, as in a tab that the user has just lent to a task.
    if (!caller) return true
    // Pages embed other sites all the time, so a frame is never asked about.
    if (request.kind === 'frame' && this.scope.judge(request.url, caller).kind === 'refuse') return false
    const mayVisit =
      request.kind === 'page' || request.kind === 'download' ? this.decideVisit(request.url, caller, page) : true
    const decision =
      typeof mayVisit === 'boolean'
        ? mayVisit && this.decideChange(request, page, caller)
        : mayVisit.then((may) => may && this.decideChange(request, page, caller))
    if (typeof decision !== 'boolean') page?.hold(decision)
    return decision
  }

  private decideVisit(url: string, caller: Caller, page?: Page): Promise<boolean> | boolean {
    const visit = this.scope.judge(url, caller)
    if (visit.kind === 'refuse') return this.held.block(refusal(`${visit.reason} (${hostOf(url)})`))
    if (visit.kind === 'allow') {
      // A redirect leaves no page to be seen, and can lead on to a local address all the same.
      if (!isLocal(url)) this.scope.notePublic()
      return true
    }
    return this.held.inTurn(page, async (signal) => {
      if (this.scope.judge(url, caller).kind === 'allow') return true
      const answer = await askApproval(this.dependencies, caller, visitCard(url, visit.reason), undefined, signal)
      if (answer.kind !== 'approved') return this.held.block(denial(`opening ${hostOf(url)}`, answer))
      this.scope.approve(url)
      return true
    })
  }

  private decideChange(request: PageRequest, page: Page | undefined, caller: Caller): Promise<boolean> | boolean {
    const { permissions } = this.dependencies
    const nature = natureOf(request)
    if (nature.kind === 'sign_in' && nature.namesUser) this.signedInBy = this.input
    if (nature.kind === 'read' || nature.kind === 'sign_in') return true
    const risk = nature.kind === 'change' ? nature.risk : 'submit'
    const subject = { origin: new URL(request.url).origin, risk, signature: signatureOf(request) }
    const isPagesOwn = this.isPagesOwn(request, subject, page)
    const approvalScope = (this.isAnswerable && this.input?.approvalScope) || new ApprovalScope()
    if (nature.kind === 'telemetry')
      return isPagesOwn || permissions.isTrusted(subject.origin) || approvalScope.covers(risk)

    // A page's own request may be a read in disguise, so only a limit that names it holds it back.
    const words = wordsOfRequest(request)
    const limit = isPagesOwn
      ? forbids({ ...caller.limits, readOnly: false }, words, undefined)
      : forbids(caller.limits, words, risk)
    if (limit && !permissions.isRead(subject))
      return this.held.block(refusal(`${limit}, and the page tried ${describe(request)}`))
    // Where the task wants a pause, only the user's answer to this very action will do.
    const pause = wantsAnswer(caller.limits, words, risk)
    const isCovered = (): boolean =>
      pause
        ? permissions.isRead(subject) || (approvalScope.isApproved && approvalScope.spend(risk, subject.signature))
        : isAllowedAhead(this.dependencies, caller, subject) || approvalScope.spend(risk, subject.signature)
    if (isPagesOwn || isCovered()) return true
    if (risk === 'submit' && !pause && approvalScope.attached.some((name) => carriesFile(request, name))) return true

    const card = requestCard(request, risk, this.input?.summary ?? '')
    return this.held.inTurn(page, async (signal) => {
      if (isCovered()) return true
      if (approvalScope.isDenied) return false
      const answer = await askApproval(this.dependencies, caller, card, subject, signal)
      if (answer.kind !== 'approved') {
        approvalScope.isDenied = true
        return this.held.block(denial(describe(request), answer))
      }
      // "This only reads" says nothing about the action's other requests.
      if (answer.remember !== 'reads') approvalScope.approve(risk)
      approvalScope.spend(risk, subject.signature)
      return true
    })
  }

  /** What a page sends before the agent's first input is its own doing, and so are the repeats. A form never is. */
  private isPagesOwn(request: PageRequest, { risk, signature }: Subject, page: Page | undefined): boolean {
    if (request.kind === 'page' || request.kind === 'frame') return false
    // A blank popup speaks for its opener. A lent tab had its document before any was counted.
    const hasDocument = page !== undefined && (page.activity.documents > 0 || page.activity.url.startsWith('http'))
    const isUntouched = hasDocument && this.touched.get(page) !== page.activity.documents
    // An app that signs in without loading a new page starts up only then.
    const isStarting = isUntouched || (risk === 'submit' && this.input !== undefined && this.signedInBy === this.input)
    if (isStarting && this.ownRequests.size < MOST_OWN_REQUESTS) this.ownRequests.add(`${risk} ${signature}`)
    return isStarting || this.ownRequests.has(`${risk} ${signature}`)
  }
}
