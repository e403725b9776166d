// The text of a part of the page, as a person reads it.
import { clip, squash } from '../../shared/text/strings.ts'
import { standInFor } from '../dom/controls/stand-ins.ts'
import { closest, parentOf } from '../dom/tree.ts'

export const DIALOGS = 'dialog,[role=dialog],[role=alertdialog],[aria-modal=true],.modal'
export const MENUS = '[role=listbox]:not(table),[role=menu],[popover],.menu,.dropdown-menu'
export const LONGEST_PART = 2500

const NOT_CONTENT = `button,[role=button],[role=menuitem],[role=combobox],[role=tooltip],select,textarea,script,style,[aria-hidden=true],nav,[role=navigation]`
const LONGEST_PIECE = 200
const FEWEST_LINKS_IN_A_BAR = 3

const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text)

export function isShown(element: Element): boolean {
  return element.checkVisibility({ visibilityProperty: true }) || standInFor(element) !== undefined
}

/** Text that is there only for screen readers has a box of one pixel, and hover actions lie off the screen. */
export function isLegible(element: Element): boolean {
  const { width, right } = element.getBoundingClientRect()
  return isShown(element) && width > 1 && right + scrollX > -1000
}

/** The texts of a block, one for each cell or line, less its buttons and the control itself. */
export function piecesOf(block: Element, control?: Element, isByLine = false): string[] {
  const pieces = new Map<Element, string>()
  const hasPlainText = new Set<Element>()
  // A row that an editor has replaced has no layout to go by.
  const isGone = !block.checkVisibility() && getComputedStyle(block).display !== 'contents'
  const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT)
  const isOwnLine = (element: Element): boolean => {
    const { display } = getComputedStyle(element)
    const isInRow = display === 'table-cell' || getComputedStyle(parentOf(element) ?? element).display.endsWith('flex')
    return element === block || (!display.startsWith('inline') && !(isByLine && isInRow))
  }
  for (let text, length = 0; length < LONGEST_PART && (text = walker.nextNode());) {
    const parent = text.parentElement!
    const button = parent.closest(NOT_CONTENT)
    const isLeftOut = (button && button !== block && block.contains(button)) || control?.contains(parent)
    if (!text.textContent!.trim() || isLeftOut || !(isGone || isLegible(parent))) continue
    const line = closest(parent, isOwnLine)!
    pieces.set(line, `${pieces.get(line) ?? ''} ${text.textContent}`)
    if (!parent.closest('a[href],h1,h2,h3') && hasWords(text.textContent!)) hasPlainText.add(line)
    length += text.textContent!.length
  }
  // A line of links with bars between them is a row's actions.
  const isActions = (line: Element, piece: string): boolean => piece.includes(' | ') && line.querySelector('a') !== null
  const isLinkBar = (line: Element): boolean =>
    isByLine && !hasPlainText.has(line) && line.querySelectorAll('a[href]').length >= FEWEST_LINKS_IN_A_BAR
  const texts = [...pieces].map(([line, piece]) =>
    isActions(line, squash(piece)) || isLinkBar(line) ? '' : squash(piece),
  )
  return texts.filter(hasWords).map((text) => clip(text, LONGEST_PIECE))
}
