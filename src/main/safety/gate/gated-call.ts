import { basename } from 'node:path'
import { hostOf } from '../../../shared/browser/addresses.ts'
import { untilAborted } from '../../../shared/deferred.ts'
import type { ActionResult, Failure, ItemOf, ResultItem } from '../../../shared/results/items.ts'
import { failed, failure, itemsOf, misused } from '../../../shared/results/result.ts'
import type { Card } from '../../../shared/tasks/pause.ts'
import type { ActionContext, Output, Plan, Steps } from '../../actions/action.ts'
import { arriveInTab, failWithNews, withNews } from '../../actions/news.ts'
import { ActionError, NEW_SNAPSHOT, resultOfError } from '../../page/errors.ts'
import type { Page } from '../../page/page.ts'
import { pictureOf } from '../../page/snapshot/screenshot.ts'
import { paymentsIn } from '../limits/spending.ts'
import { worst } from '../policy/commands.ts'
import type { Effect } from '../policy/effect.ts'
import { CAPTCHA_HANDOVER, MOST_CAPTCHA_HANDOVERS, PASSKEY_HANDOVER } from '../policy/handover.ts'
import { isCommandAddress } from '../policy/messages/signs/of-get.ts'
import { judge, type Verdict } from '../policy/judge.ts'
import { ApprovalScope } from './approval-scope.ts'
import { allowanceFor, ask, askApproval, denial, refusal, whilePageStays, withEarlier } from './asking.ts'
import type { Caller } from './caller.ts'
import { changeOn } from './cards/card.ts'
import type { Source } from './cards/proposal.ts'
import { showsEmptySecretField } from './logins.ts'
import type { Subject } from './permissions.ts'
import { makePlan, onPage, planWithLogin, unlessDialog } from './planning.ts'
import type { MessageGuard } from './messages/message-guard.ts'
import type { Input } from './messages/inputs.ts'
import { gestureOf } from '../policy/gesture.ts'
import { kindOfChange } from '../policy/kind.ts'
import { kindConfirmedBy, MAY_SHOW_AS_DONE, mayPostpone, noteIfUnsent } from './postponing.ts'
import { SIGN_IN_HANDOVER } from './sign-in-wall.ts'
import { isUnchanged } from './unchanged.ts'
import { validate, type ValidCall } from './validate.ts'

type Question = Extract<Verdict, { kind: 'ask' }>

const HOLDING = 'You have this Space. Hand it back to let the agent go on'

/** What a result said about the page no longer holds once the user has had it. */
const OUTLAST_HANDOVER = new Set<ResultItem['kind']>(['error', 'approved', 'finding', 'form', 'download'])

/** A pause that the task asked for is never skipped, so it has no subject to remember. */
function subjectOf({ url }: Effect, { risk, rule }: Question): Subject | undefined {
  return rule || !URL.canParse(url) ? undefined : { origin: new URL(url).origin, risk }
}

function sourceOf({ summary, effect, target, field }: Plan, behind: Source | undefined): Source {
  const saysItAll = effect?.isDrag || effect?.gesture === 'upload' || effect?.gesture === 'repost'
  return { summary, effect, target: target ?? field, saysItAll, behind: behind?.behind ?? behind }
}

function withBlocked(result: ActionResult, blocked: Failure | undefined): ActionResult {
  if (!blocked) return result
  // An action whose request was held back fails with an error that would hide why.
  const items = result.status === 'done' ? result.items : itemsOf(result.items, 'download')
  return { ...result, ...failed(blocked, ...items) }
}

function needsUser(error: unknown): error is ActionError {
  return error instanceof ActionError && error.code === 'needs_user'
}

/** One action's way through the gate: control, target, policy, approval, target again, act. */
export class GatedCall {
  private started = false

  constructor(
    private readonly guard: MessageGuard,
    private readonly caller: Caller,
  ) {}

