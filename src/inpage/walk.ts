import { clip, essence, squash } from '../shared/text.ts'
import { clipFor, clipsInside, isClippedAway, pageClips, scrolls, zoneOf, type Clip, type Clips } from './clipping.ts'
import { blendsIn, type Surface } from './colour.ts'
import { describe, LONGEST_NAME } from './describe.ts'
import { framePlacement, intersection, overlaps, viewport } from './geometry.ts'
import { suspectHost } from './hosts.ts'
import { identify, type RowTexts } from './identity.ts'
import { Lines, plainText, type LineStyle } from './lines.ts'
import { accessibleName } from './names.ts'
import { controlRole, isTextField, listensForClicks, standInLabel } from './roles.ts'
import { isCell, isTableRow, looksLikeError, styleInside } from './structure.ts'
import { parentOf, shadowOf } from './tree.ts'
import type { Control, Line, Rect, WalkOptions } from './types.ts'
import { isRestless } from './watch.ts'

export const MOST_ELEMENTS = 400_000
const UNREAD_TAGS = new Set(['head', 'script', 'style', 'template', 'noscript', 'option', 'defs', 'title', 'desc'])
const CHILDLESS_TAGS = new Set(['input', 'select', 'textarea', 'video', 'audio', 'canvas', 'img', 'object'])
const TEXT_CHUNK = /\S.{0,399}(?=\s|$)|\S.{0,399}/gsu

/** An element being read, with what its children inherit. */
interface Place extends Surface {
  tag: string
  box: Rect
  clips: Clips
  line: LineStyle
  isInline: boolean
  hasPointer: boolean
  /** Inside a link or button, where nothing less than a real control gets a ref of its own. */
  inControl: boolean
  /** Inside a label whose text its control already shows. */
  muted: boolean
  inScope: boolean
  legible?: boolean
}

/** Reads what a person can see of a document into lines. It changes nothing in the page. */
export class Walk {
  readonly skipped = { above: [] as Element[], below: [] as Element[] }
  truncated = false
  private lines = new Lines()
  private visited = 0
  private readonly rowTexts: RowTexts = new Map()
  private readonly range = document.createRange()
  private roots = new Set<Element>()
  private path = new Map<Element, Element[]>()
  private excluded = new Set<Element>()
  private keep?: Set<Element>

  constructor(
    private readonly options: WalkOptions,
    private readonly positioned: Element[],
  ) {}

  /** Reads `roots` as they appear inside their ancestors, or the whole document, leaving out `excluded`. */
  read(section: Line['section'], roots?: Element[], excluded: Element[] = []): Line[] {
    const top = document.documentElement
    this.lines = new Lines()
    this.roots = new Set(roots)
    this.excluded = new Set(excluded)
    this.path = pathsTo(roots ?? [])
    if (!top) return []
    const flags = { isInline: false, hasPointer: false, inControl: false, muted: false, inScope: !roots }
    const clips = pageClips(this.options.view)
    const style = getComputedStyle(top)
    this.visit(top, { element: top, style, tag: '', box: viewport(), clips, line: { section }, ...flags })
    return this.lines.all
  }

  private visit(element: Element, parent: Place): void {
    const tag = element.localName
    if (UNREAD_TAGS.has(tag) || this.excluded.has(element)) return
    if (++this.visited > MOST_ELEMENTS) return void (this.truncated = true)
    if (tag === 'br') return parent.line.kind === 'nav' ? this.lines.space() : this.lines.end()
    const place = this.enter(element, tag, parent)
    if (!place) return
    if (!place.inScope) {
      for (const child of this.path.get(element) ?? []) this.visit(child, place)
      return
    }

    this.separate(place)
    const role = controlRole(element, tag)
    if (role) this.readControl(place, element, role)
    else if (tag === 'label') this.readLabel(place)
    else if (tag === 'iframe' || tag === 'frame') this.readFrame(place)
    else if (tag === 'canvas') this.readCanvas(place)
    else if (isClickable(place, parent)) this.readControl(place, element, 'clickable')
    else this.readContent(place)
    this.separate(place)
  }

