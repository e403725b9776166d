import type { Drawing } from './elements/drawing.ts'
import type { Section } from '../../shared/results/lines.ts'
import {
  clipFor,
  clipsInside,
  isClippedAway,
  pageClips,
  scrolls,
  type Clip,
  type Clips,
} from '../dom/layout/clipping.ts'
import { blendsIn, type Artwork, type Surface } from '../dom/layout/colour.ts'
import { isEmpty, isFlat, overlaps, rectOf, viewport } from '../dom/layout/geometry.ts'
import type { Rect } from '../types.ts'
import type { LineStyle } from './lines.ts'
import { styleInside } from './structure.ts'

/** An element being read: where it is drawn, and what its children inherit. */
export interface Place extends Surface {
  parent?: Place
  tag: string
  /** The `role` attribute, and not the computed role. */
  role: string | null
  /** The `class` attribute. */
  classes: string
  display: string
  box: Rect
  /** What cuts off the element itself. */
  clip: Clip
  /** What cuts off its children. */
  clips: Clips
  clipsOverflow: boolean
  line: LineStyle
  isInline: boolean
  /** The cursor promises a click or a drag. */
  hasPointer: boolean
  /** The cursor promises a drag. */
  hasGrip: boolean
  /** The drawing that it is a part of. */
  drawing?: Drawing
  /** Inside a link or button, where nothing less than a real control gets a ref of its own. */
  inControl: boolean
  /** Inside something whose ref stands for its text. */
  inClickable: boolean
  /** Inside a label whose text its control already shows. */
  muted: boolean
  /** Inside something whose ref is named by all that it holds, on screen or not. */
  isReadWhole: boolean
  legible?: boolean
  struck?: boolean
  keepsSpaces?: boolean
  /** Its content runs past its box. */
  spills?: boolean
}

/** Says whether to leave a block unread. */
export type SkipRule = (element: Element, box: Rect, clip: Clip) => boolean

// An input that is kept from the keyboard and from screen readers only carries a widget's value to its form.
const SHOWN_WHEN_TRANSPARENT = ':is(input,select):not([aria-hidden=true][tabindex="-1"]:not([type=file])),dialog'
const FAR_OFF_SCREEN = 4000

/** What the root element is inside. */
export function pagePlace(section: Section, view: Rect | undefined): Place {
  const element = document.documentElement
  const clips = pageClips(view)
  return {
    element,
    style: getComputedStyle(element),
    tag: '',
    role: null,
    classes: '',
    display: 'block',
    box: viewport(),
    clip: clips.flow,
    clips,
    clipsOverflow: false,
    line: { section },
    isInline: false,
    hasPointer: false,
    hasGrip: false,
    inControl: false,
    inClickable: false,
    muted: false,
    isReadWhole: false,
  }
}

/** Works out where an element is, or nothing if it is hidden or skipped. */
export function enter(element: Element, tag: string, parent: Place, skips?: SkipRule): Place | undefined {
  const style = getComputedStyle(element)
  const { display } = style
  if (display === 'none') return undefined
  const isBoxless = display === 'contents'
  const isBlock = !isBoxless && display !== 'inline'
  const isInline = !isBlock || display.startsWith('inline')
  const isRoot = tag === 'html' || tag === 'body'
  const box = isBoxless ? parent.box : rectOf(element)
  const position = isBoxless ? 'static' : style.position
  const clip = clipFor(parent.clips, position)

  if (!isInline && !isRoot && !parent.isReadWhole && skips?.(element, box, clip)) return undefined
  if (isTransparent(style) && !showsWhenTransparent(element, position)) return undefined
  const isPositioned = position === 'absolute' || position === 'fixed'
  if (isPositioned && box.left > clip.view.right + FAR_OFF_SCREEN) return undefined
  if (isBlock && (isClippedAway(style, isPositioned) || isScaledAway(box, style))) return undefined
  if (isBlock && style.contentVisibility === 'hidden') return undefined

  const clipsOverflow = isBlock && style.overflow !== 'visible' && (!isRoot || scrollsItself(element, style))
  const role = element.getAttribute('role')
  const classes = element.getAttribute('class') ?? ''
  const cursor = parent.inControl ? 'pointer' : style.cursor
  const hasGrip = cursor === 'grab' || cursor === 'move'
  return {
    element,
    style,
    parent,
    tag,
    role,
    classes,
    display,
    box,
    clip,
    clips: clipsInside(parent.clips, element, style, box, position, clipsOverflow),
    clipsOverflow,
    line: styleInside(parent.line, element, role ?? tag, classes, style),
    isInline,
    hasPointer: hasGrip || cursor === 'pointer',
    hasGrip,
    drawing: parent.drawing,
    inControl: parent.inControl,
    inClickable: parent.inClickable,
    muted: parent.muted,
    isReadWhole: parent.isReadWhole,
    legible: undefined,
    struck: undefined,
    keepsSpaces: undefined,
    spills: undefined,
    background: undefined,
    ink: undefined,
  }
}

export function isShown({ style, box, clip }: Place): boolean {
  return !isEmpty(box) && overlaps(box, clip.reach) && style.visibility === 'visible'
}

export function isShownLargerThan(place: Place, width: number, height: number): boolean {
  const { left, top, right, bottom } = place.box
  return right - left >= width && bottom - top >= height && isShown(place)
}

/** Whether a person could read the element's own text. */
export function isLegible(place: Place, artwork: Artwork): boolean {
  const { style, isInline } = place
  return (place.legible ??=
    style.visibility === 'visible' &&
    parseFloat(style.fontSize) >= 4 &&
    (isInline || parseFloat(style.textIndent) > -900) &&
    !blendsIn(place, artwork))
}

export function isTransparent({ opacity }: CSSStyleDeclaration): boolean {
  return opacity !== '1' && Number(opacity) < 0.05
}

/** A styled field is often a transparent native one laid over a drawing. A dialog fades in. */
function showsWhenTransparent(element: Element, position: string): boolean {
  return element.matches(SHOWN_WHEN_TRANSPARENT) || (position === 'fixed' && element.hasAttribute('popover'))
}

function isScaledAway(box: Rect, style: CSSStyleDeclaration): boolean {
  return isFlat(box) && /^matrix\(0, 0|^matrix\(.*, 0, [^,]+, [^,]+\)$/.test(style.transform)
}

/** Overflow on the body usually belongs to the viewport; it is the body's own only if the root has some too. */
function scrollsItself(element: Element, style: CSSStyleDeclaration): boolean {
  if (element !== document.body || !scrolls(style.overflowY)) return false
  return getComputedStyle(document.documentElement).overflow !== 'visible'
}
