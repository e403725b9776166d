import type { Commit } from '../../../shared/lang/language.ts'
import type { Risk } from '../../../shared/tasks/pause.ts'
import type { Effect } from './effect.ts'
import { guessOfLabel } from './guess.ts'
import {
  agrees,
  asksIfSure,
  commitOfLabel,
  commitOfMessage,
  dismisses,
  isAboutCookies,
  namesTheBin,
  onlyReads,
  worst,
} from './commands.ts'

const SELECTS_ONLY = new Set(['tab', 'radio', 'checkbox', 'treeitem'])
const COMMANDS = new Set(['button', 'menuitem', 'link', 'clickable'])
const LONGEST_COMMAND_LINK_WORDS = 3

/** Chinese and Japanese put no spaces between words, which run to about three characters. */
function countWords(label: string): number {
  return label.match(/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー]{1,3}|[^\s\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]+/gu)?.length ?? 0
}

/** A link usually leads to a page about its label. Only a short one that says it pays or deletes may do so itself. */
function riskOfLink(labels: string[]): Commit | undefined {
  const commands = labels.filter((label) => countWords(label) <= LONGEST_COMMAND_LINK_WORDS)
  const isFolder = commands.every(namesTheBin)
  const commit = worst(commands.map(commitOfLabel))
  return !isFolder && (commit === 'pay' || commit === 'delete') ? commit : undefined
}

export function leadsElsewhere({ href, url }: Effect): boolean {
  return href !== undefined && !href.endsWith('#') && (href.includes('#') || href !== url)
}

function riskOfForm({ form, labels }: Effect): Commit | undefined {
  if (!form) return undefined
  if (form.hasCard) return 'pay'
  if (form.passwordFields > 1) return 'grant'
  const isSignIn = form.passwordFields === 1 && form.values.length <= 3
  return form.posts && !form.isSearch && !isSignIn && !labels.some(onlyReads) ? 'submit' : undefined
}

/** What the effect would commit, or nothing if it is harmless. */
export function riskOf(effect: Effect): Risk | undefined {
  const { gesture, labels, dialog, role } = effect
  // Uploading through a button clicks it.
  if (gesture === 'upload') return worst(labels.map(commitOfLabel)) === 'pay' ? 'pay' : 'upload'
  if (gesture === 'repost') return 'submit'
  if (gesture === 'accept') return commitOfMessage(dialog ?? '') ?? (asksIfSure(dialog ?? '') ? 'submit' : undefined)

  const named = worst(labels.map(commitOfLabel))
  if (gesture === 'edit') return named === 'submit' ? undefined : named
  if (SELECTS_ONLY.has(role ?? '') && !effect.form) return undefined
  // A control that opens a section is named after its contents. If it does send something, the request is held.
  if (effect.expands && !effect.form && (named === 'send' || named === 'submit')) return undefined
  if (leadsElsewhere(effect)) return riskOfLink(labels)
  if (labels.length > 0 && labels.every(dismisses)) return undefined

  const asked = dialog !== undefined && labels.some(agrees) ? commitOfMessage(dialog) : undefined
  const commit = worst([named, asked, riskOfForm(effect)])
  return commit === 'submit' && isAboutCookies(`${dialog ?? ''} ${labels.join(' ')}`) ? undefined : commit
}

/** The classifier's guess for a command that the rules let pass. It is a reason to ask, and never to refuse. */
export function guessedRiskOf(effect: Effect): Commit | undefined {
  const { gesture, labels, role = '', expands, form, dialog = '' } = effect
  if (gesture !== 'activate' || !COMMANDS.has(role) || expands || leadsElsewhere(effect)) return undefined
  if (form?.isSearch || form?.passwordFields === 1) return undefined
  const guess = worst(labels.map((label) => guessOfLabel(label)))
  return guess && !isAboutCookies(dialog) ? guess : undefined
}
