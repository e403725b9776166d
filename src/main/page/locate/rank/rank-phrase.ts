import type { ElementKind, ElementQuery, Verb } from '../../../../shared/page/element-query.ts'
import { CHECKABLE_ROLES, type Candidate } from '../../../../shared/page/candidates.ts'
import { foldedWords, foldWords, holdsPhrase, plainWords } from '../../../../shared/text/words.ts'
import { squash } from '../../../../shared/text/strings.ts'
import { changesMeaning, compareLabels } from './meaning.ts'
import { CLEAR_SCORE, decide, isDisabled, Tally, type Ranked, type Ranking } from './ranking.ts'

/** What the element is wanted for. Without one, any element will do. */
export type Purpose = Verb | 'form' | undefined

const DROPDOWN = /^(select|combobox)$/
const DECORATION = /\(\s*(?:\d{1,3}\+?|required|optional|opens in .*|current)\s*\)|\b(?:required|optional)$/gi
export const WILDCARD = /…|\.\.\./
const LANDMARKS: Record<string, string> = { header: 'header', footer: 'footer', navigation: 'nav', sidebar: 'aside' }
/** A name that scores this much is the whole label. */
export const WHOLE_LABEL = 0.8

export const isCheckable = ({ role }: Candidate): boolean => CHECKABLE_ROLES.test(role)
export const isDropdown = ({ role }: Candidate): boolean => DROPDOWN.test(role)
export const opensSomething = ({ states = [] }: Candidate): boolean =>
  states.includes('collapsed') || states.includes('expanded')
export const isField = (each: Candidate): boolean =>
  each.isTextField || isCheckable(each) || isDropdown(each) || each.role === 'file'

export function kindOf(candidate: Candidate): ElementKind {
  const { role } = candidate
  if (isDropdown(candidate) && !candidate.isTextField) return 'dropdown'
  if (candidate.isTextField || role === 'file') return 'field'
  if (isCheckable(candidate)) return role.endsWith('radio') ? 'radio' : 'checkbox'
  if (/^(option|menuitem|treeitem)$/.test(role)) return 'option'
  return /^(link|tab|table|list|section)$/.test(role) ? (role as ElementKind) : 'button'
}

/** People call a link that is drawn as a button a button, and any field a box. */
function kindFit(kind: ElementKind | undefined, candidate: Candidate): number {
  if (!kind || kind === kindOf(candidate)) return 1
  if (kind === 'field') return isField(candidate) ? 0.9 : 0
  if (kind === 'dropdown') return isDropdown(candidate) || !isField(candidate) ? 0.85 : 0
  if (kind === 'option' || kind === 'checkbox') return isCheckable(candidate) || !isField(candidate) ? 0.85 : 0
  return kind !== 'radio' && !isField(candidate) ? 0.85 : 0
}

export function purposeFit(purpose: Purpose, candidate: Candidate): number {
  switch (purpose) {
    case 'type':
      return candidate.isTextField ? 1 : isDropdown(candidate) || isCheckable(candidate) ? 0.85 : 0
    case 'choose':
      return isDropdown(candidate) ? 1 : candidate.isTextField || opensSomething(candidate) ? 0.8 : 0
    case 'check':
    case 'uncheck':
      return isCheckable(candidate) ? 1 : 0
    case 'form':
      return isField(candidate) ? 1 : 0
    case 'click':
      return candidate.isTextField ? 0.88 : 1
    default:
      return candidate.role === 'text' ? 0.85 : 1
  }
}

function sameWords(label: string, wanted: string): boolean {
  const [a, b] = [foldWords(label), foldWords(wanted)]
  if (!a || !b) return squash(label) === wanted
  return a === b || (!/\d/.test(a) && a.replaceAll(' ', '') === b.replaceAll(' ', ''))
}

