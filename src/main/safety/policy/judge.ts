import { describeLimit } from '../../../shared/tasks/limit.ts'
import type { Risk } from '../../../shared/tasks/pause.ts'
import { plainWords, stem } from '../../../shared/text/words.ts'
import type { Limits, Rule } from '../limits/limits.ts'
import type { Effect } from './effect.ts'
import { handoverFor } from './handover.ts'
import { englishVerbsIn } from '../limits/other-languages.ts'
import { guessedRiskOf, riskOf } from './risk.ts'
import { dismisses, isAboutCookies } from './commands.ts'

export type Verdict =
  | { kind: 'allow' }
  /** `rule` is set when one of the task's own limits is the reason for asking. */
  | { kind: 'ask'; risk: Risk; rule?: string }
  | { kind: 'handover'; reason: string }
  | { kind: 'refuse'; reason: string }

const ABOUT_A_DIALOG = new Set(['confirm', 'dialog', 'prompt', 'popup'])
const SAME_MEANING = [new Set(['export', 'download']), new Set(['checkout', 'check'])]

const CHANGES_NOTHING = 'the task says to change nothing'
export const saysNotTo = ({ phrase }: Rule): string => `the task says not to "${phrase}"`

/** "Don't open example.com" says nothing about a button named Open. */
const isAboutActing = ({ places }: Rule): boolean => !places?.[0]!.includes('//')

function stemsOf(...texts: (string | undefined)[]): Set<string> {
  const stems = new Set(plainWords(texts.join(' ')).split(' ').map(stem))
  for (const group of SAME_MEANING)
    if ([...group].some((each) => stems.has(each))) group.forEach((each) => stems.add(each))
  return stems
}

/** The stems of the control's labels and of their verbs in English. An upload adds "upload", whatever its label. */
function stemsOfAct({ labels, gesture }: Effect): Set<string> {
  return stemsOf(...labels, ...labels.flatMap(englishVerbsIn), gesture === 'upload' ? gesture : undefined)
}

/** Gives `surely` when the whole rule fits, and `maybe` when its verb fits but the page does not show its object. */
function fit({ stems, commit }: Rule, effect: Effect, risk: Risk | undefined): 'surely' | 'maybe' | undefined {
  const [verb, ...rest] = stems
  // A link such as "Archive" or "Orders" names the page that it leads to, not an action.
  if (effect.href && !risk && !effect.href.endsWith('#')) return undefined
  const said = effect.gesture === 'accept' ? stemsOf(effect.dialog) : stemsOfAct(effect)
  if (!said.has(verb!) && (commit === undefined || commit !== risk)) return undefined
  const around = stemsOf(...effect.labels, ...(effect.files ?? []), effect.context, effect.dialog)
  return rest.every((each) => around.has(each)) ? 'surely' : 'maybe'
}

function pausesAt(rule: Rule, effect: Effect, risk: Risk | undefined): boolean {
  const { labels, dialog, heading, gesture } = effect
  if (labels.length > 0 && labels.every(dismisses)) return false
  const subject = rule.stems.filter((each) => !ABOUT_A_DIALOG.has(each))
  if (subject.length === rule.stems.length) {
    return (
      fit(rule, effect, risk) !== undefined ||
      rule.stems.slice(1).some((each) => stemsOf(...labels).has(each) && !effect.href)
    )
  }
  if (gesture === 'edit') return false
  if (dialog !== undefined) return !isAboutCookies(dialog)
  return (
    stemsOf(heading, ...labels).has('confirm') &&
    (subject.length === 0 ||
      !effect.href ||
      fit({ ...rule, stems: subject }, { ...effect, href: undefined }, risk) !== undefined)
  )
}

/** The limit that a request breaks, if any. `words` are those of its path and operation. */
export function forbids({ forbidden, readOnly }: Limits, words: string, risk: Risk | undefined): string | undefined {
  if (readOnly) return CHANGES_NOTHING
  const broken = ruleNaming(forbidden, words, risk)
  return broken && saysNotTo(broken)
}

/** Whether a request is one that the task pauses at, or may be one that it forbids. */
export function wantsAnswer({ forbidden, pauseAt }: Limits, words: string, risk: Risk): boolean {
  return [...forbidden, ...pauseAt].some(({ commit }) => commit === risk) || Boolean(ruleNaming(pauseAt, words, risk))
}

function ruleNaming(rules: Rule[], words: string, risk: Risk | undefined): Rule | undefined {
  if (rules.length === 0) return undefined
  const said = stemsOf(words)
  // A request seldom has the word "mark" of "mark as read". Its kind of risk alone breaks only a rule with no object.
  return rules.find(
    ({ stems, commit }) =>
      (stems.length === 1 && risk !== undefined && commit === risk) ||
      stems.every((each) => said.has(each) || each === 'mark'),
  )
}

export function judge(effect: Effect, limits: Limits): Verdict {
  const risk = riskOf(effect)
  const fits = limits.forbidden.filter(isAboutActing).map((rule) => ({ rule, how: fit(rule, effect, risk) }))
  const broken = fits.find(({ how }) => how === 'surely')?.rule
  if (broken) return { kind: 'refuse', reason: saysNotTo(broken) }
  if (limits.readOnly && risk) return { kind: 'refuse', reason: CHANGES_NOTHING }

  const handover = handoverFor(effect)
  if (handover) return { kind: 'handover', reason: handover }
  const doubt = risk ?? guessedRiskOf(effect)
  const doubtful = fits.find(({ rule, how }) => how ?? fit(rule, effect, doubt))?.rule
  if (doubtful)
    return { kind: 'ask', risk: doubt ?? 'requested', rule: describeLimit({ kind: 'never', phrase: doubtful.phrase }) }
  const pause = limits.pauseAt.find((rule) => pausesAt(rule, effect, doubt))
  if (pause)
    return { kind: 'ask', risk: doubt ?? 'requested', rule: describeLimit({ kind: 'pause_at', phrase: pause.phrase }) }

  // Uploading through a button clicks it, and attaching a file allows no more than the upload.
  const isAttached = risk === 'upload' && effect.files?.every((file) => limits.attached?.includes(file))
  if (isAttached && !riskOf({ ...effect, gesture: 'activate' })) return { kind: 'allow' }
  return doubt ? { kind: 'ask', risk: doubt } : { kind: 'allow' }
}
