// How a list scrolls, and whether it draws only the part of itself that is in view.
import { scrolls } from '../../dom/layout/clipping.ts'
import { ancestry, parentOf } from '../../dom/tree.ts'
import type { Rect } from '../../types.ts'

export interface ListView {
  scroller: Element
  /** The list's box has room for rows that the page does not hold. */
  isVirtual: boolean
  /** Where the scroller's content starts, in the viewport. */
  origin: number
  /** How far to scroll down so that no row passes unseen. */
  step: number
  /** The last row is on screen, so a list that loads more at its end has had the chance. */
  showsEnd: boolean
}

const WIDEST_GAP = 40
const SPARE_PIXELS = 100

/** The nearest box around `row` that scrolls. Some hide their overflow and draw scroll bars of their own. */
export function scrollerAround(row: Element, sideways: boolean, takesHidden = true): Element | undefined {
  return ancestry(parentOf(row)).find((box) => {
    const room = sideways ? box.scrollWidth - box.clientWidth : box.scrollHeight - box.clientHeight
    if (room <= 1 || box === document.documentElement) return false
    if (box === document.body && getComputedStyle(document.documentElement).overflow === 'visible') return false
    const overflow = getComputedStyle(box)[sideways ? 'overflowX' : 'overflowY']
    return scrolls(overflow) || (takesHidden && overflow === 'hidden' && room > SPARE_PIXELS)
  })
}

/** The height of the outermost box that holds the list and next to nothing else. */
function roomOf(list: Element, scroller: Element): number {
  if (list.contains(scroller)) return scroller.scrollHeight
  const mostText = list.textContent.length * 1.1
  let room = 0
  for (const box of ancestry(list)) {
    if (box === document.body || box.textContent.length > mostText) break
    if (box === scroller) return Math.max(room, box.scrollHeight)
    // A box that is tall only because of a neighbour, such as a sidebar, has no height of its own.
    if (box === list || (box as HTMLElement).style?.length > 0 || box.childElementCount > 1)
      room = Math.max(room, box.getBoundingClientRect().height)
  }
  return room
}

/** `boxes` are those of all that the list draws, sorted from the top. */
export function viewOf(list: Element, row: Element | undefined, boxes: Rect[]): ListView {
  const page = document.scrollingElement ?? document.documentElement
  let [held, reached, unbroken] = [0, -Infinity, -Infinity]
  // A grid keeps a focused row far from the others, so gaps don't count as held.
  for (const { top, bottom } of boxes) {
    held += Math.max(0, bottom - Math.max(top - WIDEST_GAP, reached))
    if (top < innerHeight || top - unbroken < WIDEST_GAP) unbroken = Math.max(unbroken, bottom)
    reached = Math.max(reached, bottom)
  }
  const isVirtualIn = (scroller: Element): boolean =>
    row !== undefined && roomOf(list, scroller) > Math.max(held + SPARE_PIXELS, scroller.clientHeight + WIDEST_GAP)
  const nearest = (row && scrollerAround(row, false)) ?? page
  const isVirtual = isVirtualIn(nearest)
  const scroller = isVirtual ? nearest : ((row && scrollerAround(row, false, false)) ?? page)
  const top = scroller === page ? 0 : scroller.getBoundingClientRect().top
  const height = Math.min(scroller.clientHeight, innerHeight)
  return {
    scroller,
    isVirtual,
    origin: top - scroller.scrollTop,
    // A header may cover the top of the view.
    step: Math.round(Math.min(Math.max(unbroken - top - height * 0.3, height * 0.5), height * 3)),
    showsEnd: reached <= Math.min(top + scroller.clientHeight, innerHeight) + 1,
  }
}
