import { mark } from '../../shared/text/hash.ts'
import { foldWords } from '../../shared/text/words.ts'
import type { CandidateQuery } from '../../shared/page/candidates.ts'
import { squash } from '../../shared/text/strings.ts'
import { CODE_EDITORS } from '../act/code-editor.ts'
import { suspectHost } from '../dom/hosts.ts'
import { labelsOf } from '../dom/controls/labels.ts'
import { accessibleName, hintFor } from '../dom/controls/names.ts'
import {
  CONTROL_SELECTOR,
  isSegmentedField,
  isTextField,
  listensForClicks,
  sortsColumn,
} from '../dom/controls/roles.ts'
import { textOf, type KnownRows } from '../dom/rows.ts'
import { FIELDS, looseLabel, recordOf } from './surroundings.ts'
import { closest, parentOf, shadowOf } from '../dom/tree.ts'

const MOST_MATCHES = 1500
const MOST_OTHERS = 300
const MOST_WITHOUT_ROW_CHECK = 50
const LONGEST_CLICKABLE = 600
// Asking for a style costs a few microseconds, so a large page is asked only where its text matches.
const MOST_STYLED = 4000
const NEIGHBOURHOOD = 4
const ARROW = /^\s*[‹›«»<>←→×]\s*$/
const NAMING = ['aria-label', 'title', 'placeholder', 'id', 'name', 'rel', 'class', 'data-testid']

export interface Listing {
  /** Whatever may be a control, in the order of the page, hidden or not. */
  controls: Element[]
  frames: Element[]
}

export function hasPointer(element: Element | null): boolean {
  return element !== null && getComputedStyle(element).cursor === 'pointer'
}

export function listControls({ words, text }: CandidateQuery): Listing {
  const listing: Listing = { controls: [], frames: [] }
  const holdsWord = ({ firstElementChild, textContent }: Element): boolean => {
    if (firstElementChild || textContent.length >= 100) return false
    // Folding is slow, and plain ASCII needs none.
    const folded = /[^\s -~]/.test(textContent) ? foldWords(textContent) : textContent.toLowerCase()
    return words.some((word) => folded.includes(word))
  }

  function visit(root: ParentNode): void {
    const all = root.querySelectorAll('*')
    const stated = new Set(root.querySelectorAll(`${CONTROL_SELECTOR},${CODE_EDITORS}`))
    for (const group of root.querySelectorAll('[role=group]')) if (isSegmentedField(group)) stated.add(group)
    const { length } = all
    let lastControl: Element | undefined
    for (let index = 0; index < length; index++) {
      const element = all[index]!
      const tag = element.localName
      if (stated.has(element)) listing.controls.push((lastControl = element))
      else if (tag === 'iframe' || tag === 'frame') listing.frames.push(element)
      else if (tag !== 'label' && tag !== 'option' && !lastControl?.contains(element)) {
        const isListed =
          listensForClicks(element) ||
          sortsColumn(element) ||
          (text && holdsWord(element)) ||
          (length <= MOST_STYLED && hasPointer(element) && !hasPointer(parentOf(element)))
        if (isListed) {
          if (element.textContent.length < LONGEST_CLICKABLE) listing.controls.push(element)
        } else if (length > MOST_STYLED && tag !== 'span' && holdsWord(element) && hasPointer(element)) {
          listing.controls.push(closest(element, (each) => !hasPointer(parentOf(each)))!)
        }
      }
      const shadow = shadowOf(element)
      if (shadow) visit(shadow)
      else if (tag.includes('-') || (tag === 'div' && !element.firstChild)) suspectHost(element, tag)
    }
  }
  visit(document)
  return listing
}

/** What an icon draws, which stays when its classes are renamed. */
function drawingOf(control: Element): string {
  const drawings = [control, ...control.querySelectorAll('*')].slice(0, 5).map((each) => {
    const { content } = getComputedStyle(each, '::before')
    const glyph = /^".+"$/.test(content) ? content : ''
    return (
      glyph +
      (each.getAttribute('d') ?? each.getAttribute('src') ?? (each.matches('use') ? each.getAttribute('href') : ''))
    )
  })
  return drawings.join('').slice(0, 400)
}

