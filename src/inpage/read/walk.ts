import { dropdownWrappers, isDropdownBox, readDropdown, readTerminal, terminalField } from './elements/read-widgets.ts'
import { readCanvas, readDrawing, readShape, startsDrawing } from './elements/read-drawings.ts'
import { elementOf } from '../dom/identity.ts'
import { RowStates } from './row-states.ts'
import { shownOrder } from './order.ts'
import { GeneratedText, readGenerated } from './elements/generated-text.ts'
import { isControl, type Mark, type RowState, type Section } from '../../shared/results/lines.ts'
import { widened, zoneOf } from '../dom/layout/clipping.ts'
import { Artwork } from '../dom/layout/colour.ts'
import { overlaps } from '../dom/layout/geometry.ts'
import { suspectHost } from '../dom/hosts.ts'
import { controlRole } from '../dom/controls/roles.ts'
import { KnownRows } from '../dom/rows.ts'
import { headsAnotherTable, isCell, isTableRow } from '../dom/tables.ts'
import { closest, outermost, parentOf, shadowOf } from '../dom/tree.ts'
import type { Control, Line, WalkOptions } from '../types.ts'
import { isClickable, isGridCell } from './elements/clickable.ts'
import { readClickable, readControl, readHiddenControl, readLabel } from './elements/read-controls.ts'
import { readFrame, readImage, readScroller } from './elements/read-embeds.ts'
import { readText } from './elements/read-text.ts'
import { noteHolder } from './holders.ts'
import { Lines } from './lines.ts'
import { OffScreen } from './off-screen.ts'
import { enter, pagePlace, type Place, type SkipRule } from './place.ts'
import { MOST_CHARACTERS_PER_TOKEN } from './size.ts'
import { Spans } from './tables/spans.ts'
import type { Walker } from './walker.ts'

const MOST_ELEMENTS = 400_000
const DEEPEST = 800
// Well inside the main process's deadline, so that a slow machine gets a partial result.
const LONGEST_WALK_MS = 30_000
// A row with more text than this is a page layout, and reads better as blocks.
const LONGEST_TABLE_ROW = 1200
const UNREAD_TAGS = new Set(['head', 'script', 'style', 'template', 'noscript', 'option', 'defs', 'title', 'desc'])
const FIELD_TAGS = new Set(['input', 'select', 'textarea'])
const HIDEABLE_TAGS = new Set(['input', 'select', 'button'])
const CHILDLESS_TAGS = new Set([...FIELD_TAGS, 'video', 'audio', 'canvas', 'img', 'object'])

/** Reads what a person can see of a document into lines. It changes nothing in the page. */
export class Walk implements Walker {
  lines: Lines
  readonly offScreen: OffScreen
  readonly artwork: Artwork
  readonly knownRows = new KnownRows()
  private readonly generated = new GeneratedText()
  private readonly dropdowns = dropdownWrappers()
  private readonly rowStates = new RowStates()
  private readonly spans = new Spans()
  private readonly placed: Set<Element>
  readonly stateful: Element[] = []
  truncated = false
  /** It passed cells of a data grid without giving them refs. */
  sawGridCells = false
  private visited = 0
  private mostVisits = MOST_ELEMENTS
  private readonly deadline = performance.now() + LONGEST_WALK_MS
  private depth = 0
  private lastRow?: Element
  private excluded = new Set<Element>()
  private page?: Place
  private readonly ancestors = new Map<Element, Place | undefined>()

  constructor(
    readonly options: WalkOptions,
    readonly positioned: Element[],
  ) {
    this.lines = new Lines(options.boxes)
    this.placed = new Set(positioned)
    this.artwork = new Artwork(positioned)
    this.offScreen = new OffScreen(positioned)
  }

  /** Reads `roots` as they appear inside their ancestors, leaving out `excluded`. */
  read(section: Section, roots: Element[], excluded: Element[] = []): Line[] {
    this.lines = new Lines(this.options.boxes)
    this.excluded = new Set(excluded)
    if (this.page?.line.section !== section) {
      this.page = pagePlace(section, this.options.view)
      this.ancestors.clear()
    }
    for (const root of outermost(roots)) {
      const parent = this.placeAround(root)
      this.lines.edge()
      if (parent && !isFoldedAway(root, parent)) this.visit(root, parent)
    }
    return this.lines.all
  }

