// Whether a limit is about a step. A control, a message and a download are all put as an `Attempt`.
import type { Risk } from '../../../shared/tasks/pause.ts'
import { plainWords, stem } from '../../../shared/text/words.ts'
import { stemsOfObject } from './acts.ts'
import type { Rule } from './limits.ts'
import { englishVerbsIn } from './reading/other-languages.ts'
import { isAlsoNoun, meaningAtStart, meaningOf, meaningsIn, type Meaning } from './verbs.ts'

export interface Attempt {
  /** The command on the control. */
  label: string
  /** No control with words on it is behind this, but an icon or a key. */
  isWordless?: boolean
  /** What the message is called, by its path and operation. */
  name?: string
  /** The kind of change, if it is one. */
  risk?: Risk
  /** The texts that say which thing it is done to: its row, dialog or file. */
  target: string
  /** Other text nearby, which may name things that it is not done to. */
  nearby?: string
  /** The values of its form, where a status or a bulk action may be chosen. */
  chosen?: string[]
}

/** `maybe` means that the limit could be about it, so the user is asked. */
export type Fit = 'surely' | 'maybe' | undefined

const GOES_ON = /\b(?:next|continue)\b/i

export function stemsOf(...texts: (string | undefined)[]): Set<string> {
  return new Set(plainWords(texts.join(' ')).split(' ').map(stem))
}

function hasVerb({ verb }: Rule, text: string): boolean {
  const said = stemsOf(text)
  return verb.split(' ').every((word) => said.has(stem(word)))
}

/** A whole kind goes by the kind of the change, whatever that is called. */
function fitOfKind({ change }: Rule, { label, risk, isWordless }: Attempt, named: Meaning[]): Fit {
  if (!change || !risk) return undefined
  if (change === 'any') return 'surely'
  // An icon or a key says nothing, so the ordinary change that it makes could be of any kind.
  if (change !== 'submit')
    return change === risk ? 'surely' : maybeIf(risk === 'submit' && !!isWordless && named.length === 0)
  // "Save it, but don't submit it" allows the saving, and a form's last button may be called Send or Pay.
  if (risk !== 'submit') return maybeIf(risk === 'send' || risk === 'pay')
  return named.length > 0 || GOES_ON.test(label) ? 'maybe' : 'surely'
}

const maybeIf = (isSo: boolean): Fit => (isSo ? 'maybe' : undefined)

function fitOfVerb(rule: Rule, attempt: Attempt): Fit {
  const { label, name = '', risk, chosen = [] } = attempt
  const meaning = meaningOf(rule.verb)
  const called = [label, ...englishVerbsIn(label)].join(' ')
  const said = meaningsIn(`${called}, ${name}`)
  const named = [...said].filter(({ change }) => change)
  if (rule.verb === 'click') return stemsOfObject(rule).every((word) => stemsOf(label).has(word)) ? 'surely' : undefined
  if (rule.change === 'any') return fitOfKind(rule, attempt, named)
  if (hasVerb(rule, called) || (!isAlsoNoun(rule.verb) && hasVerb(rule, name))) return 'surely'
  // A request that marks a mail as read is most often called just "read".
  if (rule.verb === 'mark' && rule.object && stemsOfObject(rule).every((word) => stemsOf(name).has(word)))
    return 'surely'
  // Nobody knows the other words for a verb that is not listed.
  if (!meaning) return maybeIf(risk !== undefined && !rule.places)
  const isChosen = risk !== undefined && chosen.some((value) => meaningAtStart(value) === meaning)
  if (meaning.isWhole) {
    const isNamedSo = (!risk && meaningsIn(name).has(meaning)) || (risk === 'submit' && meaningsIn(called).has(meaning))
    return isNamedSo ? 'surely' : (fitOfKind(rule, attempt, named) ?? maybeIf(isChosen))
  }
  // "Update" may only refresh a view, and "Go" or "View" may be anything.
  const hasPlainWords = meaning.change ? meaning !== meaningOf('save') : meaning === meaningOf('download')
  if (said.has(meaning) && (hasPlainWords || (meaning.change && risk))) return 'surely'
  if (!risk || !meaning.change) return undefined
  // "Don't reply" may be about any Send button, and "don't archive" about any change that is not called something else.
  const couldBeOrdinary = named.length === 0 || meaning === meaningOf('save')
  return maybeIf(isChosen || (risk === 'submit' ? couldBeOrdinary : risk === meaning.change))
}

export function fit(rule: Rule, attempt: Attempt): Fit {
  // "Don't open example.com" says nothing about a button named Open.
  if (rule.places?.[0]!.includes('//')) return undefined
  const how = fitOfVerb(rule, attempt)
  if (how !== 'surely') return how
  const { label, name, target, nearby, chosen = [] } = attempt
  // A form that has a Title field can be saved without changing the title.
  const shown = stemsOf(label, name, target, ...(rule.change === 'any' ? [] : [nearby, ...chosen]))
  return stemsOfObject(rule).every((word) => shown.has(word)) ? 'surely' : 'maybe'
}