/** Whether the label is the name, with any whole words in the place of each `…`. */
export function fitsWildcards(wanted: string, label: string): boolean {
  const [first, ...others] = wanted.split(WILDCARD).map(foldWords)
  const last = others.pop()!
  let rest = ` ${foldWords(label)} `
  if (first && !rest.startsWith(` ${first} `)) return false
  for (const words of [first!, ...others].filter(Boolean)) {
    const at = rest.indexOf(` ${words} `)
    if (at < 0) return false
    rest = rest.slice(at + words.length + 1)
  }
  return !last || rest.endsWith(` ${last} `)
}

export function nameFit(wanted: string, isQuoted: boolean | undefined, candidate: Candidate): Tally {
  const { name, shows, aliases, hint, keys, columns } = candidate
  const labels = [name, shows ?? ''].filter(Boolean)
  const isSame = (label: string): boolean => sameWords(label, wanted)
  const isBare = (label: string): boolean => isSame(label.replace(DECORATION, ''))
  const folded = foldWords(wanted)
  const tally = new Tally()
    .ground(labels.some(isSame), 1, 'its label is that')
    .ground(labels.some(isBare), 0.9, 'its label is that, with a note')
    .ground(aliases.some(isBare), name ? 0.88 : 0.95, 'the text in or beside it says that')
    .ground(hint && (isSame(hint) || plainWords(hint) === folded), 0.85, 'its icon or field name says that')
  // A menu's own "Delete…" still does not mean "Delete all".
  const fits = (label: string): boolean => fitsWildcards(wanted, label) && !changesMeaning(wanted, label)
  if (isQuoted && folded && WILDCARD.test(wanted)) tally.ground(labels.some(fits), WHOLE_LABEL, 'its label fits that')
  if (tally.score > 0) return tally

  const words = folded.split(' ')
  for (const label of [...labels, ...aliases, hint ?? '']) {
    const own = foldWords(label)
    const holdsAll = holdsPhrase(own, folded) || words.every((word) => holdsPhrase(own, word))
    // "Delete" does not mean "Delete all", nor "Save" "Don't save".
    const isLoose = holdsAll && (isQuoted || changesMeaning(wanted, label))
    tally.ground(holdsAll, isLoose ? 0.4 : 0.65, 'its label holds those words, and more')
    tally.ground(
      own.length > 2 && words.some((word) => word.length > 2 && holdsPhrase(own, word)),
      0.2,
      'its label shares a word',
    )
  }
  const isKey = isField(candidate) && keys.some((key) => plainWords(key.replace(/^.*?=/, '')) === folded)
  return tally
    .ground(
      name.length < 40 && tally.score < 0.6 && compareLabels(wanted, name) === 'same',
      isQuoted ? 0.4 : 0.56,
      'its label means the same',
    )
    .ground(isKey, 0.6, 'its field name is that')
    .ground(candidate.role === 'table' && holdsPhrase(foldWords(columns ?? ''), folded), 0.55, 'it has that column')
}

/** 4 when a cell is the words, 3 when it is but for its column's title, 2 when it holds them, 1 when the row does. */
export function rowFit(wanted: string, { row, columns, headings }: Candidate): number {
  const cells = row.map(foldWords)
  const fit = (words: string[]): number => {
    const phrase = words.join(' ')
    if (cells.includes(phrase)) return 4
    if (cells.some((cell) => holdsPhrase(cell, phrase))) return 2
    return words.length > 0 && words.every((word) => cells.some((cell) => holdsPhrase(cell, word))) ? 1 : 0
  }
  // In "order 1042", the first word is the column's or the table's.
  const words = foldedWords(wanted)
  const titles = foldedWords(`${columns ?? ''} ${headings[0] ?? ''} the number no id`)
  const start = words.findIndex((word) => !titles.includes(word) && !titles.includes(`${word}s`))
  return Math.max(fit(words), start > 0 ? Math.min(3, fit(words.slice(start))) : 0)
}

/** 1 for the nearest heading, less for one further out or one that only holds the words. */
export function underFit(wanted: string, { headings, path }: Candidate): number {
  const folded = foldWords(wanted)
  const fits = headings.map((heading, depth) => {
    const fit = sameWords(heading.replace(DECORATION, ''), wanted)
      ? 1
      : holdsPhrase(foldWords(heading), folded)
        ? 0.8
        : 0
    return fit * (depth === 0 ? 1 : 0.9)
  })
  return Math.max(0, ...fits, path.includes(LANDMARKS[folded] ?? '') ? 0.9 : 0)
}

