import { clip } from '../../shared/text/strings.ts'
import { ActionError } from '../page/errors.ts'
import { INTERRUPTED } from '../page/page.ts'
import type { ClickOptions } from '../page/input/clicking.ts'
import { spotOf } from '../page/input/pointer.ts'
import { describeDialog, type Report } from '../page/snapshot/report.ts'
import { Settling, type SettleOptions } from '../page/settle/settle.ts'
import type { Target } from '../page/locate/target.ts'
import type { Effect } from '../safety/policy/effect.ts'
import type { ActionContext, Output } from './action.ts'
import { untilDownloaded } from './news.ts'

export interface Performance extends Omit<SettleOptions, 'signal'> {
  /** Sends the input. */
  input(): Promise<unknown>
  /** Reads the effect back once the page has settled, and throws if it is not there. Gives the result's first line. */
  outcome(report: Report): string | Promise<string>
  /** In a batch, the next action need not wait for the page. */
  mayHurry?: boolean
  /** The page is being left, so there is nothing to compare with. */
  leaves?: boolean
  /** It sends no input, and waits for what an earlier action began. */
  waits?: boolean
  /** What to add when nothing changed. */
  whenUnchanged?: string
}

export const BROKEN_DOWNLOAD = 'The download broke off, and nothing was saved. Try again.'
const NO_REPORT: Report = { text: '', navigated: false, captcha: false }

/** Sends input, waits for the page to respond, and says what happened. */
export async function perform(context: ActionContext, performance: Performance): Promise<Output> {
  const { page, space, signal } = context
  const settling = new Settling(page, { ...performance, signal })
  const { effects } = page.activity
  if (!performance.waits) page.activity.download = undefined
  let report = NO_REPORT
  try {
    const begun = settling.begin(performance.leaves)
    if (page.activity.dialog) await begun
    else if ((await page.unlessDialog(begun)) === INTERRUPTED)
      throw new ActionError(`Nothing was done.\n${describeDialog(page.activity.dialog!)}`)
    signal.throwIfAborted()
    const sent = await page.unlessDialog(performance.input())
    if (context.hurried && performance.mayHurry && sent !== INTERRUPTED && (await settling.isAtRest())) {
      const text = await performance.outcome(report)
      settling.abandon()
      return { text }
    }
    report = await settling.finish()
  } catch (error) {
    settling.abandon()
    // A popup that closes itself is an outcome, which the news tells.
    if (!page.cdp.closed || !space.hasNews || signal.aborted) throw error
    return { text: 'Done.' }
  }
  await untilDownloaded(context)

  const { dialog } = page.activity
  const chooser = page.activity.takeChooser()
  const hadEffect = page.activity.effects !== effects || space.hasNews
  const changes = [report.text, chooser && 'note: a file chooser opened. Use upload on the same target.']
  const rest = changes.filter(Boolean).join('\n')
  try {
    if (page.activity.download === 'broken' && !performance.waits) throw new ActionError(BROKEN_DOWNLOAD)
    const first = dialog ? 'A dialog opened.' : await performance.outcome(report)
    const unchanged =
      performance.whenUnchanged ?? (rest ? 'Only what keeps changing by itself changed:' : 'Nothing changed.')
    const head = hadEffect || (rest && !report.onlyTicked) ? first : `${first} ${unchanged}`.trim()
    return { text: [head, rest].filter(Boolean).join('\n'), captcha: report.captcha }
  } catch (error) {
    throw error instanceof ActionError && rest ? new ActionError(`${error.message}\n${rest}`) : error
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
