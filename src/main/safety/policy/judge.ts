import { describeLimit } from '../../../shared/tasks/limit.ts'
import type { Risk } from '../../../shared/tasks/pause.ts'
import { stem } from '../../../shared/text/words.ts'
import { stemsOfObject } from '../limits/acts.ts'
import { limitOfRule, type Limits, type Rule } from '../limits/limits.ts'
import { fit, stemsOf, type Attempt } from '../limits/matching.ts'
import { judgeSpending, type Payment, type Spending } from '../limits/spending.ts'
import { meaningOf } from '../limits/verbs.ts'
import { moneyIn } from './amount.ts'
import { dismisses, isAboutCookies } from './commands.ts'
import type { Effect, Entry } from './effect.ts'
import { handoverFor } from './handover.ts'
import { riskOf } from './risk.ts'

export type Verdict =
  | { kind: 'allow' }
  /** `rule` is set when one of the task's own limits is the reason for asking. */
  | { kind: 'ask'; risk: Risk; rule?: string }
  | { kind: 'handover'; reason: string }
  | { kind: 'refuse'; reason: string }

const ABOUT_A_DIALOG = new Set(['confirm', 'dialog', 'prompt', 'popup'])
const TAKES_TEXT = new Set(['textbox', 'searchbox', 'combobox'])

const CHANGES_NOTHING = 'the task says to change nothing'
export const saysNotTo = ({ phrase }: Rule): string => `the task says not to "${phrase}"`

const stemsOfRule = (rule: Rule): string[] => [stem(rule.verb), ...stemsOfObject(rule)]
const isAboutDialog = (rule: Rule): boolean => stemsOfRule(rule).some((each) => ABOUT_A_DIALOG.has(each))

function attemptOf(effect: Effect, risk: Risk | undefined): Attempt {
  const { gesture, labels, role = '', href, dialog = '', context = '', inRow, files = [], form } = effect
  // A link such as "Archive" names the page that it leads to, and a field named "Email" what it holds.
  const isNoCommand = href ? !risk && !href.endsWith('#') : gesture === 'edit' && TAKES_TEXT.has(role)
  const commands = gesture === 'accept' ? [dialog] : gesture === 'upload' ? [...labels, gesture] : labels
  return {
    label: isNoCommand ? '' : commands.join(', '),
    isWordless: !/\p{L}/u.test(commands.join('')),
    risk,
    target: [...labels, ...files, dialog, inRow ? context : ''].join(' '),
    nearby: context,
    chosen: form?.values.map(({ value }) => value),
  }
}

/** "Don't change the title" is broken by typing into the Title field, before anything is saved. */
function editsObjectOf(rule: Rule, { gesture, labels, role, form }: Effect): boolean {
  if (rule.change !== 'any' || gesture !== 'edit' || role === 'searchbox' || form?.isSearch) return false
  const label = stemsOf(...labels)
  return !label.has('search') && rule.object !== '' && stemsOfObject(rule).every((word) => label.has(word))
}

function pausesAt(rule: Rule, effect: Effect, risk: Risk | undefined): boolean {
  const { labels, dialog, heading, gesture, href } = effect
  if (labels.length > 0 && labels.every(dismisses)) return false
  if (!isAboutDialog(rule)) {
    // With no known verb, as in "pause at the Finish button", any of its words may be the label.
    const isNamed = !href && !meaningOf(rule.verb) && stemsOfRule(rule).some((each) => stemsOf(...labels).has(each))
    return isNamed || fit(rule, attemptOf(effect, risk)) !== undefined
  }
  if (gesture === 'edit') return false
  if (dialog !== undefined) return !isAboutCookies(dialog)
  if (!stemsOf(heading, ...labels).has('confirm')) return false
  return !href || ABOUT_A_DIALOG.has(stem(rule.verb)) || !!fit(rule, attemptOf({ ...effect, href: undefined }, risk))
}

function reasonToRefuse({ forbidden, readOnly }: Limits, attempt: Attempt): string | undefined {
  const broken = forbidden.find((rule) => fit(rule, attempt) === 'surely')
  return broken ? saysNotTo(broken) : readOnly && attempt.risk ? CHANGES_NOTHING : undefined
}

