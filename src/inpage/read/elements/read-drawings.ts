import { clip, squash } from '../../../shared/text/strings.ts'
import { canvasHolder } from '../../dom/controls/canvas.ts'
import { accessibleName } from '../../dom/controls/names.ts'
import { listensForClicks } from '../../dom/controls/roles.ts'
import { elementOf, identify } from '../../dom/identity.ts'
import { overlaps } from '../../dom/layout/geometry.ts'
import { isSameStroke, isStroke } from '../../dom/layout/strokes.ts'
import { isShown, isShownLargerThan, type Place } from '../place.ts'
import type { Walker } from '../walker.ts'
import { SMALLEST_DRAWING } from './appearance.ts'
import { isClickable } from './clickable.ts'
import { describe, LONGEST_NAME } from './describe.ts'
import { Drawing } from './drawing.ts'

const SHAPES = new Set(['rect', 'circle', 'ellipse', 'polygon', 'path', 'line', 'polyline'])
/** Words, or a run of bars or dots. An illustration has neither, and is left out as an unnamed image is. */
const SIGNS_OF_DATA = 'text,foreignObject,:not(svg) > title,[aria-label],rect + rect + rect,circle + circle + circle'
const MOST_SHAPES_ASKED = 200

function isDiagram({ element, hasPointer }: Place): boolean {
  if (element.ariaLabel || element.querySelector(SIGNS_OF_DATA) || listensForClicks(element)) return true
  const shapes = [...element.querySelectorAll([...SHAPES, 'g'].join())].slice(0, MOST_SHAPES_ASKED)
  return shapes.some(
    (shape) => listensForClicks(shape) || (!hasPointer && getComputedStyle(shape).cursor === 'pointer'),
  )
}

/** A window onto layers that a drag moves. A carousel has the same cursor, but its slides are in the flow. */
function isMap({ element, clipsOverflow, hasGrip }: Place, parent: Place): boolean {
  if (!hasGrip || parent.hasGrip || !clipsOverflow) return false
  const layer = element.firstElementChild
  return layer !== null && getComputedStyle(layer).position === 'absolute'
}

export function startsDrawing(place: Place, parent: Place): boolean {
  if (!(place.tag === 'svg' || place.hasGrip) || place.drawing || place.inControl) return false
  if (!isShownLargerThan(place, SMALLEST_DRAWING, SMALLEST_DRAWING / 2)) return false
  return place.tag === 'svg' ? isDiagram(place) : isMap(place, parent)
}

function addDrawn(walk: Walker, place: Place, role: string): void {
  const { element } = place
  const named = role === 'canvas' ? canvasHolder(element) : element
  // The tree names a box that takes the focus by all that it holds.
  const isNamed = (role !== 'map' && named === element) || named.matches('[aria-label],[aria-labelledby]')
  const name = isNamed ? clip(accessibleName(named), LONGEST_NAME) : ''
  walk.add({ id: identify(element, walk.knownRows), role, name, states: ['drawn'] }, place)
}

export function readCanvas(walk: Walker, place: Place): void {
  if (!place.inControl && !place.drawing && isShownLargerThan(place, 50, 30)) addDrawn(walk, place, 'canvas')
}

/** Says that a part of the page is drawn, and then reads its words and shapes. */
export function readDrawing(walk: Walker, place: Place): void {
  const { element, tag } = place
  const { scope, everything } = walk.options
  addDrawn(walk, place, tag === 'svg' ? 'drawing' : 'map')
  walk.lines.end()
  const isInFull = everything === true || (scope?.some((id) => elementOf(id) === element) ?? false)
  walk.readContent({ ...place, drawing: new Drawing(element, isInFull) })
}

function readWire(walk: Walker, place: Place, drawing: Drawing, stroke: SVGGeometryElement): boolean {
  if (drawing.lastWire && isSameStroke(stroke, drawing.lastWire)) return true
  const { box, clip: around, style } = place
  // A straight wire has a flat box.
  const widened = { left: box.left - 1, top: box.top - 1, right: box.right + 1, bottom: box.bottom + 1 }
  const ends = style.visibility === 'visible' && overlaps(widened, around.reach) && drawing.endsOf(stroke)
  if (!ends) return false
  const name = ends.join(' → ')
  drawing.lastWire = stroke
  walk.add(
    { ...describe(stroke, 'line', name, walk.knownRows, walk.options.details), name, shows: undefined },
    { ...place, box: widened },
  )
  return true
}

/** Gives a ref to a wire, or to a shape that has a name but takes no clicks. It says whether the element was one. */
export function readShape(walk: Walker, place: Place, drawing: Drawing): boolean {
  const { element, tag, inControl, parent } = place
  if (inControl || !SHAPES.has(tag)) return false
  const stroke = isStroke(element) ? element : undefined
  if (stroke && readWire(walk, place, drawing, stroke)) return true
  const title = element.ariaLabel ?? squash(element.querySelector('title')?.textContent)
  const isWanted = title || (drawing.isInFull && !stroke && place.style.fill !== 'none')
  if (!isWanted || place.inClickable || !isShown(place) || isClickable(place, parent!)) return false
  walk.add(describe(element, 'shape', title, walk.knownRows, walk.options.details), place)
  return true
}