  /** Works out where an element is, or nothing if it is hidden or left to the outline. */
  private enter(element: Element, tag: string, parent: Place): Place | undefined {
    const style = getComputedStyle(element)
    const { display } = style
    if (display === 'none') return undefined
    const isBoxless = display === 'contents'
    const isInline = isBoxless || display === 'inline'
    const box = isBoxless ? parent.box : element.getBoundingClientRect()
    const position = isBoxless ? 'static' : style.position
    const inScope = parent.inScope || this.roots.has(element)

    const isRoot = element === document.documentElement || element === document.body
    const isTopLayer = tag === 'dialog' || (position === 'fixed' && element.hasAttribute('popover'))
    const own = clipFor(parent.clips, position)
    if (!isInline && !isRoot && inScope && this.skipsOffScreen(element, display, box, own)) return undefined
    // A styled checkbox, file input or select is often a transparent native one laid over a drawing.
    if (!isTopLayer && Number(style.opacity) < 0.05 && !element.matches('input,select')) return undefined
    if (position === 'absolute' && (isClippedAway(style) || box.left > own.view.right + 4000)) return undefined
    if (!isInline && (style.contentVisibility === 'hidden' || isCollapsed(element, box, style))) return undefined

    const clipsOverflow = !isInline && style.overflow !== 'visible' && (!isRoot || scrollsItself(element, style))
    const role = element.getAttribute('role')
    if (inScope && overlaps(box, own.view)) suspectHost(element, tag)
    else if (inScope && (tag.includes('-') || !element.firstChild)) suspectHost(element, tag)
    const place: Place = {
      element,
      style,
      parent,
      tag,
      box,
      clips: clipsInside(parent.clips, element, style, box, position, clipsOverflow),
      line: styleInside(parent.line, element, tag, role),
      isInline: isInline || display.startsWith('inline'),
      hasPointer: parent.inControl || /^(pointer|grab|move)$/.test(style.cursor),
      inControl: parent.inControl,
      muted: parent.muted,
      inScope,
    }
    if (clipsOverflow && inScope) this.readScroller(place, own)
    return place
  }

  private skipsOffScreen(element: Element, display: string, box: Rect, { view, reach }: Clip): boolean {
    const { allowance } = this.options
    if (allowance === undefined || (this.lines.length < allowance && !this.hasSkipped)) return false
    if (this.lines.inRow || display.startsWith('inline') || overlaps(box, view)) return false
    const zone = zoneOf(box, { view, reach })
    // Content can spill out of a box, most often out of a full-height wrapper that has scrolled away.
    const mayReachScreen = zone === 'above' || box.bottom === box.top
    const spill = mayReachScreen && {
      left: box.left,
      right: box.left + Math.max(1, element.scrollWidth),
      top: box.top,
      bottom: box.top + Math.max(1, element.scrollHeight),
    }
    if (spill && overlaps(spill, view)) return false
    this.keep ??= new Set(pathsTo(this.positioned.filter(isOnScreen), true).keys())
    if (this.keep.has(element)) return false
    if (zone !== 'screen' && overlaps(spill || box, reach)) this.skipped[zone].push(element)
    return true
  }

  get hasSkipped(): boolean {
    return this.skipped.above.length + this.skipped.below.length > 0
  }

  private separate({ isInline, style, element }: Place): void {
    if (!isInline) this.lines.edge()
    else if (this.lines.endsInWord && standsApart(element, style)) this.lines.space()
  }

  private readContent(place: Place): void {
    const { element, tag, box, clips, line } = place
    if (tag === 'img') return this.readImage(place)
    if (CHILDLESS_TAGS.has(tag)) return
    if (!this.lines.inRow && isTableRow(element, tag, element.role)) {
      return this.lines.row(line, zoneOf(box, clips.flow), () => this.readChildren(place))
    }
    this.readChildren(place)
    if (this.lines.inRow && isCell(element)) this.lines.endCell()
  }

  private readChildren(place: Place): void {
    const { element, tag } = place
    const assigned = tag === 'slot' ? (element as HTMLSlotElement).assignedNodes() : []
    const isFolded = tag === 'details' && !element.hasAttribute('open')
    const readNode = (node: Node): void => {
      if (isFolded && node.nodeName !== 'SUMMARY') return
      if (node.nodeType === Node.TEXT_NODE) this.readText(node as Text, place)
      else if (node.nodeType === Node.ELEMENT_NODE) this.visit(node as Element, place)
    }
    if (assigned.length > 0) return assigned.forEach(readNode)
    for (let node = (shadowOf(element) ?? element).firstChild; node; node = node.nextSibling) readNode(node)
  }

  private readText(node: Text, place: Place): void {
    const raw = node.data
    const isCode = place.line.kind === 'code'
    if (!/\S/.test(raw) && !(isCode && raw.includes('\n'))) return this.lines.space()
    if (place.muted || !(place.legible ??= this.isLegible(place))) return

    const { flow } = place.clips
    let { box } = place
    // A block's own box says little about one of its many runs of text.
    if (!place.isInline && (node.previousSibling || node.nextSibling || !overlaps(box, flow.reach) || isFlat(box))) {
      this.range.selectNodeContents(node)
      box = this.range.getBoundingClientRect()
    }
    if (/\S/.test(raw) && !overlaps(box, flow.reach)) return

    const pieces = isCode ? raw.split('\n') : [raw]
    let offset = 0
    for (const [index, piece] of pieces.entries()) {
      if (index > 0) this.lines.end()
      for (const chunk of piece.length > 500 ? (piece.match(TEXT_CHUNK) ?? []) : [piece]) {
        // Measuring each piece of a long text is quadratic, and its share of the height is close enough.
        const share = isCode ? [index, index + 1, pieces.length] : [offset, (offset += chunk.length), raw.length]
        this.addText(chunk, place, chunk === raw ? box : slice(box, share as [number, number, number]))
        if (chunk !== piece) this.lines.space()
      }
    }
  }

