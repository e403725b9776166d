// What an input is for. A message that says nothing passes after a look, so a look needs evidence from the page.
import { Label } from '../../../shared/lang/label.ts'
import { dismisses, isAboutCookies, isGo, isPageNumber, onlyReads } from './commands.ts'
import type { Effect, Entry } from './effect.ts'
import { commitOfControl, leadsElsewhere, warnsOfCharge } from './kind.ts'

/**
 * From the most harmless to the least. `searches` asks for something by the values that were entered. `looks` is a
 * link, a tab, a pager, a sort header, a menu that opens, or a scroll.
 */
export const GESTURES = ['searches', 'looks', 'types', 'unknown', 'changes'] as const

export type Gesture = (typeof GESTURES)[number]

const FIELDS = new Set(['textbox', 'searchbox', 'combobox', 'select', 'spinbutton'])
const TOGGLES = new Set(['checkbox', 'switch', 'radio', 'slider', 'menuitemcheckbox', 'menuitemradio'])
const MOVING_KEYS = /^(Arrow\w+|Page\w+|Home|End|(Shift\+)?Tab)$/
const MOST_SIGN_IN_VALUES = 3

/** The agent has put something into the page that a button could store, unlike a search or a sort order. */
const hasData = (entries: Entry[]): boolean =>
  entries.some(({ kind, label }) => kind !== 'search' && !(kind === 'choice' && onlyReads(label)))

/** A browser gives this label to any form's button that has none, a search form's too. */
const isBareSubmit = (label: string): boolean => /^submit( query)?$/i.test(label)

const namesPage = (label: string): boolean =>
  !/\p{L}/u.test(label) || new Label(label).has('next', 'previous', 'firstOrLast', 'loadMore', 'page')

export function signsIn(effect: Effect): boolean {
  const { form, labels } = effect
  if (form?.passwordFields !== 1 || form.values.length > MOST_SIGN_IN_VALUES) return false
  return !commitOfControl(effect) || labels.every(isBareSubmit)
}

function answersCookieBanner(effect: Effect): boolean {
  const { labels, dialog, context = '', inRow, role = '' } = effect
  // One also consents to a treatment, a contract or an app's access.
  const said = `${dialog ?? (inRow ? '' : context)} ${labels.join(' ')}`.replace(/consent/gi, '')
  const commit = commitOfControl(effect)
  if ((commit && commit !== 'submit') || !isAboutCookies(said) || warnsOfCharge(effect)) return false
  if (dialog !== undefined && (commit || TOGGLES.has(role))) return true
  return labels.some((label) => new Label(label).has('accept', 'acknowledge', 'reject', 'necessary', 'settings'))
}

/** A value goes into a field, a list or a box. */
function gestureOfEntry({ purpose, role = '', inRow }: Effect, { kind, label, value }: Entry): Gesture {
  const narrowsView = purpose === 'search' || purpose === 'filter' || (purpose === 'pager' && /^\d+$/.test(value))
  if (kind === 'search' || (narrowsView && kind !== 'secret')) return 'searches'
  if (kind === 'choice' && !inRow && onlyReads(label) && !isPageNumber(label)) return 'searches'
  return kind === 'tick' || TOGGLES.has(role) ? 'changes' : 'types'
}

/** Any key but those that activate. Outside a field, a letter may be a shortcut for anything. */
function gestureOfKey({ key = '', role = '', purpose }: Effect): Gesture {
  if (key === 'Escape') return 'looks'
  if (purpose === 'search') return 'searches'
  if (FIELDS.has(role)) return 'types'
  if (!MOVING_KEYS.test(key)) return 'unknown'
  return (role === 'slider' || role === 'radio') && !key.endsWith('Tab') ? 'changes' : 'looks'
}

/** What a label that names no command is evidence of. */
function gestureOfLabel(effect: Effect, entries: Entry[]): Gesture {
  const { labels, isNameless, dialog, form, inRow } = effect
  const followsSearch = entries.at(-1)?.kind === 'search' && !inRow
  if (isNameless || labels.some(isGo))
    return followsSearch && !hasData(entries) && labels.some(onlyReads) ? 'searches' : 'unknown'
  // A bare number outside a pager may be a rating, a seat or a time.
  if (labels.some((label) => onlyReads(label) && !/^\W*\d+\W*$/.test(label)))
    return entries.length > 0 || form ? 'searches' : 'looks'
  // Outside a dialog, "Close" and "Cancel" may be done to a ticket or an order.
  if (dialog !== undefined) return labels.length > 0 && labels.every(dismisses) ? 'looks' : 'unknown'
  const names = labels.map((label) => new Label(label))
  if (names.some((name) => name.is('signIn'))) return 'types'
  // "Next" also goes on to a wizard's next step, which may store the last one.
  const isForward = (name: Label): boolean => effect.followsList === true && name.is('next') && !name.is('passOn')
  const turnsPage = names.some((name) => name.is('previous', 'back', 'loadMore') || isForward(name))
  const isPagersBack = effect.followsList === true && names.some((name) => name.is('previous'))
  return turnsPage && (isPagersBack || !hasData(entries)) && !form && !inRow && !warnsOfCharge(effect)
    ? 'looks'
    : 'unknown'
}

function gestureOfActivation(effect: Effect, entries: Entry[]): Gesture {
  const { role = '', purpose, labels, form, key } = effect
  if (purpose === 'command') return 'changes'
  // These are named after what they show, which may be "Post" or "Trash".
  if (purpose === 'tab' || purpose === 'sort' || role === 'treeitem') return 'looks'
  if (purpose === 'search' || role === 'searchbox') return 'searches'
  if (FIELDS.has(role) && !key) return 'looks'
  if (signsIn(effect)) return 'types'
  if (form?.isSearch && labels.every(isBareSubmit)) return 'searches'
  if (commitOfControl(effect)) return purpose === 'opener' ? 'unknown' : 'changes'
  if (form?.isSearch || purpose === 'filter') return 'searches'
  if (TOGGLES.has(role) || purpose === 'toggle') return 'changes'
  if (purpose === 'option') return 'unknown'
  if (purpose === 'pager' && labels.some(namesPage)) return form && hasData(entries) ? 'unknown' : 'looks'
  if (purpose === 'opener' || purpose === 'row' || purpose === 'navigation') return 'looks'
  // A link that calls itself a button has an address only for browsers with no scripts.
  if (leadsElsewhere(effect) && role !== 'button') return 'looks'
  return gestureOfLabel(effect, entries)
}

/** `entries` are the values that the agent has entered since the page loaded. */
export function gestureOf(effect: Effect, entries: Entry[]): Gesture {
  const { gesture, entry, key, isDrag } = effect
  if ((gesture !== 'activate' && gesture !== 'edit') || isDrag) return 'changes'
  if (gesture === 'activate' && answersCookieBanner(effect)) return 'searches'
  if (entry) return gestureOfEntry(effect, entry)
  if (gesture === 'activate') return gestureOfActivation(effect, entries)
  return commitOfControl(effect) ? 'changes' : key ? gestureOfKey(effect) : 'types'
}
