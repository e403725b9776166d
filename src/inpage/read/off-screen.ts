import { zoneOf, type Clip } from '../dom/layout/clipping.ts'
import { overlaps, viewport } from '../dom/layout/geometry.ts'
import { parentOf } from '../dom/tree.ts'
import type { Rect } from '../types.ts'

/** The blocks that a walk leaves to the outline. */
export class OffScreen {
  readonly above: Element[] = []
  readonly below: Element[] = []
  private leadsToScreen?: Set<Element>

  constructor(private readonly positioned: Element[]) {}

  get size(): number {
    return this.above.length + this.below.length
  }

  get isEmpty(): boolean {
    return this.size === 0
  }

  /** Takes a block if nothing in it can be on screen. */
  takes(element: Element, box: Rect, clip: Clip): boolean {
    if (overlaps(box, clip.view)) return false
    const zone = zoneOf(box, clip)
    // Content can spill out of a box, most often out of a full-height wrapper that has scrolled away.
    const extent = zone === 'above' || box.bottom === box.top ? withSpill(element, box) : box
    if (overlaps(extent, clip.view)) return false
    this.leadsToScreen ??= withAncestors(this.positioned.filter(isOnScreen))
    if (this.leadsToScreen.has(element)) return false
    if (zone !== 'screen' && overlaps(extent, clip.reach)) this[zone].push(element)
    return true
  }
}

function withSpill(element: Element, { left, top }: Rect): Rect {
  return { left, top, right: left + Math.max(1, element.scrollWidth), bottom: top + Math.max(1, element.scrollHeight) }
}

function isOnScreen(element: Element): boolean {
  return overlaps(element.getBoundingClientRect(), viewport())
}

function withAncestors(elements: Element[]): Set<Element> {
  const all = new Set(elements)
  for (const element of all) all.add(parentOf(element) ?? element)
  return all
}
