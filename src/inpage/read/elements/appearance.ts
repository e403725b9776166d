import { isStroke, pointAlong } from '../../dom/layout/strokes.ts'
import { colourName } from '../../dom/layout/colour.ts'
import { centre } from '../../dom/layout/geometry.ts'
import type { Control } from '../../types.ts'

const PICKED_BY_LOOKS = new Set(['clickable', 'button', 'link', 'radio', 'option', 'shape'])
const SHAPES = new Set(['circle', 'ellipse', 'rect', 'polygon', 'path'])
export const SMALLEST_DRAWING = 100
const SMALLEST_SWATCH = 10
const LARGEST_SWATCH = 200
const UNSTYLED_BUTTON = /^rgb\((239, 239, 239|240, 240, 240|229, 229, 229|107, 107, 107)\)$/

/** A shape in a diagram or map is known by its position. Frames are left out, since their coordinates are not the tab's. */
function placeInDrawing(element: Element): Control['at'] {
  const drawing = element instanceof SVGElement && window === top ? element.ownerSVGElement : null
  if (!drawing) return undefined
  const { width, height } = drawing.getBoundingClientRect()
  if (Math.min(width, height) < SMALLEST_DRAWING) return undefined
  const isLine = isStroke(element)
  const { x, y } = isLine ? pointAlong(element, 0.5) : centre(element.getBoundingClientRect())
  // The middle of an outline's box, such as a country's, may lie outside it.
  if (!isLine && element instanceof SVGPathElement) {
    // An older engine takes no DOMPoint here.
    const inside = Object.assign(drawing.createSVGPoint(), { x, y }).matrixTransform(element.getScreenCTM()?.inverse())
    if (!element.isPointInFill(inside)) return undefined
  }
  return [Math.round(x), Math.round(y)]
}

/** What a control looks like that is nothing but a patch of colour or a shape. */
function patchOf(element: Element): string | undefined {
  if (element.firstElementChild || element instanceof HTMLInputElement) return undefined
  const style = getComputedStyle(element)
  if (SHAPES.has(element.localName)) {
    const colour = style.fill.startsWith('url') || style.fill === 'none' ? undefined : colourName(style.fill)
    return [colour, element.localName !== 'path' && element.localName].filter(Boolean).join(' ') || undefined
  }
  if (element.localName === 'button' && UNSTYLED_BUTTON.test(style.backgroundColor)) return undefined
  const colour = colourName(style.backgroundColor)
  if (!colour || style.backgroundImage !== 'none' || style.maskImage !== 'none') return undefined
  const { width, height } = element.getBoundingClientRect()
  const [short, long] = [Math.min(width, height), Math.max(width, height)]
  const isPatch = short >= Math.max(SMALLEST_SWATCH, long / 4) && long <= LARGEST_SWATCH
  const hasIcon = ['::before', '::after'].some(
    (pseudo) => !/^(none|"")$/.test(getComputedStyle(element, pseudo).content),
  )
  return isPatch && !hasIcon ? colour : undefined
}

/** What a person sees of a control besides its words. */
export function appearanceOf(element: Element, { role, name, hint = '' }: Control): Pick<Control, 'looks' | 'at'> {
  // The parts of a diagram are many, and a class such as `flow-node-port` says more than their colour does.
  const isExplained = name !== '' || (element instanceof SVGElement && hint.split('-').length > 2)
  const looks = !isExplained && PICKED_BY_LOOKS.has(role) ? patchOf(element) : undefined
  return { looks, at: placeInDrawing(element) }
}
