import { basename } from 'node:path'
import { hostOf, webAddress } from '../../../shared/browser/addresses.ts'
import { untilAborted } from '../../../shared/deferred.ts'
import type { Outcome } from '../../../shared/socket/protocol.ts'
import { messageOf } from '../../../shared/text/strings.ts'
import type { ActionContext, Output, Plan, Steps } from '../../actions/action.ts'
import { arriveInTab, withNews } from '../../actions/news.ts'
import { ActionError } from '../../page/errors.ts'
import type { Page } from '../../page/page.ts'
import { pictureOf } from '../../page/snapshot/screenshot.ts'
import { filesOf, type Effect } from '../policy/effect.ts'
import { CAPTCHA_HANDOVER } from '../policy/handover.ts'
import { judge, type Verdict } from '../policy/judge.ts'
import { APPROVED, HANDED_BACK } from '../../../shared/tasks/step-output.ts'
import { approvalCard } from './approval-card.ts'
import {
  ask,
  askApproval,
  describeDenial,
  describeRefusal,
  isAllowedAhead,
  NobodyToAsk,
  whilePageStays,
} from './asking.ts'
import type { Caller } from './caller.ts'
import { ApprovalScope } from './approval-scope.ts'
import type { Blocked } from './requests/held-requests.ts'
import { EMPTY_SECRET_FIELD } from './logins.ts'
import type { Subject } from './permissions.ts'
import { makePlan, onPage, planWithLogin, unlessDialog } from './planning.ts'
import type { RequestGuard } from './requests/request-guard.ts'
import { SIGN_IN_HANDOVER } from './sign-in-wall.ts'
import { validate, type ValidCall } from './validate.ts'

type Question = Extract<Verdict, { kind: 'ask' }>

const HOLDING = 'You have this Space. Hand it back to let the agent go on'

/** A pause that the task asked for is never skipped, so it has no subject to remember. */
function subjectOf({ url }: Effect, { risk, rule }: Question): Subject | undefined {
  return rule || !URL.canParse(url) ? undefined : { origin: new URL(url).origin, risk }
}

function withBlocked(outcome: Outcome, blocked: Blocked | undefined): Outcome {
  if (!blocked) return outcome
  // An action whose request was held back fails in words that would hide why.
  return {
    ...outcome,
    status: blocked.status,
    text: outcome.status === 'done' && outcome.text ? `${blocked.text}\n${outcome.text}` : blocked.text,
  }
}

/** One action's way through the gate: control, target, policy, approval, target again, act. */
export class GatedCall {
  private started = false

  constructor(
    private readonly guard: RequestGuard,
    private readonly caller: Caller,
  ) {}

  async run(call: ValidCall, hurried = false): Promise<Outcome> {
    const { guard, caller } = this
    const { space } = guard.dependencies
    let outcome: Outcome
    try {
      caller.signal.throwIfAborted()
      const earlier = await untilAborted(guard.held.takeBlocked(), caller.signal)
      if (earlier && !space.takenOver)
        return { ...earlier, text: `After the last action: ${earlier.text} This call was not run.` }
      outcome = await this.attempt(call, hurried).catch((error: unknown) => {
        if (!space.takenOver || error instanceof NobodyToAsk) throw error
        const fate = this.started ? 'may or may not have happened' : 'was not run'
        return this.handOver(HOLDING, { status: 'failed', text: `The user took over, and this action ${fate}.` })
      })
    } catch (error) {
      const text = caller.signal.aborted ? 'The action was cancelled.' : messageOf(error)
      outcome = { status: error instanceof NobodyToAsk ? 'needs_user' : 'failed', text }
    }
    if (!caller.signal.aborted) outcome = withBlocked(outcome, await guard.held.takeBlocked())
    const tab = space.takenOver ? undefined : space.activeTab
    return guard.dependencies.logins.annotate(
      space,
      tab?.url ? { ...outcome, page: { url: tab.url, title: tab.title } } : outcome,
    )
  }