export function isInDialog({ layer, path }: Candidate): boolean {
  return layer === 'dialog' || path.some((step) => step.endsWith('dialog'))
}

function score<Item extends Candidate>(phrase: ElementQuery, purpose: Purpose, candidate: Item): Ranked<Item> {
  const { name, quoted, kind, row, under, inDialog } = phrase
  const tally = name === undefined ? new Tally().ground(true, 1, `it is a ${kind}`) : nameFit(name, quoted, candidate)
  const scale = (factor: number, reason: string, otherwise?: string): void => {
    if (tally.score === 0) return
    // One that is in the wrong place is still listed, but never good enough.
    tally.score *= factor || (otherwise ? 0.3 : 0)
    if (factor === 0 ? otherwise : reason) tally.reasons.push(factor === 0 ? `but ${otherwise}` : reason)
  }
  const fit = kindFit(kind, candidate) * purposeFit(purpose, candidate)
  scale(name === undefined && kindFit(kind, candidate) < 0.9 ? 0 : fit, fit < 1 ? `but it is a ${candidate.role}` : '')
  if (tally.score === 0) return { candidate, score: 0, reasons: [] }
  if (row) scale([0, 0.7, 0.8, 0.9, 1][rowFit(row, candidate)]!, 'it is in that row', 'it is not in that row')
  if (under) scale(underFit(under, candidate), 'it is under that heading', 'it is not under that heading')
  if (inDialog) scale(Number(isInDialog(candidate)), 'it is in the dialog', 'it is not in a dialog')
  if (candidate.layer === 'covered') scale(0.7, 'but a dialog covers it')
  // Being disabled gives no rival the lead, since it may be the one that is meant.
  if (isDisabled(candidate)) scale(1, 'but it is disabled')
  return { candidate, score: tally.score, reasons: tally.reasons }
}

function byPosition<Item extends Candidate>(scored: Ranked<Item>[], ordinal: number): Ranking<Item> {
  const best = Math.max(CLEAR_SCORE, ...scored.map((each) => each.score))
  const counted = scored.filter((each) => each.score >= CLEAR_SCORE && each.score > best - 0.125)
  const chosen = counted.at(ordinal < 0 ? -1 : ordinal - 1)
  if (!chosen) {
    const problem = counted.length > 0 ? `There are only ${counted.length}.` : undefined
    return { verdict: 'none', ranked: decide(scored).ranked, problem }
  }
  const others = counted
    .filter((each) => each !== chosen)
    .map((each) => ({ ...each, score: each.score * 0.4, reasons: [...each.reasons, 'but it has another position'] }))
  return { verdict: 'clear', ranked: [{ ...chosen, reasons: [...chosen.reasons, 'it has that position'] }, ...others] }
}

/** Ranks candidates, which are in the order of the page, by how well the words name them. */
export function rankByPhrase<Item extends Candidate>(
  phrase: ElementQuery,
  purpose: Purpose,
  candidates: Item[],
): Ranking<Item> {
  const rank = (reading: ElementQuery): Ranking<Item> => {
    const scored = candidates.map((candidate) => score(reading, purpose, candidate))
    return reading.ordinal ? byPosition(scored, reading.ordinal) : decide(scored)
  }
  for (const name of phrase.literals ?? []) {
    const holds = (words?: string): boolean => holdsPhrase(foldWords(name), foldWords(words ?? ''))
    const reading = {
      name,
      quoted: true as const,
      row: holds(phrase.row) ? undefined : phrase.row,
      under: holds(phrase.under) ? undefined : phrase.under,
      inDialog: phrase.inDialog,
    }
    const ranking = rank(reading)
    if (ranking.verdict !== 'none') return ranking
  }
  return rank(phrase)
}
