import { clip, squash } from '../../../shared/text/strings.ts'
import { rectOf } from '../../dom/layout/geometry.ts'
import { pointAlong } from '../../dom/layout/strokes.ts'
import type { Point, Rect } from '../../types.ts'

interface LabelledNode {
  group: Element
  label: string
  box: Rect
}

const BODIES = ':scope > :is(rect,circle,ellipse,polygon)'
const DEEPEST_LABEL = 3
const MOST_NODES = 500
/** A wire stops short of its node to leave room for an arrowhead or a port. */
const WIDEST_GAP = 14

function distance({ x, y }: Point, { left, top, right, bottom }: Rect): number {
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom))
}

function area({ left, top, right, bottom }: Rect): number {
  return (right - left) * (bottom - top)
}

/** The shape that a text labels: the one that shares a group with it, or that is drawn just before it. */
function nodeOf(text: Element): LabelledNode | undefined {
  const label = clip(squash(text.textContent), 40)
  if (!label || !text.checkVisibility()) return undefined
  const before = text.previousElementSibling
  if (before?.matches('rect,circle,ellipse,polygon')) return { group: before, label, box: rectOf(before) }
  let group = text.parentElement
  for (let depth = 0; group?.localName === 'g' && depth < DEEPEST_LABEL; depth++, group = group.parentElement) {
    const boxes = [...group.querySelectorAll(BODIES)].map(rectOf).filter((box) => area(box) > 0)
    if (boxes.length > 0) return { group, label, box: boxes.reduce((a, b) => (area(b) > area(a) ? b : a)) }
  }
  return undefined
}

/** A diagram, a chart or a map that is being read. */
export class Drawing {
  private nodes?: LabelledNode[]
  lastWire?: Element

  constructor(
    private readonly root: Element,
    /** The drawing itself was asked for, so its plain shapes are wanted too. */
    readonly isInFull: boolean,
  ) {}

  /** The labels of the two nodes that a line joins, if it joins two. */
  endsOf(stroke: SVGGeometryElement): [from: string, to: string] | undefined {
    this.nodes ??= [...this.root.querySelectorAll('text,foreignObject')]
      .slice(0, MOST_NODES)
      .flatMap((text) => nodeOf(text) ?? [])
    if (this.nodes.length < 2) return undefined
    const [from, to] = [0, 1].map((share) => this.nodeAt(pointAlong(stroke, share)))
    return from && to && from.group !== to.group ? [from.label, to.label] : undefined
  }

  /** The smallest, since a node may lie in a labelled frame. */
  private nodeAt(point: Point): LabelledNode | undefined {
    const near = this.nodes!.filter(({ box }) => distance(point, box) <= WIDEST_GAP)
    const isBeside = ({ box }: LabelledNode): boolean => near.every((other) => area(box) < area(other.box) * 4)
    return near.filter(isBeside).toSorted((a, b) => distance(point, a.box) - distance(point, b.box))[0]
  }
}
