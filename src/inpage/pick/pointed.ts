// Says what the user means by pointing at an element.
import { isCell, isTableRow, TABLES } from '../dom/tables.ts'
import { closest, parentOf, shadowOf } from '../dom/tree.ts'
import { listAt } from '../read/tables/find-list.ts'

export interface Pointed {
  kind: 'value' | 'list'
  element: Element
}

const LONGEST_FIGURE = 20

function hasOwnText(element: Element): boolean {
  const nodes = [...(shadowOf(element)?.childNodes ?? []), ...element.childNodes]
  return element.matches('input,select,textarea') || nodes.some((node) => node instanceof Text && node.data.trim())
}

/** A price is often drawn in pieces: its sign, its whole part and its cents. */
function wholeFigure(element: Element): Element {
  const parent = parentOf(element)
  if (!parent || isTableRow(parent) || !getComputedStyle(element).display.startsWith('inline')) return element
  const text = parent.textContent.trim()
  const isFigure = text.length <= LONGEST_FIGURE && /^\p{Sc}?\s*\d[\d.,\s]*[\p{Sc}%]?$/u.test(text)
  return isFigure ? wholeFigure(parent) : element
}

function isHeader(element: Element): boolean {
  const row = closest(element, isTableRow)
  const isHeaderRow = row?.querySelector('th') && !row.querySelector('td')
  return Boolean(isHeaderRow ?? element.closest('caption,thead,[role=columnheader]'))
}

/** The table or list that the element is, or is part of. */
export function listAround(element: Element): Element | undefined {
  const list = listAt(element)
  // The page's background is around a list too, and does not mean it.
  return list && (element.closest(TABLES) ?? list.contains(element)) ? list : undefined
}

/** Words are a value. A table's header and the space between a list's items are the whole, as is any part if `isWhole`. */
export function pointedAt(element: Element, isWhole: boolean): Pointed | undefined {
  const isValue = hasOwnText(element) || (isCell(element) && element.textContent.trim() !== '')
  if (isValue && !isWhole && !isHeader(element)) return { kind: 'value', element: wholeFigure(element) }
  const list = listAround(element)
  return list && { kind: 'list', element: list }
}