  readContent(place: Place): void {
    const { tag, box, clips, line } = place
    if (tag === 'img') return readImage(this, place)
    if (CHILDLESS_TAGS.has(tag)) return
    if (!this.lines.inRow && readsAsRow(place)) {
      const before = this.lines.all.at(-1)?.kind === 'row' ? this.lastRow : undefined
      const startsTable = before && headsAnotherTable(place.element, before) ? true : undefined
      this.lastRow = place.element
      this.lines.row({ ...line, startsTable }, zoneOf(box, clips.flow), box, () => this.readChildren(place))
    } else this.readChildren(place)
  }

  readApart(place: Place): Line[] {
    const outer = this.lines
    this.lines = new Lines(this.options.boxes, outer.cost)
    this.readContent(place)
    const inner = this.lines.all
    this.lines = outer
    return inner
  }

  add(part: string | Mark | Control, { box, line, clip }: Place): void {
    const isInvalid = isControl(part) && part.states?.includes('invalid')
    this.lines.space()
    this.lines.add(part, isInvalid ? { ...line, error: true } : line, zoneOf(box, clip), box)
    this.lines.space()
  }

  private readonly skips: SkipRule = (element, box, clip) => {
    const { allowance } = this.options
    if (allowance === undefined || this.lines.inRow) return false
    const isSpent = this.lines.cost >= allowance * MOST_CHARACTERS_PER_TOKEN
    return (isSpent || !this.offScreen.isEmpty) && this.offScreen.takes(element, box, clip)
  }

  private placeAround(element: Element): Place | undefined {
    const unknown: Element[] = []
    const known = closest(parentOf(element), (each) => this.ancestors.has(each) || !unknown.push(each))
    let place = known ? this.ancestors.get(known) : this.page
    for (const each of unknown.toReversed()) {
      place = place && !isFoldedAway(each, place) ? enter(each, each.localName, place) : undefined
      if (place?.clipsOverflow && this.options.wide) place.clips = widened(place.clips, each, place.box)
      this.ancestors.set(each, place)
    }
    return place
  }

  private isSpent(): boolean {
    if (this.visited % 256 === 255 && performance.now() > this.deadline) this.mostVisits = 0
    return this.visited >= this.mostVisits
  }

  private visit(element: Element, parent: Place): void {
    const tag = element.localName
    if (UNREAD_TAGS.has(tag) || this.excluded.has(element)) return
    if (tag === 'br') return parent.line.kind === 'nav' ? this.lines.space() : this.lines.end()
    if (this.isSpent() || this.depth >= DEEPEST) return void (this.truncated = true)
    // After text, an icon may be all that parts it from the next.
    if (parent.inControl && !this.lines.continuedBox && isIcon(element, tag)) return
    const place = enter(element, tag, parent, this.skips)
    if (!place) return HIDEABLE_TAGS.has(tag) ? readHiddenControl(this, element, parent) : undefined
    // An editor's line numbers would each take a line, far from their code.
    if (place.classes.startsWith('cm-gutters')) return
    this.visited++
    if (overlaps(place.box, place.clip.view) || tag.includes('-') || !element.firstChild) suspectHost(element, tag)
    if (place.clipsOverflow || FIELD_TAGS.has(tag)) this.stateful.push(element)
    if (place.clipsOverflow) readScroller(this, place)

    this.depth++
    this.separate(place)
    const [endsCell, firstLine] = [this.lines.inRow && isCell(element), this.lines.all.length]
    if (endsCell) this.lines.addCells(this.spans.before(element))
    this.readWithStates(place, parent, this.rowStates.of(place))
    if (endsCell) this.lines.endCell(this.spans.after(element, () => this.lines.cellText))
    if (this.options.holders && (!place.isInline || place.role === 'row'))
      noteHolder(element, this.lines.all, firstLine)
    this.separate(place, element.nextSibling)
    this.depth--
  }

