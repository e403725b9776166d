import type { Point } from '../../types.ts'

/** A line with no inside, such as a wire. It may have a flat box, and seldom passes through the middle of its box. */
export function isStroke(element: Element): element is SVGGeometryElement {
  if (!(element instanceof SVGGeometryElement) || !element.matches('path,line,polyline')) return false
  const { fill, stroke } = getComputedStyle(element)
  return stroke !== 'none' && (fill === 'none' || element.localName === 'line') && element.getTotalLength() > 0
}

/** A wire is often drawn several times over: for the pointer, as an outline, and as the line itself. */
export function isSameStroke(one: Element, other: Element): boolean {
  const path = one.getAttribute('d')
  return path !== null && one.parentElement === other.parentElement && path === other.getAttribute('d')
}

/** The point of the viewport at a share of the line's length. */
export function pointAlong(stroke: SVGGeometryElement, share: number): Point {
  const { x, y } = stroke.getPointAtLength(stroke.getTotalLength() * share)
  return new DOMPoint(x, y).matrixTransform(stroke.getScreenCTM() ?? undefined)
}