  async run(call: ValidCall, hurried = false): Promise<ActionResult> {
    const { guard, caller } = this
    const { space } = guard.dependencies
    let result: ActionResult
    try {
      caller.signal.throwIfAborted()
      const earlier = await untilAborted(guard.held.takeBlocked(), caller.signal)
      if (earlier && !space.takenOver) return failed({ ...earlier, isLate: true })
      result = await this.attempt(call, hurried).catch((error: unknown) => {
        if (!space.takenOver || needsUser(error)) throw error
        const fate = this.started
          ? failure('interrupted', 'The user took over, and this action may or may not have happened.')
          : failure('taken_over', 'The user took over, and this action was not run.')
        return this.handOver(HOLDING, failed(fate))
      })
    } catch (error) {
      result = caller.signal.aborted
        ? failed(failure('interrupted', 'The action was cancelled.'))
        : resultOfError(error)
    }
    if (!caller.signal.aborted) result = withBlocked(result, await guard.held.takeBlocked())
    result.items.push(...guard.held.takeNotes())
    if (!caller.signal.aborted) result.items.push(...(await guard.receipts.takeNews()))
    const tab = space.takenOver ? undefined : space.activeTab
    const page = tab?.url ? { url: tab.url, title: tab.title } : undefined
    return guard.dependencies.logins.annotate(space.secrets, { ...result, page })
  }

  private async attempt(call: ValidCall, hurried: boolean): Promise<ActionResult> {
    const { guard, caller } = this
    const { space } = guard.dependencies
    const signal = AbortSignal.any([caller.signal, space.lost])
    const page = await untilAborted(space.page(), signal)
    const context: ActionContext = { space, page, signal, cwd: caller.cwd, cache: caller.cache, hurried }
    guard.serve(caller)
    guard.scope.noteSeen(page.activity.url)

    let plan = await planWithLogin(guard.dependencies, context, call)
    this.noteSecrets(plan, page)
    await caller.onPlan?.(plan, page)
    if (!(await this.isInScope(page, plan))) {
      signal.throwIfAborted()
      // The guard holds the reason, which `withBlocked` adds.
      return { status: 'failed', items: [] }
    }

    const { effect } = plan
    const earlier = effect?.gesture === 'accept' ? guard.approvalScopeBehind(page) : undefined
    const verdict = this.verdictOn(effect, earlier)
    const source = sourceOf(plan, earlier && guard.inputs.latest?.source)
    if (verdict.kind === 'refuse') {
      const risk = kindOfChange(effect!, guard.entries) ?? 'submit'
      guard.receipts.blocked(changeOn(guard.cards.forInput(source, guard.entries, { risk })), 'refused', {
        scope: earlier,
        effect,
        entries: guard.entries,
      })
      return resultOfError(refusal(verdict.reason))
    }
    if (verdict.kind === 'handover') {
      return this.handOver(
        verdict.reason,
        failed(failure('user_only', 'Only the user may do that, so it was not run.')),
      )
    }
    const approvalScope = earlier ?? new ApprovalScope()
    if (effect && verdict.kind === 'allow') approvalScope.attached = (effect.files ?? []).map((file) => basename(file))
    const isPostponed = verdict.kind === 'ask' && (await mayPostpone(guard, caller, plan, verdict))
    if (verdict.kind === 'ask' && !isPostponed && (verdict.rule || !earlier?.coversConfirmation(verdict.risk)))
      plan = await this.permitted(context, call, plan, source, verdict, approvalScope)
    if (plan.leavesPage) await guard.untilDelivered(signal)

    const input = call.action.readOnly ? undefined : this.inputOf(page, plan, source, approvalScope, isPostponed)
    if (input && (isPostponed || guard.cards.isWorthReadingBefore(input, guard.entries)))
      await guard.cards.read(source, page)
    this.started = true
    caller.onStart?.()
    const { captcha, ...result } = await guard.during(input, () =>
      onPage(context, async (): Promise<Output> => {
        const running = plan.run(this.steps()).catch((error: unknown) => failWithNews(context, error))
        // An action that sends input reports a dialog as its outcome. One that only reads is cut short by it.
        return withNews(context, call.action.readOnly ? await unlessDialog(page, running) : await running)
      }),
    )
    guard.scope.noteSeen(page.activity.url)
    if (approvalScope.isApproved && !approvalScope.isDenied) result.items = [{ kind: 'approved' }, ...result.items]
    if (input?.isPostponed) noteIfUnsent(guard, input)
    if (input && approvalScope.isDenied && !effect?.form?.posts) result.items = [...result.items, MAY_SHOW_AS_DONE]
    if (captcha) return this.handOver(CAPTCHA_HANDOVER, result, 'captcha')
    if (guard.takePasskeyRequest()) return this.handOver(PASSKEY_HANDOVER, result)
    const isAtWall = showsEmptySecretField(result.items) && (await guard.signInWalls.isNewlyMet(caller))
    return isAtWall ? this.handOver(SIGN_IN_HANDOVER, result, 'sign_in') : result
  }

