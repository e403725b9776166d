// The options that a list has drawn, with roles or without.
import { squash } from '../../../shared/text/strings.ts'
import { isDisabled } from '../../dom/controls/roles.ts'
import { ancestry, closest, contains, parentOf } from '../../dom/tree.ts'
import { elementsIn, hasClass, isDrawn, ownText } from './drawn.ts'

const TICKED_ROLES = '[role=menuitemcheckbox],[role=checkbox]'
export const OPTIONS = `[role=option],[role=menuitem],[role=menuitemradio],[role=treeitem],[role=radio],${TICKED_ROLES}`
const NESTED = '[role=group],[role=menu],[role=treeitem]'
const NO_OPTION = 'h1,h2,h3,h4,[role=alert],[role=status],[aria-live],[aria-hidden=true],style,script'
const CHOSEN = /(?<!un|not-|de)(selected|checked)(\s|$)/i
const HIGHLIGHTED = /highlight/i
const TWISTY = /switcher|expand|toggle|caret|arrow|chevron|twist/i

export interface Item {
  element: Element
  label: string
  /** All of its text, where that is more than the label. */
  text: string
  /** The element and the wrappers and parts that may carry its state. */
  parts: Element[]
  /** What takes the click that chooses it. */
  handle: Element
  hasRole: boolean
}

/** What belongs to an option, and not to the options that are nested in it. */
function ownParts(option: Element): Element[] {
  const isOwn = (part: Element): boolean => closest(part, (each) => each === option || each.matches(NESTED)) === option
  return elementsIn(option).filter(isOwn)
}

function withRole(element: Element): Item {
  const parts = ownParts(element)
  const isHidden = (part: Element): boolean =>
    closest(part, (each) => each === element || each.matches('[aria-hidden=true],style')) !== element
  const worded = parts.filter(
    (part) => ownText(part) && !isHidden(part) && part.checkVisibility({ visibilityProperty: true }),
  )
  const isNesting = element.matches('[role=treeitem]') || element.querySelector(NESTED) !== null
  const written =
    isNesting || !element.textContent.trim() ? worded.map(ownText).join(' ') : (element as HTMLElement).innerText
  const text = squash(written) || squash(element.ariaLabel ?? element.getAttribute('title'))
  // An option's first line is its label, and the next ones describe it.
  const label =
    written
      .split('\n')
      .map(squash)
      .find((line) => /[\p{L}\p{N}]{2}/u.test(line)) ?? text
  return { element, label, text, parts, handle: (isNesting && worded[0]) || element, hasRole: true }
}

function withoutRole(element: Element, list: Element): Item {
  const label = squash((element as HTMLElement).innerText)
  const isWrapper = (each: Element): boolean =>
    each !== list && contains(list, each) && squash(each.textContent) === squash(element.textContent)
  const parts = [...ancestry(parentOf(element)).slice(0, 2).filter(isWrapper), ...elementsIn(element)]
  return { element, label, text: label, parts, handle: element, hasRole: false }
}

function rowOfText(holder: Element, list: Element): Element {
  const isRow = (each: Element): boolean =>
    each === list || each.matches('a,button,label') || getComputedStyle(each).display !== 'inline'
  return closest(holder, isRow)!
}

/** Where some have an option's role, the rest is decoration. Some libraries keep their roles on options that they do not draw. */
export function itemsIn(lists: Element[]): Item[] {
  const inside = lists.map((list) => ({ list, elements: elementsIn(list) }))
  const isPartOfAnother = (option: Element): boolean =>
    !option.matches(NESTED) &&
    closest(parentOf(option), (each) => each.matches(`${OPTIONS},${NESTED}`))?.matches(OPTIONS) === true
  const stated = inside.flatMap(({ elements }) =>
    elements.filter((each) => each.matches(OPTIONS) && isDrawn(each) && !isPartOfAnother(each)),
  )
  if (stated.length > 0) return stated.map(withRole).filter(({ label }) => label)
  return inside.flatMap(({ list, elements }) => {
    const holders = elements.filter((each) => ownText(each) && isDrawn(each) && !list.contains(each.closest(NO_OPTION)))
    return [...new Set(holders.map((holder) => rowOfText(holder, list)))].map((row) => withoutRole(row, list))
  })
}

export function isTicked({ parts }: Item): boolean {
  return parts.some((part) => part.ariaChecked === 'true' || part.matches('input:checked'))
}

/** Some lists mark the option under the pointer as selected, so this alone is weak evidence. */
export function isMarked(item: Item): boolean {
  return isTicked(item) || item.parts.some((part) => part.ariaSelected === 'true' || hasClass(part, CHOSEN))
}

export function isHighlighted({ parts }: Item): boolean {
  return parts.some((part) => hasClass(part, HIGHLIGHTED))
}

export function isOneOfSeveral({ element, parts }: Item): boolean {
  const hasBox = parts.some((part) => part.matches('[role=checkbox],[type=checkbox]'))
  return hasBox || element.closest('[aria-multiselectable=true]') !== null
}

export function isUnavailable({ element, parts }: Item): boolean {
  return isDisabled(element) || parts.some((part) => part.matches('[aria-disabled=true]:not([role=checkbox])'))
}

/** The arrow that unfolds a tree's node without choosing it. */
export function twistyOf({ element, parts }: Item): Element | undefined {
  if (element.ariaExpanded !== 'false' || !element.matches('[role=treeitem]')) return undefined
  const isTwisty = (part: Element): boolean =>
    part !== element && !part.textContent.match(/[\p{L}\p{N}]/u) && hasClass(part, TWISTY) && isDrawn(part)
  return parts.find(isTwisty)
}

/** A click on it opens a submenu. */
export function isBranch({ element }: Item): boolean {
  if (element.matches('[role=treeitem]')) return false
  return (
    element.matches('[aria-haspopup=true],[aria-haspopup=menu],[aria-expanded]') || hasClass(element, /-expand(\s|$)/)
  )
}

export function menuOf({ element }: Item): Element | null {
  return element.closest('[role=menu],[role=listbox],ul') ?? element.parentElement
}

/** A flat tree may show its levels by nothing but indentation. */
export function levelOf(item: Item, menus: (Element | null)[]): number {
  const { element, handle } = item
  if (element.role !== 'treeitem') return menus.indexOf(menuOf(item))
  return Number(element.ariaLevel) || Math.round(handle.getBoundingClientRect().left)
}
