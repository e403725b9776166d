import { scrolls } from '../dom/layout/clipping.ts'
import { centre, viewport } from '../dom/layout/geometry.ts'
import { elementOf, Refused } from '../dom/identity.ts'
import { rawValue } from '../dom/controls/states.ts'
import { closest, elementAt, forEachElement, parentOf } from '../dom/tree.ts'
import type { Rect } from '../types.ts'
import { expectFrame } from '../watch/watch.ts'
import { subjectOf } from './subject.ts'

export type Direction = 'down' | 'up' | 'left' | 'right' | 'top' | 'bottom'

export interface Scrolled {
  pixels: number
  atEnd: boolean
  /** There is something to scroll, in one direction or the other. */
  hasRoom: boolean
}

// The rest of a screen stays in view, so that nothing passes unseen under a sticky header.
const SHARE_OF_SCREEN = 0.85

function page(): Element {
  return document.scrollingElement ?? document.documentElement
}

function room(element: Element, sideways: boolean): number {
  return sideways ? element.scrollWidth - element.clientWidth : element.scrollHeight - element.clientHeight
}

function canScroll(element: Element, sideways: boolean): boolean {
  if (room(element, sideways) <= 1) return false
  if (element === page()) return true
  const style = getComputedStyle(element)
  const belongsToViewport = element === document.body && getComputedStyle(page()).overflow === 'visible'
  return !belongsToViewport && scrolls(sideways ? style.overflowX : style.overflowY)
}

function largestScroller(root: ParentNode, sideways: boolean): Element | undefined {
  let largest: Element | undefined
  const area = (element?: Element): number => (element ? element.clientWidth * element.clientHeight : 0)
  forEachElement(root, (element) => {
    if (area(element) > area(largest) && canScroll(element, sideways)) largest = element
  })
  return largest
}

/** What a person would scroll: the panel at or inside `element`, or with none, the dialog, page or main panel. */
function scrollerFor(element: Element | undefined, sideways = false): Element {
  const test = (each: Element): boolean => canScroll(each, sideways)
  if (element) return (test(element) ? element : largestScroller(element, sideways)) ?? closest(element, test) ?? page()
  const middle = elementAt(centre(viewport()))
  const isInLayer = closest(middle, (each) => getComputedStyle(each).position === 'fixed')
  if (!isInLayer && test(page())) return page()
  return closest(middle, test) ?? largestScroller(document, sideways) ?? page()
}

export function scrollElement(scroller: Element, direction: Direction, pixels?: number): Scrolled {
  const sideways = direction === 'left' || direction === 'right'
  const sign = direction === 'down' || direction === 'right' || direction === 'bottom' ? 1 : -1
  const screen = sideways ? scroller.clientWidth : Math.min(scroller.clientHeight, innerHeight)
  const isJump = direction === 'top' || direction === 'bottom'
  const distance = isJump ? scroller.scrollHeight : (pixels ?? Math.round(screen * SHARE_OF_SCREEN))
  const position = (): number => (sideways ? scroller.scrollLeft : scroller.scrollTop)

  const before = position()
  scroller.scrollBy({ [sideways ? 'left' : 'top']: sign * distance, behavior: 'instant' })
  expectFrame()
  const moved = Math.abs(position() - before)
  const remaining = sign > 0 ? room(scroller, sideways) - position() : position()
  return {
    pixels: Math.round(moved),
    atEnd: moved < distance - 1 || Math.abs(remaining) < 1,
    hasRoom: room(scroller, sideways) > 1,
  }
}

export function scroll(id: number | null, direction: Direction, pixels: number | null): Scrolled {
  const scroller = scrollerFor(id === null ? undefined : elementOf(id), direction === 'left' || direction === 'right')
  return scrollElement(scroller, direction, pixels ?? undefined)
}

/** Returns false, and does nothing, for an element that is itself a panel to be scrolled. */
export function reveal(id: number): boolean {
  const element = elementOf(id)
  if (canScroll(element, false)) return false
  element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' })
  expectFrame()
  return true
}

export function isOnScreen(id: number): boolean {
  const element = elementOf(id)
  const { x, y } = centre(element.getBoundingClientRect())
  const isAround = ({ left, top, right, bottom }: Rect): boolean => x >= left && x < right && y >= top && y < bottom
  const hidingPanel = closest(
    parentOf(element),
    (each) => each !== page() && canScroll(each, false) && !isAround(each.getBoundingClientRect()),
  )
  return isAround(viewport()) && !hidingPanel
}

/** Where an element is, whatever has scrolled since; for a slider, also where its knob is. */
export function positionOf(id: number): string {
  const element = subjectOf(id)
  let { x, y } = element.getBoundingClientRect()
  for (let parent = parentOf(element); parent; parent = parentOf(parent)) {
    x += parent.scrollLeft
    y += parent.scrollTop
  }
  const knob = element.matches('[type=range],[role=slider]') ? rawValue(element) : ''
  return `${Math.round(x)},${Math.round(y)} ${knob}`
}

export function showWhole(id: number): void {
  const element = elementOf(id)
  if (element.getClientRects().length === 0) throw new Refused('unavailable', 'is not visible, so it has no picture.')
  element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' })
}