  private noteSecrets({ secret, secrets = [], effect, address }: Plan, page: Page): void {
    const { space } = this.guard.dependencies
    for (const value of secret ? [secret, ...secrets] : secrets) {
      this.caller.onSecret?.(value)
      space.secrets.add(value)
    }
    if (secret && effect?.secret) space.secrets.add(secret, effect.url, page.activity.url)
    else if (secret && address) space.secrets.add(secret, address)
  }

  /** Judges the address that the action opens, or else the page that it acts on and the frame that it types or uploads into. */
  private async isInScope(page: Page, { effect, address }: Plan): Promise<boolean> {
    const { guard, caller } = this
    if (address?.startsWith('http')) return guard.mayVisit(address, caller)
    if (!effect) return true
    const givesData = effect.gesture === 'edit' || effect.gesture === 'upload'
    return (await guard.mayUse(page.activity.url, caller)) && (!givesData || guard.mayUse(effect.url, caller))
  }

  /** `confirmed` is the scope of the input that the effect only confirms, whose payment is the same one. */
  private verdictOn(effect: Effect | undefined, confirmed?: ApprovalScope): Verdict {
    const { guard, caller } = this
    if (!effect) return { kind: 'allow' }
    const receipts = guard.receipts.all.filter((receipt) => receipt !== confirmed?.receipt)
    const verdict = judge(effect, caller.limits, paymentsIn(receipts), guard.entries)
    const isGuess = verdict.kind !== 'refuse' && guard.signInWalls.isGuess(effect, caller)
    return isGuess ? { kind: 'handover', reason: SIGN_IN_HANDOVER } : verdict
  }

  private inputOf(
    page: Page,
    { summary, effect, leavesPage, gesture = 'looks' }: Plan,
    source: Source,
    scope: ApprovalScope,
    isPostponed: boolean,
  ): Input {
    const { guard } = this
    const meaning = effect && {
      gesture: isPostponed || isCommandAddress(effect.href ?? '') ? 'changes' : gestureOf(effect, guard.entries),
      kind: worst([kindOfChange(effect, guard.entries), kindConfirmedBy(guard, effect)]),
    }
    return { page, summary, effect, source, scope, leavesPage, isPostponed, gesture, ...meaning }
  }

  /** Gets the user's leave, given now or ahead of time, and notes it in `scope`. */
  private async permitted(
    context: ActionContext,
    call: ValidCall,
    plan: Plan,
    source: Source,
    question: Question,
    scope: ApprovalScope,
  ): Promise<Plan> {
    const { guard, caller } = this
    const { summary, effect } = plan
    const asked = subjectOf(effect!, question)
    const origin = { scope, effect, entries: guard.entries }
    const earlier = guard.receipts.earlierLike(origin)
    const allowance =
      asked && (await allowanceFor(guard.dependencies, caller, asked, { summary, entries: guard.entries }, earlier))
    const risk = allowance?.subject.risk ?? question.risk
    if (!allowance?.allowedBy || guard.entries.length > 0) await guard.cards.read(source, context.page)
    const card = guard.cards.forInput(source, guard.entries, { ...question, risk })
    const again = allowance?.allowedBy
      ? plan
      : await this.approved(context, call, plan, source, withEarlier(card, earlier), allowance?.subject).catch(
          (error: unknown) => {
            const isDenied = error instanceof ActionError && error.code === 'denied'
            guard.receipts.blocked(changeOn(card), isDenied ? 'denied' : 'undecided', origin)
            throw error
          },
        )
    // Another part of the task may have paid while the card waited.
    const now = caller.limits.caps.length > 0 ? this.verdictOn(effect, scope) : undefined
    if (now?.kind === 'ask' && now.rule && now.rule !== question.rule)
      return this.permitted(context, call, again, source, now, scope)
    if (now?.kind === 'refuse') {
      guard.receipts.blocked(changeOn(card), 'refused', origin)
      throw refusal(now.reason)
    }
    if (allowance?.allowedBy) scope.allowAsRemembered(risk)
    else scope.approve(risk)
    // A pause at a step that commits nothing has a receipt only if the page then sends a change.
    if (risk !== 'requested')
      scope.receipt ??= guard.receipts.allowed(changeOn(card), allowance?.allowedBy ?? 'user', origin)
    return again
  }

