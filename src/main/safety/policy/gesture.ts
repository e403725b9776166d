import type { Commit } from '../../../shared/lang/language.ts'
import { commitOfLabel, dismisses, isAboutCookies, onlyReads, worst } from './commands.ts'
import type { Effect, Entry } from './effect.ts'
import { leadsElsewhere } from './risk.ts'

/**
 * What an input seems to be for, from the most harmless to the least. `searches` asks for something by the values
 * that were typed. `looks` is a link, a tab, a pager, a sort header, a menu that opens, or a scroll.
 */
export const GESTURES = ['searches', 'looks', 'types', 'unknown', 'changes'] as const

export type Gesture = (typeof GESTURES)[number]

const LOOKING_ROLES = new Set(['tab', 'treeitem', 'columnheader', 'textbox', 'searchbox', 'combobox', 'select'])
const TOGGLES = new Set(['checkbox', 'switch', 'radio', 'slider', 'menuitemcheckbox', 'menuitemradio'])

export function gestureOf(effect: Effect, entries: Entry[]): Gesture {
  const { gesture, role = '', labels, entry, form, dialog = '' } = effect
  if (entry?.kind === 'search' || form?.isSearch || role === 'searchbox') return 'searches'
  if (gesture === 'edit') return labels.some(onlyReads) ? 'searches' : 'types'
  if (gesture !== 'activate' || TOGGLES.has(role)) return 'changes'
  // "Go" searches beside a search box, and anywhere else runs whatever was chosen.
  const isGo = labels.some((label) => /^go$/i.test(label)) && entries.at(-1)?.kind !== 'search'
  if (isAboutCookies(`${dialog} ${labels.join(' ')}`)) return 'searches'
  if (labels.some(onlyReads) && !isGo) return entries.length > 0 ? 'searches' : 'looks'
  if (LOOKING_ROLES.has(role) || leadsElsewhere(effect)) return 'looks'
  if (labels.some((label) => commitOfLabel(label))) return 'changes'
  return effect.expands || (labels.length > 0 && labels.every(dismisses)) ? 'looks' : 'unknown'
}

/** What a change that follows this input would be, by the control and its surroundings. */
export function kindOfChange({ labels }: Effect, _entries: Entry[]): Commit | undefined {
  return worst(labels.map(commitOfLabel))
}
