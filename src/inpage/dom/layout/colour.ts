import { overlaps, rectOf } from './geometry.ts'
import { contains } from '../tree.ts'
import type { Rect } from '../../types.ts'

type Colour = [red: number, green: number, blue: number, alpha: number]

const parsed = new Map<string, Colour>()
let palette: OffscreenCanvasRenderingContext2D | undefined

function parse(css: string): Colour {
  let colour = parsed.get(css)
  if (colour) return colour
  if (css.startsWith('rgb')) {
    const [red = 0, green = 0, blue = 0, alpha = 1] = css.match(/[\d.]+/g)!.map(Number)
    colour = [red, green, blue, alpha]
  } else {
    // Only painting converts names and the other colour spaces.
    palette ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!
    palette.clearRect(0, 0, 1, 1)
    palette.fillStyle = css
    palette.fillRect(0, 0, 1, 1)
    const [red = 0, green = 0, blue = 0, alpha = 0] = palette.getImageData(0, 0, 1, 1).data
    colour = [red, green, blue, alpha / 255]
  }
  parsed.set(css, colour)
  return colour
}

function inkOf(surface: Surface): Colour {
  const { element, style } = surface
  return (surface.ink ??= parse(element instanceof SVGElement ? style.fill : style.webkitTextFillColor))
}

export function isRed(surface: Surface): boolean {
  const ink = inkOf(surface)
  // In a chart, red is one colour among others.
  return ink[0] > 150 && ink[1] < 90 && ink[2] < 100 && !(surface.element instanceof SVGElement)
}

const COLOUR_NAMES = `black grey silver white red maroon brown orange gold yellow beige olive lime green teal cyan
  skyblue blue navy purple violet magenta pink`.split(/\s+/)
// Pages use softer shades than CSS's own, which would be nearest to some other name.
const SHADES = Object.entries({
  red: '#e04040',
  green: '#40b060',
  blue: '#3070e0',
  purple: '#8050c0',
  pink: '#f070b0',
  white: '#f0f0f0',
})
const NAMED_COLOURS = [...COLOUR_NAMES.map((name) => [name, name] as const), ...SHADES]

/** The nearest everyday name of a colour that is not see-through. */
export function colourName(css: string): string | undefined {
  const [red, green, blue, alpha] = parse(css)
  if (alpha < 0.5) return undefined
  const distance = ([, shade]: readonly [string, string]): number => {
    const other = parse(shade)
    return Math.hypot(red - other[0], green - other[1], blue - other[2])
  }
  return NAMED_COLOURS.reduce((best, each) => (distance(each) < distance(best) ? each : best))[0]
}

function isPainted(style: CSSStyleDeclaration): boolean {
  return style.backgroundImage !== 'none' || parse(style.backgroundColor)[3] > 0.2
}

/** An element with what is behind it. The colour is worked out only for elements that hold text. */
export interface Surface {
  element: Element
  style: CSSStyleDeclaration
  parent?: Surface
  /** `null` when a picture makes the colour unknowable. */
  background?: Colour | null
  ink?: Colour
}

function backgroundOf(surface: Surface | undefined): Colour | null {
  if (!surface) {
    const isDark = getComputedStyle(document.documentElement).colorScheme.includes('dark')
    return isDark || window !== top ? null : [255, 255, 255, 1]
  }
  if (surface.background !== undefined) return surface.background
  const own = parse(surface.style.backgroundColor)
  const behind = own[3] === 1 ? own : backgroundOf(surface.parent)
  const mix = (channel: 0 | 1 | 2): number => own[channel] * own[3] + behind![channel] * (1 - own[3])
  surface.background = behind && own[3] > 0 ? [mix(0), mix(1), mix(2), 1] : behind
  return surface.background
}

const LEAST_DIFFERENCE = 12

/** Whether the element's own text cannot be told from what is behind it. */
export function blendsIn(surface: Surface, artwork: Artwork): boolean {
  const { element, style } = surface
  const ink = inkOf(surface)
  const behind = backgroundOf(surface)
  const difference = behind
    ? Math.max(Math.abs(ink[0] - behind[0]), Math.abs(ink[1] - behind[1]), Math.abs(ink[2] - behind[2]))
    : 255
  if (difference * ink[3] >= LEAST_DIFFERENCE) return false

  // It looks hidden, which is rare: now rule out the ways that it could still be legible.
  if (style.textShadow !== 'none' || style.webkitTextStrokeWidth !== '0px' || element instanceof SVGElement)
    return false
  for (let each: Surface | undefined = surface; each; each = each.parent) {
    if (each.style.backgroundClip === 'text') return false
    if (ink[3] < 0.05) continue
    if (each.style.backgroundImage !== 'none') return false
    const pseudos = ['::before', '::after'].map((pseudo) => getComputedStyle(each.element, pseudo))
    if (pseudos.some((pseudo) => pseudo.position === 'absolute' && isPainted(pseudo))) return false
    if (parse(each.style.backgroundColor)[3] === 1) break
  }
  if (ink[3] < 0.05) return true
  return !artwork.isBehind(element)
}

const BAND_HEIGHT = 400
const MOST_BANDS = 100

/** The pictures and painted layers of a page, filed by height so that each question about them is quick. */
export class Artwork {
  private bands?: Map<number, { element: Element; box: Rect }[]>

  constructor(private readonly positioned: Element[]) {}

  isBehind(text: Element): boolean {
    const bands = (this.bands ??= this.survey())
    const box = rectOf(text)
    return bandsOf(box).some((band) =>
      bands
        .get(band)
        ?.some((art) => overlaps(box, art.box) && !contains(art.element, text) && !text.contains(art.element)),
    )
  }

  private survey(): NonNullable<Artwork['bands']> {
    const bands: Artwork['bands'] = new Map()
    const painted = this.positioned.filter((each) => isPainted(getComputedStyle(each)))
    for (const element of [...painted, ...document.querySelectorAll('img,video,canvas,svg')]) {
      const art = { element, box: rectOf(element) }
      for (const band of bandsOf(art.box)) if (!bands.get(band)?.push(art)) bands.set(band, [art])
    }
    return bands
  }
}

function bandsOf({ top, bottom }: Rect): number[] {
  const first = Math.floor(top / BAND_HEIGHT)
  const length = Math.min(Math.floor(bottom / BAND_HEIGHT) - first + 1, MOST_BANDS)
  return Array.from({ length }, (_, index) => first + index)
}
