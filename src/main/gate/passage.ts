import { siteOf } from '../../shared/addresses.ts'
import { untilAborted } from '../../shared/deferred.ts'
import type { Answer, PauseRequest } from '../../shared/pause.ts'
import type { Outcome } from '../../shared/protocol.ts'
import { messageOf } from '../../shared/text.ts'
import type { ActionContext, Output, Plan, Steps } from '../actions/action.ts'
import { arriveInTab, withNews } from '../actions/news.ts'
import { ActionError } from '../page/errors.ts'
import { quoted } from '../page/format.ts'
import { INTERRUPTED, type Page } from '../page/page.ts'
import { pictureOf } from '../page/screenshot.ts'
import { describeDialog } from '../page/settle.ts'
import { CAPTCHA_HANDOVER, judge, type Verdict } from '../policy/judge.ts'
import type { AgentSpace } from '../spaces/agent-space.ts'
import { approvalCard } from './approval-card.ts'
import type { Caller } from './caller.ts'
import { describePause, type Pauses } from './pauses.ts'
import { validate, type ValidCall } from './validate.ts'

class NobodyToAsk extends Error {}

const HOLDING = 'You have this Space. Hand it back to let the agent go on'

/** One action's way through the gate: control, target, policy, approval, target again, act. */
export class Passage {
  private started = false

  constructor(
    private readonly space: AgentSpace,
    private readonly caller: Caller,
    private readonly pauses: Pauses,
    private readonly trusted: readonly string[],
  ) {}

  async run(call: ValidCall, hurried = false): Promise<Outcome> {
    const { space, caller } = this
    let outcome: Outcome
    try {
      caller.signal.throwIfAborted()
      outcome = await this.attempt(call, hurried).catch((error: unknown) => {
        if (!space.takenOver || error instanceof NobodyToAsk) throw error
        const fate = this.started ? 'may or may not have happened' : 'was not run'
        return this.handOver(HOLDING, { status: 'failed', text: `The user took over, and this action ${fate}.` })
      })
    } catch (error) {
      const text = caller.signal.aborted ? 'The action was cancelled.' : messageOf(error)
      outcome = { status: error instanceof NobodyToAsk ? 'needs_user' : 'failed', text }
    }
    const tab = space.takenOver ? undefined : space.activeTab
    return tab?.url ? { ...outcome, page: { url: tab.url, title: tab.title } } : outcome
  }

  private async attempt(call: ValidCall, hurried: boolean): Promise<Outcome> {
    const { space, caller } = this
    const signal = AbortSignal.any([caller.signal, space.lost])
    const page = await untilAborted(space.page(), signal)
    const context: ActionContext = { space, page, signal, cwd: caller.cwd, hurried }
    const onPage = <Value>(work: () => Promise<Value>): Promise<Value> => this.onPage(context, work)

    let plan = await onPage(() => this.plan(context, call))
    caller.onPlan?.(plan)
    const verdict: Verdict = plan.effect ? judge(plan.effect, caller.boundaries, this.trusted) : { kind: 'allow' }
    if (verdict.kind === 'refuse')
      return { status: 'failed', text: `Refused: ${verdict.reason}. Do not try it another way.` }
    if (verdict.kind === 'handover')
      return this.handOver(verdict.reason, { status: 'failed', text: 'Only the user may do that, so it was not run.' })
    if (verdict.kind === 'ask') {
      const { target, summary, effect } = plan
      const picture = target && (await onPage(() => pictureOf(page, target, signal)))
      const answer = await this.askAbout(page, { ...approvalCard(summary, effect!, verdict), picture })
      if (answer.kind === 'denied') {
        const note = answer.note && ` They said: ${quoted(answer.note)}`
        return { status: 'failed', text: `The user denied this, so it was not done. Do not try it another way.${note}` }
      }
      signal.throwIfAborted()
      // The approval is for that element with those values, and the page has had time to change both.
      plan = await onPage(() => this.plan(context, call))
      const isSame = JSON.stringify(plan.effect) === JSON.stringify(effect) && (!target || target.isSame(plan.target))
      if (!isSame)
        throw new ActionError('The page changed after the user was asked, so nothing was done. Take a new snapshot.')
    }

    this.started = true
    caller.onStart?.()
    const { captcha, ...output } = await onPage(async (): Promise<Output> => {
      const running = plan.run(this.steps())
      // An action that sends input reports a dialog as its outcome. One that only reads is cut short by it.
      const result = call.action.readOnly ? await this.unlessDialog(page, running) : await running
      return withNews(context, result)
    })
    const outcome: Outcome = { status: 'done', ...output }
    return captcha ? this.handOver(CAPTCHA_HANDOVER, outcome) : outcome
  }

