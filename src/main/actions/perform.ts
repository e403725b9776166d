import type { Acted, ResultItem } from '../../shared/results/items.ts'
import { done, note, told } from '../../shared/results/result.ts'
import { clip, messageOf } from '../../shared/text/strings.ts'
import { CommandTimeout } from '../cdp/connection.ts'
import { ActionError } from '../page/errors.ts'
import type { ClickOptions } from '../page/input/clicking.ts'
import { spotOf } from '../page/input/pointer.ts'
import type { Target } from '../page/locate/target.ts'
import { INTERRUPTED } from '../page/page.ts'
import { Settling, type SettleOptions } from '../page/settle/settle.ts'
import { dialogItem, type Report } from '../page/snapshot/report.ts'
import type { Effect } from '../safety/policy/effect.ts'
import type { ActionContext, Output } from './action.ts'
import { untilDownloaded } from './news.ts'

export interface Performance extends Omit<SettleOptions, 'signal'> {
  /** Sends the input. */
  input(): Promise<unknown>
  /** Reads the effect back once the page has settled, and throws if it is not there. */
  outcome?(report: Report): Acted | undefined | Promise<Acted>
  /** In a batch, the next action need not wait for the page. */
  mayHurry?: boolean
  /** The page is being left, so there is nothing to compare with. */
  leaves?: boolean
  /** It sends no input, and waits for what an earlier action began. */
  waits?: boolean
  /** What to say when nothing changed. `silent` is for an action whose outcome already says what it did. */
  whenUnchanged?: 'silent' | 'focused' | 'use_select'
}

export function brokenDownload(): ActionError {
  return new ActionError('load_failed', 'The download broke off, and nothing was saved. Try again.')
}

/**
 * Whether an error after the input says only that Errand could not look. The others are findings: that the effect is
 * missing, or that the page hung, crashed or did not load.
 */
function isFailureToObserve(error: unknown, { page, signal }: ActionContext): boolean {
  if (signal.aborted || page.cdp.closed || error instanceof CommandTimeout) return false
  return !(error instanceof ActionError) || error.code === 'stale'
}

function unobserved(error: unknown, changes: ResultItem[] = []): Output {
  const cause = error instanceof ActionError ? 'the page replaced it' : messageOf(error).split('\n')[0]!
  return done({ kind: 'acted', verb: 'unobserved', cause }, ...changes)
}

/** Sends input, waits for the page to respond, and says what happened. */
export async function perform(context: ActionContext, performance: Performance): Promise<Output> {
  const { page, space, signal } = context
  const settling = new Settling(page, { ...performance, signal })
  const { effects } = page.activity
  if (!performance.waits) page.activity.download = undefined
  let report: Report = { items: [] }
  let wasSent = false
  try {
    const begun = settling.begin(performance.leaves)
    if (page.activity.dialog) await begun
    else if ((await page.unlessDialog(begun)) === INTERRUPTED)
      throw new ActionError('dialog_open', 'Nothing was done.', undefined, {
        details: [dialogItem(page.activity.dialog!)],
      })
    signal.throwIfAborted()
    const sent = await page.unlessDialog(performance.input())
    wasSent = !performance.waits
    if (context.hurried && performance.mayHurry && sent !== INTERRUPTED && (await settling.isAtRest())) {
      const acted = await performance.outcome?.(report)
      settling.abandon()
      return done(...told(acted))
    }
    report = await settling.finish()
  } catch (error) {
    settling.abandon()
    if (wasSent && isFailureToObserve(error, context)) return unobserved(error)
    // A popup that closes itself is an outcome, which the news tells.
    if (!page.cdp.closed || !space.hasNews || signal.aborted) throw error
    return done({ kind: 'acted', verb: 'closed_page' })
  }
  await untilDownloaded(context)

  const { dialog } = page.activity
  const chooser = page.activity.takeChooser()
  const hadEffect = page.activity.effects !== effects || space.hasNews
  const changes = told(...report.items, chooser && note('file_chooser'))
  try {
    if (page.activity.download === 'broken' && !performance.waits) throw brokenDownload()
    const acted = dialog ? ({ kind: 'acted', verb: 'raised_dialog' } as const) : await performance.outcome?.(report)
    const isUnchanged = !hadEffect && (changes.length === 0 || report.onlyTicked)
    const code = performance.whenUnchanged ?? (changes.length > 0 ? 'restless' : (report.unseen ?? 'nothing'))
    const head = told(acted, isUnchanged && code !== 'silent' && { kind: 'unchanged', code })
    return { ...done(...head, ...changes), captcha: report.captcha }
  } catch (error) {
    if (wasSent && isFailureToObserve(error, context)) return unobserved(error, changes)
    throw error instanceof ActionError ? error.with({ details: [...(error.extras.details ?? []), ...changes] }) : error
  }
}

/** Shows a watching user where the pointer is going. */
export function showingAim({ space }: ActionContext): Pick<ClickOptions, 'onAim'> {
  return {
    onAim: ({ left, top, right, bottom }) =>
      space.showAim({ x: left, y: top, width: right - left, height: bottom - top }),
  }
}

/** The same, for an action that needs no pointer. */
export function showTarget(context: ActionContext, target: Target): void {
  spotOf(target).then(
    ({ box }) => showingAim(context).onAim?.(box),
    () => {},
  )
}

export async function effectOn(target: Target, gesture: Effect['gesture']): Promise<Effect> {
  // The user is never asked about what could not be done anyway.
  const [{ editable, ...facts }] = await Promise.all([
    target.facts(),
    gesture !== 'edit' && target.call('refuseDisabled'),
  ])
  // A click in a field only puts the cursor there.
  return editable && gesture === 'activate' ? { ...facts, gesture, labels: [] } : { ...facts, gesture }
}

export function nameIn(effect: Effect, target: Target): string {
  return effect.labels[0] ? `"${clip(effect.labels[0], 60)}"` : target.label
}
