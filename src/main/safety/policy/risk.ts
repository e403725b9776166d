// What a control evidently commits. Some apps store a change with no message at all, so such a control is asked about
// before the input, unless `mayWaitForMessage`. Any other control waits for its message.
import type { Commit } from '../../../shared/lang/language.ts'
import type { Risk } from '../../../shared/tasks/pause.ts'
import { agrees, asksIfSure, namesTheBin } from './commands.ts'
import type { Effect, Entry } from './effect.ts'
import { gestureOf, signsIn } from './gesture.ts'
import { commitOfControl, evidentKind, kindOfChange, leadsElsewhere } from './kind.ts'

const SELECTS_ONLY = new Set(['radio', 'checkbox'])

/** A link usually leads to a page about its label. One that pays or deletes and names a record may do so itself. */
function riskOfLink(effect: Effect): Commit | undefined {
  const { href = '', inRow, labels } = effect
  const commit = commitOfControl(effect)
  const namesRecord = inRow || /[?&][^=]+=\d+(&|$)/.test(href)
  return (commit === 'pay' || commit === 'delete') && namesRecord && !labels.every(namesTheBin) ? commit : undefined
}

/** The input only leads up to a change: it opens something, chooses for a later button, or sends a form that the browser will stop. */
function onlyPrepares({ purpose, labels, role = '', form, entry, awaitsButton }: Effect): boolean {
  if (purpose === 'opener' && !form && entry?.kind !== 'choice') return true
  const asksForMore = labels.length > 0 && labels.every((label) => /\p{L} ?(…|\.\.\.)$/u.test(label))
  return asksForMore || SELECTS_ONLY.has(role) || form?.isInvalid === true || awaitsButton === true
}

/** What the effect will evidently commit. `entries` are the values that the agent has entered since the page loaded. */
export function riskOf(effect: Effect, entries: Entry[] = []): Risk | undefined {
  const { gesture, dialog = '', form, purpose } = effect
  // Uploading through a button clicks it.
  if (gesture === 'upload') return commitOfControl(effect) === 'pay' ? 'pay' : 'upload'
  if (gesture === 'repost') return 'submit'
  const evident = evidentKind(effect, entries)
  if (gesture === 'accept') return evident ?? (asksIfSure(dialog) ? 'submit' : undefined)

  const meaning = gestureOf(effect, entries)
  if (meaning === 'looks' || meaning === 'searches' || signsIn(effect)) return undefined
  if (leadsElsewhere(effect) && purpose !== 'command') return riskOfLink(effect)
  // A payment is too grave to take the page's word that its button only opens something.
  if (onlyPrepares(effect) && (evident !== 'pay' || purpose !== 'opener')) return undefined
  // A row or a chip that is taken out of a form is gone only once the form is saved.
  if (evident === 'delete' && effect.editsForm && (effect.inRow || effect.isNameless)) return undefined
  // An icon named "sync" or "update" most often refreshes the view.
  if (evident === 'submit' && effect.isNameless && !form) return undefined
  if (gesture === 'edit') return evident === 'submit' ? undefined : evident
  // A form with nothing in it may only sign out or switch the view, unless it is the last step of several.
  const posts = form?.posts && (form.values.length > 0 || effect.labels.some(agrees))
  // The question names the kind that the message will have, so that one answer does for both.
  return evident || posts ? (kindOfChange(effect, entries) ?? 'submit') : undefined
}

/**
 * Whether holding the message does as well as asking first, on a page whose changes all go to a server. A timeout would
 * harm a payment or a grant. A send may clear its composer, and needs its receipt even if it sends nothing.
 */
export function mayWaitForMessage({ gesture, isDrag }: Effect, risk: Risk): boolean {
  return gesture === 'activate' && !isDrag && (risk === 'submit' || risk === 'delete')
}
