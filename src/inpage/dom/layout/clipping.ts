import { intersection, overlaps, scrollArea, union, viewport } from './geometry.ts'
import type { Rect, Zone } from '../../types.ts'

export interface Clip {
  /** What is on screen now. */
  view: Rect
  /** What scrolling can bring on screen. Anything outside it is hidden. */
  reach: Rect
}

/** A clip for each way that a child can be positioned, since absolute and fixed ones escape their parents'. */
export interface Clips {
  flow: Clip
  absolute: Clip
  fixed: Clip
}

const NOWHERE: Rect = { left: 0, top: Infinity, right: 0, bottom: -Infinity }

export function pageClips(view: Rect = viewport()): Clips {
  const area = scrollArea(document.scrollingElement ?? document.documentElement, viewport())
  // The scroll height lags behind content that overflows a locked body.
  const flow = { view, reach: { ...area, right: Math.max(area.right, innerWidth), bottom: Infinity } }
  return { flow, absolute: flow, fixed: { view, reach: viewport() } }
}

export function clipFor(clips: Clips, position: string): Clip {
  if (position === 'fixed') return clips.fixed
  return position === 'absolute' ? clips.absolute : clips.flow
}

export function zoneOf(box: Rect, { view }: Clip): Zone {
  if (view !== NOWHERE && overlaps(box, view)) return 'screen'
  const edge = view === NOWHERE ? viewport() : view
  return box.bottom <= edge.top || box.right <= edge.left ? 'above' : 'below'
}

export function scrolls(overflow: string): boolean {
  return overflow === 'auto' || overflow === 'scroll'
}

function narrow(outer: Clip, element: Element, style: CSSStyleDeclaration, box: Rect): Clip {
  const { overflowX, overflowY } = style
  const area = scrolls(overflowX) || scrolls(overflowY) ? scrollArea(element, box) : box
  const along = (overflow: string, start: 'left' | 'top', end: 'right' | 'bottom'): [number, number] => {
    if (overflow === 'visible') return [outer.reach[start], outer.reach[end]]
    if (scrolls(overflow)) return [area[start], area[end] + 1]
    return [Math.max(outer.reach[start], box[start]), Math.min(outer.reach[end], box[end])]
  }
  const [left, right] = along(overflowX, 'left', 'right')
  const [top, bottom] = along(overflowY, 'top', 'bottom')
  const isReachable = overlaps(box, outer.reach) && box.right - box.left > 1 && box.bottom - box.top > 1
  return {
    view: overlaps(box, outer.view) ? intersection(outer.view, box) : NOWHERE,
    reach: isReachable ? { left, top, right, bottom } : NOWHERE,
  }
}

/** The clips for an element's children. */
export function clipsInside(
  clips: Clips,
  element: Element,
  style: CSSStyleDeclaration,
  box: Rect,
  position: string,
  clipsOverflow: boolean,
): Clips {
  if (position === 'static' && !clipsOverflow) return clips
  const own = clipFor(clips, position)
  const flow = clipsOverflow ? narrow(own, element, style, box) : own
  const holdsAbsolute = position !== 'static' || style.transform !== 'none'
  return { flow, absolute: holdsAbsolute ? flow : clips.absolute, fixed: clips.fixed }
}

/** The clips inside a box, as if it could be scrolled. */
export function widened(clips: Clips, element: Element, box: Rect): Clips {
  const { view, reach } = clips.flow
  if (reach === NOWHERE) return clips
  const flow = { view, reach: union(reach, scrollArea(element, box)) }
  return { ...clips, flow, absolute: clips.absolute === clips.flow ? flow : clips.absolute }
}

/** The ways of keeping a block for screen readers alone. */
export function isClippedAway(style: CSSStyleDeclaration, isPositioned: boolean): boolean {
  if (isPositioned && /^rect\(([01]px,? ?){4}\)$/.test(style.clip)) return true
  const { clipPath, filter } = style
  return filter === 'opacity(0)' || (clipPath !== 'none' && /^(inset\((50|100)%\)|circle\(0(px|%)[ )])/.test(clipPath))
}