  private readWithStates(place: Place, parent: Place, states: RowState[]): void {
    if (states.length === 0) return this.readElement(place, parent)
    const isOwn = ({ id }: Control): boolean => elementOf(id) === place.element
    this.lines.withState(states[0]!, isOwn, () => this.readWithStates(place, parent, states.slice(1)))
  }

  private readElement(place: Place, parent: Place): void {
    const { element, tag } = place
    const role = controlRole(element, tag, place.role)
    const dropdown = this.dropdowns.get(element)
    const terminal = terminalField(place)
    if (role) readControl(this, place, element, role)
    else if (dropdown && isDropdownBox(place, dropdown)) readDropdown(this, place, dropdown)
    else if (terminal) readTerminal(this, place, terminal)
    else if (element instanceof HTMLLabelElement && element.control) readLabel(this, place, element.control)
    else if (tag === 'iframe' || tag === 'frame') readFrame(this, place)
    else if (tag === 'canvas') readCanvas(this, place)
    else if (startsDrawing(place, parent)) readDrawing(this, place)
    else if (place.drawing && readShape(this, place, place.drawing)) return
    else if (this.options.cells && place.role === 'gridcell' && !place.hasPointer && !place.inClickable)
      readClickable(this, place)
    else if (!isClickable(place, parent)) this.readContent(place)
    else if (this.options.cells || !isGridCell(place)) readClickable(this, place)
    else {
      this.sawGridCells = true
      this.readContent(place)
    }
  }

  private readChildren(place: Place): void {
    const { element, tag } = place
    const shadow = shadowOf(element)
    const assigned = tag === 'slot' ? (element as HTMLSlotElement).assignedNodes() : undefined
    const listed = assigned?.length ? assigned : shadow ? undefined : shownOrder(place, this.placed)
    const hasGenerated = this.generated.mayHave(place)
    if (hasGenerated) readGenerated(this, place, 'before')
    if (listed) for (const node of listed) this.readNode(node, place)
    else for (let node = (shadow ?? element).firstChild; node; node = node.nextSibling) this.readNode(node, place)
    if (hasGenerated) readGenerated(this, place, 'after')
  }

  private readNode(node: Node, parent: Place): void {
    if (isFoldedAway(node, parent) || (this.truncated && this.visited >= this.mostVisits)) return
    const { nodeType } = node
    if (nodeType === Node.TEXT_NODE) readText(this, node as Text, parent)
    else if (nodeType === Node.ELEMENT_NODE) this.visit(node as Element, parent)
  }

  private separate({ isInline, style, tag }: Place, next?: Node | null): void {
    if (!isInline) this.lines.edge()
    else if (this.lines.endsInWord && (startsWithSpace(next) || standsApart(tag, style))) this.lines.space()
  }
}

function readsAsRow({ element, tag, role }: Place): boolean {
  if (!isTableRow(element, tag, role)) return false
  if (tag === 'tr' && (element.childElementCount < 2 || element.querySelector('table'))) return false
  return element.textContent.length < LONGEST_TABLE_ROW || element.childElementCount > 3
}

/** A picture with no words, which adds nothing to the control that it is in. */
function isIcon(element: Element, tag: string): boolean {
  const isWordless =
    tag === 'svg'
      ? !element.querySelector('text,a,foreignObject,[role]')
      : (tag === 'i' || tag === 'img') && !element.firstChild
  return isWordless && !controlRole(element, tag)
}

function isFoldedAway(node: Node, { tag, element }: Place): boolean {
  return tag === 'details' && node.nodeName !== 'SUMMARY' && !element.hasAttribute('open')
}

function startsWithSpace(node?: Node | null): boolean {
  return node instanceof Text && /^\s/.test(node.data)
}

function standsApart(tag: string, style: CSSStyleDeclaration): boolean {
  if (tag === 'sup' || tag === 'sub' || style.display.startsWith('inline-')) return true
  return parseFloat(style.marginLeft) > 1 || parseFloat(style.marginRight) > 1 || parseFloat(style.paddingLeft) > 1
}
