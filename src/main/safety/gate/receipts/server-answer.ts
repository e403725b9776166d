// What the server's answer says about a change. A good status is not enough: forms and APIs turn changes down with one.
import { controlsOf } from '../../../../shared/results/lines.ts'
import type { ChangeOutcome, OutcomeCode } from '../../../../shared/tasks/receipt.ts'
import type { Page } from '../../../page/page.ts'
import { readPage } from '../../../page/snapshot/reading.ts'
import { outcomeOfBody } from '../../policy/messages/answer-body.ts'
import type { Fate, Message } from '../../policy/messages/message.ts'
import { isSignInWall } from '../sign-in-wall.ts'

/** A message as it left its page. */
export interface Departure {
  message: Message
  /** Missing when no agent controls the tab. */
  page?: Page
  /** The page's address and its count of documents at that time. */
  from?: { url: string; documents: number }
  /** The names of the control that was used, and the texts that were typed. A form that comes back shows them again. */
  formTexts: string[]
}

const LANDING_PATIENCE_MS = 10_000
const RECHECK_MS = 25
/** Created, taken on, or done with nothing to say. */
const SPEAK_FOR_THEMSELVES = new Set([201, 202, 204, 205])

const pathOf = (url: string): string => url.split(/[?#]/, 1)[0]!

/** Reads the page that a form led to, once it has loaded and the action has had its own look. */
async function outcomeOfLanding({ page, from, formTexts }: Departure, wasRedirected: boolean): Promise<OutcomeCode> {
  if (!page || !from) return 'unread'
  const { activity, cdp } = page
  const isBusy = (): boolean => activity.navigation.isUnderWay || activity.requests.acting
  const giveUpAt = performance.now() + LANDING_PATIENCE_MS
  while (isBusy() && !activity.dialog && !cdp.closed && performance.now() < giveUpAt) await activity.next(RECHECK_MS)
  if (cdp.closed || activity.dialog || activity.navigation.isFetching) return 'unread'
  // The answer was a file, which leaves the page in place.
  if (activity.documents === from.documents) return activity.download || !wasRedirected ? 'accepted' : 'unread'
  if (await isSignInWall(page)) return 'sign_in'
  if (activity.navigation.failure) return 'unread'
  if (wasRedirected && pathOf(activity.url) !== pathOf(from.url)) return 'accepted'

  const reading = await page.unlessDialog(readPage(page.frames, {}))
  if (typeof reading === 'symbol') return 'unread'
  const controls = reading.lines.flatMap(controlsOf)
  if (controls.some(({ states }) => states?.includes('invalid'))) return 'invalid_form'
  const hasForm = controls.some(({ name, value = '' }) => formTexts.includes(name) || formTexts.includes(value))
  const hasAlert = reading.lines.some(({ error }) => error)
  // Sites redirect to the same page after a success too, so there it takes both signs to raise a doubt.
  return (wasRedirected ? hasForm && hasAlert : hasForm || hasAlert) ? 'form_returned' : 'accepted'
}

async function outcomeCodeOf(
  departure: Departure,
  { status, type }: Fate & { kind: 'answered' },
): Promise<OutcomeCode> {
  const { message, page } = departure
  if (status >= 400) return status < 500 ? 'turned_down' : 'server_error'
  if (SPEAK_FOR_THEMSELVES.has(status)) return 'accepted'
  const wasRedirected = status >= 300
  if (message.channel === 'page') return outcomeOfLanding(departure, wasRedirected)
  return outcomeOfBody(await page?.activity.bodies.of(message), type, wasRedirected)
}

/** Gives nothing for a redirect that sends the message again, since that one has an answer of its own. */
export async function outcomeOf(departure: Departure, fate: Fate): Promise<ChangeOutcome | undefined> {
  if (fate.kind !== 'answered') return { code: 'unanswered' }
  if (fate.status === 307 || fate.status === 308) return undefined
  return { code: await outcomeCodeOf(departure, fate).catch(() => 'unread' as const), status: fate.status }
}