  private async attempt(call: ValidCall, hurried: boolean): Promise<Outcome> {
    const { guard, caller } = this
    const { space, logins } = guard.dependencies
    const signal = AbortSignal.any([caller.signal, space.lost])
    const page = await untilAborted(space.page(), signal)
    const context: ActionContext = { space, page, signal, cwd: caller.cwd, cache: caller.cache, hurried }
    guard.scope.noteSeen(page.activity.url)

    let plan = await planWithLogin(guard.dependencies, context, call)
    for (const secret of [plan.secret, ...(plan.secrets ?? [])]) if (secret) caller.onSecret?.(secret)
    await caller.onPlan?.(plan, page)
    if (plan.secret) logins.noteGiven(space, plan.secret)
    if (!(await this.isInScope(page, call, plan))) {
      signal.throwIfAborted()
      return { status: 'failed', text: '' }
    }

    const { effect } = plan
    const verdict = this.verdictOn(effect)
    if (verdict.kind === 'refuse') return { status: 'failed', text: describeRefusal(verdict.reason) }
    if (verdict.kind === 'handover') {
      return this.handOver(verdict.reason, { status: 'failed', text: 'Only the user may do that, so it was not run.' })
    }
    const earlier = effect?.gesture === 'accept' ? guard.approvalScopeBehind(page) : undefined
    const approvalScope = earlier ?? new ApprovalScope()
    if (effect && verdict.kind === 'allow') approvalScope.attached = filesOf(effect).map((file) => basename(file))
    if (verdict.kind === 'ask' && (verdict.rule || !earlier?.coversConfirmation(verdict.risk))) {
      const subject = subjectOf(effect!, verdict)
      if (subject && isAllowedAhead(guard.dependencies, caller, subject)) approvalScope.allowAsRemembered(verdict.risk)
      else {
        plan = await this.approved(context, call, plan, verdict, subject)
        approvalScope.approve(verdict.risk)
      }
    }

    this.started = true
    caller.onStart?.()
    if (!call.action.readOnly) guard.endApprovalScope()
    const { captcha, ...output } = await guard.during(
      caller,
      effect && { page, summary: plan.summary, approvalScope },
      () =>
        onPage(context, async (): Promise<Output> => {
          const running = plan.run(this.steps())
          // An action that sends input reports a dialog as its outcome. One that only reads is cut short by it.
          return withNews(context, call.action.readOnly ? await unlessDialog(page, running) : await running)
        }),
    )
    guard.scope.noteSeen(page.activity.url)
    const outcome: Outcome = { status: 'done', ...output }
    if (approvalScope.isApproved && !approvalScope.isDenied) outcome.text = `${APPROVED}\n${outcome.text}`
    if (captcha) return this.handOver(CAPTCHA_HANDOVER, outcome, 'The page showed a captcha, so the user took over.')
    return EMPTY_SECRET_FIELD.test(outcome.text) && (await guard.signInWalls.isNewlyMet(caller))
      ? this.handOver(SIGN_IN_HANDOVER, outcome, 'The page asked to sign in, so the user took over.')
      : outcome
  }

  /** Judges the address that the action opens, or else the page that it acts on and the frame that it types or uploads into. */
  private async isInScope(page: Page, { action, args }: ValidCall, { effect }: Plan): Promise<boolean> {
    const { guard, caller } = this
    const address = !action.readOnly && typeof args.url === 'string' && webAddress(args.url)
    if (address) return guard.mayVisit(address, caller)
    if (!effect) return true
    const givesData = effect.gesture === 'edit' || effect.gesture === 'upload'
    return (await guard.mayUse(page.activity.url, caller)) && (!givesData || guard.mayUse(effect.url, caller))
  }

  private verdictOn(effect: Effect | undefined): Verdict {
    const { guard, caller } = this
    if (!effect) return { kind: 'allow' }
    const verdict = judge(effect, caller.limits)
    const isGuess = verdict.kind !== 'refuse' && guard.signInWalls.isGuess(effect, caller)
    return isGuess ? { kind: 'handover', reason: SIGN_IN_HANDOVER } : verdict
  }

  /** Asks the user, and gives the plan again if it is still what they approved. */
  private async approved(
    context: ActionContext,
    call: ValidCall,
    plan: Plan,
    question: Question,
    subject: Subject | undefined,
  ): Promise<Plan> {
    const { page, signal } = context
    const { target, summary, effect } = plan
    const picture =
      target && this.caller.waitsForUser ? await onPage(context, () => pictureOf(page, target, signal)) : undefined
    const card = { ...approvalCard(summary, effect!, question), picture }
    const answer = await whilePageStays(page, (left) =>
      askApproval(this.guard.dependencies, this.caller, card, subject, left),
    )
    signal.throwIfAborted()
    if (answer.kind !== 'approved') throw new ActionError(describeDenial('this', answer))

    // The approval is for that element with those values, and the page has had time to change both.
    const again = await makePlan(context, call)
    if (JSON.stringify(again.effect) === JSON.stringify(effect) && (!target || target.isSame(again.target)))
      return again
    throw new ActionError('The page changed after the user was asked, so nothing was done. Take a new snapshot.')
  }

  private steps(): Steps {
    const caller = { ...this.caller, onPlan: undefined, onStart: undefined }
    return {
      check: (call) => (validate(call) as { problem?: string }).problem,
      run: async (call, hurried) => {
        const valid = validate(call)
        return 'problem' in valid
          ? { status: 'usage', text: valid.problem }
          : new GatedCall(this.guard, caller).run(valid, hurried)
      },
    }
  }

  /** Waits while the user has the Space, then gives a fresh snapshot in place of what the agent last saw. */
  private async handOver(title: string, outcome: Outcome, lead = outcome.text): Promise<Outcome> {
    const { guard, caller } = this
    const { space } = guard.dependencies
    const url = space.activeTab?.url ?? ''
    const site = space.takenOver ? '' : hostOf(url)
    await ask(guard.dependencies, caller, { kind: 'handover', title, site }).catch((error: unknown) => {
      throw error instanceof NobodyToAsk ? new NobodyToAsk(`${outcome.text}\n${error.message}`) : error
    })
    if (title === SIGN_IN_HANDOVER) guard.scope.noteAskedToSignIn(url)
    await guard.held.takeBlocked()
    const { text } = await arriveInTab({ space, signal: AbortSignal.any([caller.signal, space.lost]) })
    return { ...outcome, text: `${lead} ${HANDED_BACK}\n${text}` }
  }
}
