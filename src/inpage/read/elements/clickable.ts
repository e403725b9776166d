import { isTableRow } from '../../dom/tables.ts'
import { overlaps } from '../../dom/layout/geometry.ts'
import type { Place } from '../place.ts'
import { listensForClicks, sortsColumn } from '../../dom/controls/roles.ts'

const FEWEST_ALIKE = 3
const WIDEST_EDGE = 10

/** Whether the page says, by a pointer or a listener, that this element itself takes clicks. */
function invitesClicks({ element, tag, hasPointer, hasGrip, parent }: Place): boolean {
  if (tag === 'body' || tag === 'html') return false
  // A marker on a map that can be dragged has a pointer of its own.
  return (hasPointer && (!parent?.hasPointer || (parent.hasGrip && !hasGrip))) || listensForClicks(element)
}

/** A list that takes its items' clicks for them. Rows count only with a pointer, as most tables listen for other reasons. */
function delegates(place: Place): boolean {
  const { element, tag, hasPointer, parent } = place
  if (tag === 'tbody') return hasPointer && (invitesClicks(place) || (parent !== undefined && invitesClicks(parent)))
  if (!invitesClicks(place) || tag === 'tr' || element.role === 'row') return false
  if (tag === 'ul' || tag === 'ol') return true
  const first = element.firstElementChild
  const second = first?.nextElementSibling
  const last = element.lastElementChild
  if (!second || !first.classList[0] || first.localName === 'p' || first.localName === 'span') return false
  const isAlike = (other: Element | null): boolean =>
    other?.localName === first.localName && other.classList[0] === first.classList[0]
  return isAlike(second) && isAlike(last) && element.children[FEWEST_ALIKE - 1] !== undefined
}

/** Whether the element is one of several that each take a click. */
export function isClickableItem({ element, parent }: Place): boolean {
  if (parent && delegates(parent)) return true
  return [element.previousElementSibling, element.nextElementSibling].some(
    (sibling) => sibling?.localName === element.localName && listensForClicks(sibling),
  )
}

/** A row of a tree grid, or its first cell, which opens with a click or an arrow key. */
export function isExpandable({ element, tag, role }: Place): boolean {
  return (isTableRow(element, tag, role) || role === 'gridcell') && element.ariaExpanded !== null
}

/** A label that is tied to no field, beside an item's checkbox, is the item's text, which a double click edits. */
function isItemLabel({ element, tag, line }: Place): boolean {
  return (
    tag === 'label' && line.item !== undefined && element.previousElementSibling?.matches('[type=checkbox]') === true
  )
}

/** Whether an element with no role of its own takes clicks. */
export function isClickable(place: Place, parent: Place): boolean {
  const { element, inControl, hasPointer } = place
  if (!inControl && (isExpandable(place) || isItemLabel(place) || sortsColumn(element))) return true
  if (inControl || delegates(place) || (place.tag === 'table' && hasPointer)) return false
  if (invitesClicks(place) || element.getAttribute('draggable') === 'true') return true
  // Without a pointer cursor, the list's listener is probably meant for the item's own links and buttons.
  return delegates(parent) && (hasPointer || !element.querySelector('a,button,input'))
}

/** A data grid listens on every cell, and a ref for each would double its cost. */
export function isGridCell({ element, hasPointer }: Place): boolean {
  return !hasPointer && element.role === 'gridcell' && element.ariaColIndex !== null && element.ariaExpanded === null
}

/** An icon with only a height is flat until its picture has come. */
export function awaitsPicture({ element, style, box, clip }: Place): boolean {
  const isPicture = element instanceof HTMLImageElement ? !element.complete : style.content.startsWith('url(')
  return isPicture && style.visibility === 'visible' && overlaps({ ...box, right: box.right + 1 }, clip.reach)
}

/** A scroll bar, or the edge of a column or panel, which has nothing to say for itself. */
export function isHandle({ style, clipsOverflow, parent, role, box }: Place): boolean {
  // A column's edge may get its cursor only under the pointer.
  if (parent?.role === 'row' && !role && box.right - box.left <= WIDEST_EDGE) return true
  return style.cursor.endsWith('-resize') || (clipsOverflow && style.overflowY === 'scroll')
}