/** A stand-in for a control's label that is quick to work out, and never holds a field's value. */
export function markOf(element: Element): string {
  const isField = element.matches(`${FIELDS},[contenteditable],[role=combobox]`) || isSegmentedField(element)
  const text = isField ? labelsOf(element)[0]?.firstChild?.textContent : element.textContent.slice(0, 400)
  const attributes = ['aria-label', 'placeholder', 'title', isField ? 'name' : 'value']
  const label = foldWords(text ?? '') || attributes.map((name) => element.getAttribute(name)).find(Boolean)
  return mark(
    label || (isField ? '' : squash(text) || drawingOf(element)) || element.getAttribute('href') || element.localName,
  )
}

/** Everything that a control could be called by. The accessibility tree is asked only when its text cannot tell. */
function roughText(element: Element): string {
  const own = element.textContent.slice(0, LONGEST_CLICKABLE)
  const attributes = NAMING.map((name) => element.getAttribute(name) ?? '').join(' ')
  const isField =
    element.matches(`${FIELDS},[role=combobox],[role=textbox],[contenteditable],${CODE_EDITORS}`) ||
    isSegmentedField(element)
  const isPlain = !isField && own.trim() && !element.hasAttribute('aria-labelledby')
  if (isPlain && !(element.firstElementChild && element.querySelector('[alt],[aria-label],title,slot')))
    return `${own} ${attributes}`
  const labels = labelsOf(element).map(({ textContent }) => textContent)
  const name = accessibleName(element)
  return [own, attributes, name, ...labels, name ? '' : hintFor(element), isField ? looseLabel(element) : ''].join(' ')
}

/** The text in which a query's words are looked for. It has no spaces, so "Log in" holds "login". */
export function searchText(element: Element): string {
  return foldWords(roughText(element)).replaceAll(' ', '')
}

/** The positions of the controls that are worth describing, in order. */
export function shortlist(
  controls: Element[],
  { words, any, row, wide, settings, around = [], most = MOST_MATCHES }: CandidateQuery,
  known: KnownRows,
): { positions: number[]; truncated: boolean } {
  const [matches, likely, pressable, rest]: [number[], number[], number[], number[]] = [[], [], [], []]
  for (const [position, element] of controls.entries()) {
    const text = words.length > 0 ? searchText(element) : ''
    const held = words.filter((word) => text.includes(word)).length
    const isMatch = (any ? held > 0 : held === words.length) || (settings && isTextField(element))
    const isLikely = held > 0 || ARROW.test(element.textContent.slice(0, 40))
    ;(isMatch ? matches : isLikely ? likely : element.localName === 'a' ? rest : pressable).push(position)
  }
  const isInRow = (position: number): boolean => {
    const record = recordOf(controls[position]!, known)
    const text = record ? foldWords(textOf(record, known)) : ''
    return text.includes(row!)
  }
  const isDrawn = (position: number): boolean => {
    const element = controls[position]!
    return element.checkVisibility() || element.matches('input,select') || element.childElementCount > 0
  }
  const drawn = matches.filter(isDrawn)
  const wanted = row && drawn.length > MOST_WITHOUT_ROW_CHECK ? drawn.filter(isInRow) : drawn
  const isCrowded = wide && controls.length > MOST_OTHERS
  const near = (isCrowded && around.length > 0 ? controls : []).flatMap((element, position) =>
    around.includes(markOf(element))
      ? Array.from({ length: NEIGHBOURHOOD * 2 + 1 }, (_, step) => position + step - NEIGHBOURHOOD)
      : [],
  )
  const others = [...new Set(wide ? [...near, ...likely, ...pressable, ...rest] : [])]
    .filter((position) => position in controls)
    .slice(0, MOST_OTHERS * 4)
    .filter(isDrawn)
  return {
    positions: [...new Set([...wanted.slice(0, most), ...others.slice(0, MOST_OTHERS)])].toSorted((a, b) => a - b),
    truncated: wanted.length > most,
  }
}
