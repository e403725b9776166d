import type { Point, Rect } from '../../types.ts'

export function viewport(): Rect {
  return { left: 0, top: 0, right: innerWidth, bottom: innerHeight }
}

/** A plain copy, which is far quicker to read than a DOMRect. */
export function rectOf(element: Element): Rect {
  const { left, top, right, bottom } = element.getBoundingClientRect()
  return { left, top, right, bottom }
}

export function isFlat(box: Rect): boolean {
  return box.bottom - box.top < 2 || box.right - box.left < 2
}

export function union(a: Rect, b: Rect): Rect {
  return {
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  }
}

export function overlaps(a: Rect, b: Rect): boolean {
  return a.left < b.right && a.right > b.left && a.top < b.bottom && a.bottom > b.top
}

export function isInside(inner: Rect, outer: Rect): boolean {
  return (
    inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom
  )
}

export function isEmpty(rect: Rect): boolean {
  return rect.right <= rect.left || rect.bottom <= rect.top
}

export function intersection(a: Rect, b: Rect): Rect {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  }
}

export function centre(rect: Rect): Point {
  return { x: (rect.left + rect.right) / 2, y: (rect.top + rect.bottom) / 2 }
}

/** It is drawn, and is neither hidden nor wholly transparent. */
export function isPerceptible(element: Element): boolean {
  return element.checkVisibility({ visibilityProperty: true, opacityProperty: true })
}

/** Whether its content runs past its box. */
export function spills(element: Element): boolean {
  return element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth
}

/** Everything that scrolling `element` can bring into its box. */
export function scrollArea(element: Element, box: Rect): Rect {
  const { scrollWidth, scrollHeight, scrollLeft, scrollTop } = element
  const { direction, flexDirection } = getComputedStyle(element)
  const left = (direction === 'rtl' ? box.right - scrollWidth : box.left) - scrollLeft
  const top = (flexDirection === 'column-reverse' ? box.bottom - scrollHeight : box.top) - scrollTop
  return { left, top, right: left + scrollWidth, bottom: top + scrollHeight }
}

/** Where a frame's own coordinates start in its parent, and how much a transform scales them. */
export function framePlacement(frame: Element): Point & { scale: number } {
  const box = frame.getBoundingClientRect()
  const style = getComputedStyle(frame)
  const scale = box.width / ((frame as HTMLElement).offsetWidth || 1) || 1
  return {
    x: box.left + (frame.clientLeft + parseFloat(style.paddingLeft)) * scale,
    y: box.top + (frame.clientTop + parseFloat(style.paddingTop)) * scale,
    scale,
  }
}
