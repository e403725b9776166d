import { isCell } from '../../dom/tables.ts'
import { closest } from '../../dom/tree.ts'
import { squash } from '../../../shared/text/strings.ts'
import { isClippedAway, zoneOf } from '../../dom/layout/clipping.ts'
import { blendsIn } from '../../dom/layout/colour.ts'
import { overlaps } from '../../dom/layout/geometry.ts'
import { isTransparent, type Place } from '../place.ts'
import type { Walker } from '../walker.ts'
import { isStruckOut } from './read-text.ts'

type Side = 'before' | 'after'

const STRINGS = /"((?:[^"\\]|\\.)*)"/gs
const ESCAPE = /\\(?:([\da-f]{1,6}) ?|(.))/gs
/** Bullets, arrows, separators and the private characters of icon fonts have none of these. */
const MEANINGFUL = /[\p{L}\p{N}\p{Sc}%✓✔✗✘★☆]/u
const SIGN = /^[-+−]$/
const ICON_FONT = /icon|awesome|symbol|glyph|dings/i

/** A counter's value is not open to scripts, and half a text would mislead. An empty alternative marks a decoration. */
function textIn(content: string): string {
  if (content[0] !== '"' || content.replace(STRINGS, '').trim()) return ''
  const text = [...content.matchAll(STRINGS)].map((match) => match[1]).join('')
  return text.replace(ESCAPE, (_, code?: string, same?: string) => same ?? String.fromCodePoint(parseInt(code!, 16)))
}

/** Some icon fonts draw their pictures for plain letters or words. */
function isGlyph(text: string, { fontFamily }: CSSStyleDeclaration, { style }: Place): boolean {
  const first = fontFamily.split(',')[0]!
  return ICON_FONT.test(first) || (/^\p{L}$/u.test(text) && fontFamily !== style.fontFamily)
}

function isSeen(walk: Walker, style: CSSStyleDeclaration, place: Place): boolean {
  const isPositioned = style.position === 'absolute' || style.position === 'fixed'
  const isMovedAway = [style.left, style.top, style.marginLeft, style.textIndent].some((by) => parseFloat(by) < -200)
  const isCutOff = style.overflow !== 'visible' && [style.width, style.height].some((size) => parseFloat(size) < 2)
  const isHidden =
    style.display === 'none' || style.visibility !== 'visible' || style.transform.startsWith('matrix(0, 0')
  return (
    !(isHidden || isMovedAway || isCutOff || isTransparent(style) || isClippedAway(style, isPositioned)) &&
    parseFloat(style.fontSize) >= 4 &&
    !blendsIn({ element: place.element, style, parent: place }, walk.artwork)
  )
}

/** A plus or a minus means something before a number or a line of code. Elsewhere it is a bullet or a handle. */
function takesSign({ element, line, style }: Place): boolean {
  const isCode = line.kind === 'code' || style.whiteSpaceCollapse === 'preserve' || /mono/i.test(style.fontFamily)
  return (
    isCode ||
    closest(element, isCell) !== undefined ||
    (line.kind !== 'item' && /^\p{Sc}?\d/u.test(element.textContent))
  )
}

function isWrapper({ firstElementChild, firstChild, lastChild }: Element): boolean {
  return firstElementChild !== null && !hasWords(firstChild!) && !hasWords(lastChild!)
}

function hasWords({ nodeValue }: Node): boolean {
  return nodeValue !== null && /\S/.test(nodeValue)
}

/** Finds the elements for which CSS draws text of its own, such as a diff's signs and line numbers. */
export class GeneratedText {
  private readonly byLooks = new Map<string, boolean>()

  /** Asking costs as much as reading the element, so one answers for all that a selector could hardly tell from it. */
  mayHave({ element, tag, classes, parent, line, inControl, muted }: Place): boolean {
    // A control's name holds it already.
    if (inControl || muted || element instanceof SVGElement) return false
    const attributes = element.hasAttributes() ? element.getAttributeNames().join() : ''
    // What CSS adds to a mere wrapper is layout, unless it comes from the wrapper's data or starts a line of code.
    if (isWrapper(element) && line.kind !== 'code' && !attributes.includes('data-')) return false
    const looks = `${tag}.${classes}[${attributes}] ${parent?.classes} ${parent?.parent?.classes}`
    let has = this.byLooks.get(looks)
    if (has === undefined) {
      has = ['::before', '::after'].some((pseudo) => getComputedStyle(element, pseudo).content[0] === '"')
      this.byLooks.set(looks, has)
    }
    return has
  }
}

export function readGenerated(walk: Walker, place: Place, side: Side): void {
  const { element, box, clips, line } = place
  const style = getComputedStyle(element, `::${side}`)
  const raw = textIn(style.content)
  const text = squash(raw)
  if (!text || !(MEANINGFUL.test(text) || (SIGN.test(text) && takesSign(place)))) return
  if (!overlaps(box, clips.flow.reach) || isGlyph(text, style, place) || !isSeen(walk, style, place)) return

  const { lines } = walk
  const standsApart = style.display !== 'inline' || parseFloat(style.marginLeft) + parseFloat(style.marginRight) > 1
  if (standsApart || /^\s/.test(raw)) lines.space()
  const part = isStruckOut(place) ? { mark: 'struck' as const, text } : text
  lines[side === 'before' ? 'addPrefix' : 'add'](part, line, zoneOf(box, clips.flow), box)
  if (standsApart || /\s$/.test(raw)) lines.space()
}