  private addText(raw: string, place: Place, box: Rect): void {
    const text = squash(raw)
    if (/^\s/.test(raw)) this.lines.space()
    if (!text) return
    const { element, style, line, clips, inControl } = place
    const isError = !inControl && text.length > 3 && looksLikeError(element, style)
    const part: string | Control =
      this.options.everything && !inControl
        ? { id: identify(element, this.rowTexts), role: line.heading ? 'heading' : 'text', name: text }
        : text
    const restless = isRestless(element) || (element.firstChild !== null && isRestless(element.firstChild))
    const marked =
      isError || restless ? { ...line, error: isError || line.error, restless: restless || undefined } : line
    this.lines.add(part, marked, zoneOf(box, clips.flow), box)
    if (/\s$/.test(raw)) this.lines.space()
  }

  private isLegible(place: Place): boolean {
    const { style, isInline } = place
    if (style.visibility !== 'visible' || parseFloat(style.fontSize) < 4) return false
    if (!isInline && parseFloat(style.textIndent) < -900) return false
    return !blendsIn(place, this.positioned)
  }

  private isShown({ style, box, parent }: Place): boolean {
    const { reach } = clipFor((parent as Place).clips, style.position)
    return style.visibility === 'visible' && overlaps(box, reach) && box.right > box.left && box.bottom > box.top
  }

  private add(part: string | Control, place: Place): void {
    const { box, line, style, parent } = place
    const zone = zoneOf(box, clipFor((parent as Place).clips, style.position))
    const isInvalid = typeof part !== 'string' && part.states?.some((state) => state.startsWith('invalid'))
    this.lines.space()
    this.lines.add(part, isInvalid ? { ...line, error: true } : line, zone, box)
    this.lines.space()
  }

  /** Reads an element's content apart from the lines so far. */
  private readApart(place: Place): Line[] {
    const outer = this.lines
    this.lines = new Lines()
    this.lines.length = outer.length
    this.readContent(place)
    const inner = this.lines.all
    this.lines = outer
    return inner
  }

  /** `element` is the place's own, or the hidden input that a label stands in for. */
  private readControl(place: Place, element: Element, role: string): void {
    if (element === place.element && standInLabel(element)) return
    const isReal = role !== 'clickable'
    const isLeaf = CHILDLESS_TAGS.has(place.tag) || isTextField(element)
    const inner = isLeaf ? [] : this.readApart({ ...place, inControl: isReal, hasPointer: true, muted: false })
    const text = plainText(inner)
    if (!this.isShown(place) && inner.length === 0) return

    const holdsMore = inner.some((line) => line.frame || line.parts.some((part) => typeof part !== 'string'))
    const isContainer = holdsMore || text.length > LONGEST_NAME
    const isRow = inner[0]?.kind === 'row'
    // A listener on a container is a delegated one, meant for what is inside.
    if (!isReal && isContainer && !place.hasPointer && !isRow && (holdsMore || inner.length > 3)) {
      return this.readContent(place)
    }
    const control = describe(element, role, isContainer ? '' : text, this.rowTexts, this.options.details)
    if (isContainer) Object.assign(control, { name: isReal ? clip(control.name, 40) : '', hint: undefined })
    if (isRow) inner[0]!.parts.unshift(control)
    else {
      const heading = isContainer || inner.length > 1 ? undefined : inner[0]?.heading
      this.add(control, heading ? { ...place, line: { ...place.line, heading } } : place)
    }
    if (isContainer) for (const line of inner) this.lines.addLine(line)
    if (this.lines.inRow && isCell(element)) this.lines.endCell()
  }

  private readLabel(place: Place): void {
    const { control } = place.element as HTMLLabelElement
    if (!control)
      return isClickable(place, place.parent as Place)
        ? this.readControl(place, place.element, 'clickable')
        : this.readContent(place)
    if (standInLabel(control) === place.element) return this.readControl(place, control, controlRole(control)!)
    const { width } = control.getBoundingClientRect()
    const name = width > 2 && !this.options.everything ? accessibleName(control) : ''
    const own = [...place.element.childNodes].map((node) => (node === control ? '' : node.textContent)).join('')
    const muted = name !== '' && name.length <= LONGEST_NAME && essence(name).includes(essence(own))
    this.readContent({ ...place, muted, hasPointer: true })
  }

