import { colourName } from './colour.ts'
import { centre } from './geometry.ts'

const SHAPES = new Set(['circle', 'ellipse', 'rect', 'polygon', 'path'])
const SMALLEST_DRAWING = 100
const SMALLEST_SWATCH = 10

/** In a diagram, a map or a chart, where a thing is says what it is. A frame's points are not the tab's. */
function placeInDrawing(element: Element): string | undefined {
  const drawing = element instanceof SVGElement && window === top ? element.ownerSVGElement : null
  if (!drawing) return undefined
  const { width, height } = drawing.getBoundingClientRect()
  if (Math.min(width, height) < SMALLEST_DRAWING) return undefined
  const { x, y } = centre(element.getBoundingClientRect())
  return `at ${Math.round(x)},${Math.round(y)}`
}

/** What a control looks like that is nothing but a patch of colour or a shape. */
function patchOf(element: Element): string | undefined {
  if (element.firstElementChild || element instanceof HTMLInputElement) return undefined
  const style = getComputedStyle(element)
  if (SHAPES.has(element.localName)) {
    const colour = style.fill.startsWith('url') || style.fill === 'none' ? undefined : colourName(style.fill)
    return [colour, element.localName].filter(Boolean).join(' ')
  }
  const colour = colourName(style.backgroundColor)
  if (!colour || style.backgroundImage !== 'none' || style.maskImage !== 'none') return undefined
  const { width, height } = element.getBoundingClientRect()
  const isPatch = Math.min(width, height) >= Math.max(SMALLEST_SWATCH, Math.max(width, height) / 4)
  const hasIcon = ['::before', '::after'].some(
    (pseudo) => !/^(none|"")$/.test(getComputedStyle(element, pseudo).content),
  )
  return isPatch && !hasIcon ? colour : undefined
}

/** What a person sees of a control besides its words. */
export function appearanceOf(element: Element, hasWords: boolean): string[] {
  return [hasWords ? undefined : patchOf(element), placeInDrawing(element)].filter((each) => each !== undefined)
}