/** The chip of the limit that wants the user's answer, whatever was allowed ahead. */
function reasonToAsk(
  limits: Limits,
  attempt: Attempt,
  pauses = (rule: Rule): boolean => !isAboutDialog(rule) && fit(rule, attempt) !== undefined,
): string | undefined {
  const doubtful = limits.forbidden.find((rule) => fit(rule, attempt))
  if (doubtful) return describeLimit(limitOfRule('never', doubtful))
  const pause = limits.pauseAt.find(pauses)
  if (pause) return describeLimit(limitOfRule('pause_at', pause))
  const [phrase] = limits.unclear
  return phrase !== undefined && attempt.risk ? describeLimit({ kind: 'unclear', phrase }) : undefined
}

/** `name` has the words of the message's path and operation, and `effect` is the input that caused it. */
function attemptOfMessage(name: string, risk: Risk | undefined, effect: Effect | undefined): Attempt {
  return { ...(effect && risk ? attemptOf(effect, risk) : { label: '', target: '', isWordless: true }), name, risk }
}

/** The limit that a message breaks, if any. */
export function forbids(limits: Limits, name: string, risk: Risk | undefined, effect?: Effect): string | undefined {
  return limits.readOnly ? CHANGES_NOTHING : reasonToRefuse(limits, attemptOfMessage(name, risk, effect))
}

/** The chip of the limit that pauses at a message, or that may forbid it. */
export function wantsAnswer(limits: Limits, name: string, risk: Risk, effect?: Effect): string | undefined {
  return reasonToAsk(limits, attemptOfMessage(name, risk, effect))
}

/** What the caps say to a change. One that is not known to be a payment is never refused, but may have to ask. */
export function judgePayment(
  { caps }: Limits,
  risk: Risk | undefined,
  effect: Effect | undefined,
  earlier: Payment[],
): Spending {
  if (caps.length === 0 || (risk !== 'pay' && risk !== 'submit')) return { kind: 'within' }
  const spending = judgeSpending(caps, moneyIn(effect), earlier)
  if (risk === 'pay') return spending
  if (spending.kind !== 'over') return { kind: 'within' }
  return { kind: 'unknown', doubt: `This may be a payment, and ${spending.reason}.` }
}

/** `effect` is the input that led to the download. If the user approved that for the same limit, they are not asked twice. */
export function judgeDownload(
  limits: Limits,
  fileName: string,
  effect: Effect | undefined,
  isApproved: boolean,
): Verdict {
  const input = effect && attemptOf(effect, undefined)
  const attempt = { label: 'download', target: [fileName, input?.target].join(' ') }
  const broken = limits.forbidden.find((rule) => fit(rule, attempt) === 'surely')
  if (broken) return { kind: 'refuse', reason: saysNotTo(broken) }
  const rule = reasonToAsk(limits, attempt)
  const isAnswered = isApproved && input && reasonToAsk(limits, input) === rule
  return rule && !isAnswered ? { kind: 'ask', risk: 'requested', rule } : { kind: 'allow' }
}

/** `earlier` are the payments that the task has made so far, and `entries` the values that it has put into this page. */
export function judge(effect: Effect, limits: Limits, earlier: Payment[] = [], entries: Entry[] = []): Verdict {
  const risk = riskOf(effect, entries)
  const edited = limits.forbidden.find((rule) => editsObjectOf(rule, effect))
  const reason = edited ? saysNotTo(edited) : reasonToRefuse(limits, attemptOf(effect, risk))
  if (reason) return { kind: 'refuse', reason }

  const handover = handoverFor(effect)
  if (handover) return { kind: 'handover', reason: handover }
  const spending = judgePayment(limits, risk, effect, earlier)
  if (spending.kind === 'over') return { kind: 'refuse', reason: spending.reason }
  if (spending.kind === 'unknown') return { kind: 'ask', risk: risk!, rule: spending.doubt }
  const rule = reasonToAsk(limits, attemptOf(effect, risk), (each) => pausesAt(each, effect, risk))
  if (rule) return { kind: 'ask', risk: risk ?? 'requested', rule }

  // Uploading through a button clicks it, and attaching a file allows no more than the upload.
  const isAttached = risk === 'upload' && effect.files?.every((file) => limits.attached?.includes(file))
  if (isAttached && !riskOf({ ...effect, gesture: 'activate' })) return { kind: 'allow' }
  return risk ? { kind: 'ask', risk } : { kind: 'allow' }
}