  /** Asks the user, and gives the plan again if it is still what they approved. */
  private async approved(
    context: ActionContext,
    call: ValidCall,
    { target }: Plan,
    source: Source,
    card: Card,
    subject: Subject | undefined,
  ): Promise<Plan> {
    const { space, page, signal } = context
    const askedAt = performance.now()
    const secrets = space.secrets.knownAt(page.activity.url)
    const takePicture = (): Promise<string | undefined> =>
      target ? onPage(context, () => pictureOf(page, target, secrets, signal)) : this.guard.cards.picture(page)
    const picture = this.caller.waitsForUser ? await takePicture() : undefined

    const answer = await whilePageStays(page, (left) =>
      askApproval(this.guard.dependencies, this.caller, { ...card, picture }, subject, left),
    )
    signal.throwIfAborted()
    if (answer.kind !== 'approved') throw denial('this', answer)

    // The approval is for that element with those values, and the page has had time to change both.
    const again = await makePlan(context, call)
    const now = sourceOf(again, undefined)
    await this.guard.cards.read(now, page)
    const seconds = (performance.now() - askedAt) / 1000
    if (isUnchanged(source, now, card.risk, seconds) && (!target || target.isSame(again.target))) return again
    throw new ActionError('stale', 'The page changed after the user was asked, so nothing was done.', NEW_SNAPSHOT)
  }

  private steps(): Steps {
    const caller = { ...this.caller, onPlan: undefined, onStart: undefined }
    return {
      check: (call) => (validate(call) as { problem?: string }).problem,
      run: async (call, hurried) => {
        const valid = validate(caller.interpret?.(call) ?? call)
        return 'problem' in valid ? misused(valid.problem) : new GatedCall(this.guard, caller).run(valid, hurried)
      },
    }
  }

  /** Waits while the user has the Space, then gives a fresh snapshot in place of what the agent last saw. */
  private async handOver(
    title: string,
    result: ActionResult,
    code?: ItemOf<'handed_back'>['code'],
    tries = 1,
  ): Promise<ActionResult> {
    const { guard, caller } = this
    const { space } = guard.dependencies
    const url = space.activeTab?.url ?? ''
    const site = space.takenOver ? '' : hostOf(url)
    guard.receipts.noteRead()
    try {
      await ask(guard.dependencies, caller, {
        kind: 'handover',
        title,
        site,
        asker: caller.isOneOfSeveral ? caller.asker : undefined,
      })
    } catch (error) {
      if (needsUser(error)) return { status: 'needs_user', items: [...result.items, error.failure] }
      throw error
    }
    if (title === SIGN_IN_HANDOVER) guard.scope.noteAskedToSignIn(url)
    await guard.held.takeBlocked()
    const { items, captcha } = await arriveInTab({ space, signal: AbortSignal.any([caller.signal, space.lost]) })
    if (captcha && code === 'captcha' && caller.followsSteps && tries < MOST_CAPTCHA_HANDOVERS)
      return this.handOver(title, result, code, tries + 1)
    const lasting = result.items.filter(({ kind }) => OUTLAST_HANDOVER.has(kind))
    return { ...result, items: [...lasting, { kind: 'handed_back', code }, ...items] }
  }
}
