import { joinRaisedDigits } from './raised-digits.ts'
import { squash } from '../../../shared/text/strings.ts'
import { zoneOf } from '../../dom/layout/clipping.ts'
import { isFlat, isInside, overlaps, spills } from '../../dom/layout/geometry.ts'
import { identify } from '../../dom/identity.ts'
import { isLegible, type Place } from '../place.ts'
import { looksLikeError } from '../structure.ts'
import type { Rect } from '../../types.ts'
import type { Walker } from '../walker.ts'
import { isRestless } from '../../watch/watch.ts'

const LONGEST_PIECE = 500
const PIECE = /\S.{0,399}(?=\s|$)|\S.{0,399}/gsu
const INDENT = /^[ \t]+/
const range = document.createRange()

/** A line is drawn through all that is inside the element that asks for it, which only this property tells. */
export function isStruckOut(place: Place): boolean {
  return (place.struck ??= place.style.getPropertyValue('-webkit-text-decorations-in-effect').includes('line-through'))
}

/** Whether the text has line breaks or an indent that are drawn. The style is read only if it has any that could be. */
function keepsSpaces({ lines }: Walker, raw: string, isBlank: boolean, place: Place): boolean {
  if (place.line.kind === 'code') return true
  const hasBreak = raw.includes('\n')
  const matters = lines.isAtStart ? !(isBlank && hasBreak) && (hasBreak || INDENT.test(raw)) : hasBreak
  return (
    matters &&
    !place.inControl &&
    (place.keepsSpaces ??= /^(preserve|break-spaces)$/.test(place.style.whiteSpaceCollapse))
  )
}

export function readText(walk: Walker, node: Text, place: Place): void {
  const { lines } = walk
  const raw = node.data
  const isBlank = !/\S/.test(raw)
  const isCode = keepsSpaces(walk, raw, isBlank, place)
  if (isBlank && !isCode) return lines.space()
  if (place.muted || !isLegible(place, walk.artwork)) return
  const box = isBlank ? place.box : (boxOfLine(walk, node, place) ?? boxOfText(node, place))
  if (!isBlank && !overlaps(box, place.clips.flow.reach)) return
  if (raw.length < 20 && joinRaisedDigits(lines, node, raw.trim())) return
  if (!isBlank) lines.lastNode = node
  if (!isCode) return addInPieces(walk, raw, place, box)

  const rows = raw.split('\n')
  for (const [index, row] of rows.entries()) {
    if (index > 0) lines.end()
    const indent = lines.isAtStart && INDENT.exec(row)?.[0]
    if (indent) lines.indent(indent)
    addInPieces(walk, indent ? row.slice(indent.length) : row, place, share(box, index, index + 1, rows.length))
  }
}

/** Measuring text is slow. In the middle of a block that is all in reach and in one zone, the last box serves. */
function boxOfLine({ lines, options }: Walker, node: Text, place: Place): Rect | undefined {
  const { element, box, clips, clipsOverflow, isInline } = place
  const last = lines.continuedBox
  if (!last || isInline || clipsOverflow || options.boxes) return undefined
  if (!node.previousSibling || !node.nextSibling || node.length > LONGEST_PIECE) return undefined
  const { view, reach } = clips.flow
  const isInOneZone = isInside(box, view) || box.top >= view.bottom || box.bottom <= view.top
  if (!isInOneZone || !isInside(box, reach) || !isInside(last, box)) return undefined
  place.spills ??= spills(element)
  return place.spills ? undefined : last
}

/** A block's own box says little about one of its many runs of text. */
function boxOfText(node: Text, { box, isInline, clips }: Place): Rect {
  const fillsBlock = !node.previousSibling && !node.nextSibling && overlaps(box, clips.flow.reach) && !isFlat(box)
  if (isInline || fillsBlock) return box
  range.selectNodeContents(node)
  const { left, top, right, bottom } = range.getBoundingClientRect()
  return { left, top, right, bottom }
}

function addInPieces(walk: Walker, raw: string, place: Place, box: Rect): void {
  if (raw.length <= LONGEST_PIECE) return addText(walk, raw, place, box)
  if (/^\s/.test(raw)) walk.lines.space()
  for (const { 0: piece, index } of raw.matchAll(PIECE)) {
    addText(walk, piece, place, share(box, index, index + piece.length, raw.length))
    walk.lines.space()
  }
}

/** Measuring each piece of a long text is quadratic, and its share of the height is close enough. */
function share(box: Rect, from: number, to: number, whole: number): Rect {
  const height = box.bottom - box.top
  return { ...box, top: box.top + (height * from) / whole, bottom: box.top + (height * to) / whole }
}

function addText({ lines, options, knownRows }: Walker, raw: string, place: Place, box: Rect): void {
  const text = squash(raw)
  if (raw && raw[0] !== text[0]) lines.space()
  if (!text) return
  const { element, clips, inControl } = place
  let { line } = place
  if (!inControl) {
    if (text.length > 3 && looksLikeError(place)) line = { ...line, error: true }
    if (isRestless(element) || isRestless(element.firstChild ?? element)) line = { ...line, restless: true }
  }
  const hasRef = options.everything && !place.inClickable
  const struck = isStruckOut(place) ? { mark: 'struck' as const, text } : undefined
  const part = hasRef
    ? {
        id: identify(element, knownRows),
        role: line.heading ? 'heading' : 'text',
        name: text,
        marked: struck && [struck],
      }
    : (struck ?? text)
  lines.add(part, line, zoneOf(box, clips.flow), box)
  if (raw.at(-1) !== text.at(-1)) lines.space()
}