  private async plan(context: ActionContext, { action, args }: ValidCall): Promise<Plan> {
    const planning = async (): Promise<Plan> => action.plan(context, args)
    if (action.worksInDialog) return planning()
    if (context.page.activity.dialog) throw new ActionError(describeDialog(context.page.activity.dialog))
    return this.unlessDialog(context.page, planning())
  }

  private async unlessDialog<Value>(page: Page, work: Promise<Value>): Promise<Value> {
    const result = await page.unlessDialog(work)
    if (result !== INTERRUPTED) return result
    throw new ActionError(
      page.activity.dialog ? describeDialog(page.activity.dialog) : 'A dialog interrupted this. Try again.',
    )
  }

  private async onPage<Value>({ space, page, signal }: ActionContext, work: () => Promise<Value>): Promise<Value> {
    try {
      return await untilAborted(space.working(work), signal)
    } catch (error) {
      throw await page.recoverFrom(error)
    }
  }

  private steps(): Steps {
    const { space, caller, pauses, trusted } = this
    return {
      check: (call) => (validate(call) as { problem?: string }).problem,
      run: async (call, hurried) => {
        const valid = validate(call)
        if ('problem' in valid) return { status: 'usage', text: valid.problem }
        return new Passage(space, { ...caller, onPlan: undefined, onStart: undefined }, pauses, trusted).run(
          valid,
          hurried,
        )
      },
    }
  }

  private async ask(request: PauseRequest, signal: AbortSignal, before = ''): Promise<Answer> {
    const { caller, space } = this
    if (!caller.waitsForUser) {
      throw new NobodyToAsk(
        `${before}${describePause(request)} Errand is running with no window, so nobody can answer.`,
      )
    }
    caller.onPause?.(request)
    const answer = await this.pauses
      .ask(space.id, request, AbortSignal.any([caller.signal, space.closed, signal]))
      .catch((error: unknown) => {
        caller.onAnswer?.({ kind: 'withdrawn' })
        throw error
      })
    caller.onAnswer?.(answer)
    return answer
  }

  /** A waiting approval is void once its page has gone. */
  private async askAbout(page: Page, request: PauseRequest): Promise<Answer> {
    const pageLeft = new AbortController()
    const stop = page.cdp.on('Page.frameNavigated', ({ frame }) => {
      if (!frame.parentId)
        pageLeft.abort(new ActionError('The page changed before the user answered, so nothing was done.'))
    })
    return this.ask(request, pageLeft.signal).finally(stop)
  }

  /** Waits while the user has the Space, then gives a fresh snapshot in place of what the agent last saw. */
  private async handOver(title: string, outcome: Outcome): Promise<Outcome> {
    const { space, caller } = this
    const site = space.takenOver ? '' : siteOf(space.activeTab?.url ?? '')
    await this.ask({ kind: 'handover', title, site }, caller.signal, `${outcome.text}\n`)
    const { text } = await arriveInTab({ space, signal: AbortSignal.any([caller.signal, space.lost]) })
    const lead = outcome.status === 'done' ? 'The page showed a captcha, so the user took over.' : outcome.text
    return { ...outcome, text: `${lead} The user has handed the Space back. The page is now:\n${text}` }
  }
}