  private readImage(place: Place): void {
    const alt = squash(place.element.getAttribute('alt'))
    if (place.inControl || !this.isShown(place) || place.box.right - place.box.left < 12) return
    if (this.options.everything) this.add(describe(place.element, 'img', alt, this.rowTexts), place)
    else if (alt) this.add(`(image: ${clip(alt, 80)})`, place)
  }

  private readCanvas(place: Place): void {
    const { box, element } = place
    if (place.inControl || !this.isShown(place) || (box.right - box.left) * (box.bottom - box.top) < 2500) return
    const name = clip(accessibleName(element), LONGEST_NAME)
    const states = ['drawn: use screenshot, click x,y or press keys']
    this.add({ id: identify(element, this.rowTexts), role: 'canvas', name, states }, place)
  }

  private readScroller(place: Place, own: Clip): void {
    const { element, style, box, line } = place
    if (!scrolls(style.overflowY) || isTextField(element) || place.tag === 'select' || place.inControl) return
    const { scrollTop, scrollHeight, clientHeight } = element
    if (scrollHeight - clientHeight < 20 || clientHeight < 30 || !this.isShown(place)) return
    const more = [Math.abs(scrollTop) > 1 && 'above', scrollHeight - clientHeight - Math.abs(scrollTop) > 1 && 'below']
    const states = [`more ${more.filter(Boolean).join(' and ')}`]
    const control = { id: identify(element, this.rowTexts), role: 'scrollable', name: element.ariaLabel ?? '', states }
    this.lines.addLine({ parts: [control], zone: zoneOf(box, own), section: line.section })
  }

  private readFrame(place: Place): void {
    const { element, box, clips, line } = place
    if (!this.isShown(place) || box.right - box.left < 5 || box.bottom - box.top < 5) return
    const { x, y, scale } = framePlacement(element)
    const { left, top, right, bottom } = intersection(box, clips.flow.view)
    const zone = zoneOf(box, clips.flow)
    const view =
      zone === 'screen'
        ? { left: (left - x) / scale, top: (top - y) / scale, right: (right - x) / scale, bottom: (bottom - y) / scale }
        : { left: 0, top: -2, right: 0, bottom: -1 }
    this.lines.addLine({ parts: [], zone, section: line.section, frame: { id: identify(element), view } })
  }
}

/** For each ancestor of `roots`, its children that lead to one. */
function pathsTo(roots: Element[], includeRoots = false): Map<Element, Element[]> {
  const paths = new Map<Element, Element[]>(includeRoots ? roots.map((root) => [root, []]) : [])
  const linked = new Set<Element>()
  for (const root of roots) {
    for (let child = root, parent; !linked.has(child) && (parent = parentOf(child)); child = parent) {
      linked.add(child)
      const children = paths.get(parent) ?? []
      children.push(child)
      paths.set(parent, children)
    }
  }
  return paths
}

function isOnScreen(element: Element): boolean {
  return overlaps(element.getBoundingClientRect(), viewport())
}

function isFlat(box: Rect): boolean {
  return box.bottom - box.top < 2 || box.right - box.left < 2
}

function isCollapsed(element: Element, box: Rect, style: CSSStyleDeclaration): boolean {
  return isFlat(box) && /^matrix\(0, 0|^matrix\(.*, 0, [^,]+, [^,]+\)$/.test(style.transform) && element.isConnected
}

/** Overflow on the body usually belongs to the viewport; it is the body's own only if the root has some too. */
function scrollsItself(element: Element, style: CSSStyleDeclaration): boolean {
  if (element !== document.body || !scrolls(style.overflowY)) return false
  return getComputedStyle(document.documentElement).overflow !== 'visible'
}

function standsApart(element: Element, style: CSSStyleDeclaration): boolean {
  if (element.localName === 'sup' || element.localName === 'sub' || style.display.startsWith('inline-')) return true
  return [style.marginLeft, style.marginRight, style.paddingLeft].some((gap) => parseFloat(gap) > 1)
}

function slice(box: Rect, [from, to, whole]: [number, number, number]): Rect {
  const height = box.bottom - box.top
  const [top, bottom] = [box.top + (height * from) / whole, box.top + (height * to) / whole]
  return { left: box.left, right: box.right, top, bottom }
}

function isClickable({ element, hasPointer, inControl, tag }: Place, parent: Place): boolean {
  if (inControl || tag === 'body' || tag === 'html') return false
  if (hasPointer && !parent.hasPointer) return true
  if (listensForClicks(element) || element.getAttribute('draggable') === 'true') return true
  // A list that listens for its items, or gives them all its pointer.
  const isItem = tag === 'li' && (listensForClicks(parent.element) || parent.style.cursor === 'pointer')
  return isItem && !element.querySelector('a,button,input')
}
