import { isStruck } from '../lines.ts'
import { standInFor } from '../../dom/controls/stand-ins.ts'
import { controlsOf, isControl, textIn, type Mark } from '../../../shared/results/lines.ts'
import { essence } from '../../../shared/text/words.ts'
import { awaitsPicture, isClickableItem, isExpandable, isHandle } from './clickable.ts'
import { zoneOf } from '../../dom/layout/clipping.ts'
import { overlaps } from '../../dom/layout/geometry.ts'
import { describe, LONGEST_NAME } from './describe.ts'
import { accessibleName } from '../../dom/controls/names.ts'
import { isShown, type Place } from '../place.ts'
import { controlRole, isTextField } from '../../dom/controls/roles.ts'
import type { Control, Line } from '../../types.ts'
import type { Walker } from '../walker.ts'

const MOST_LINES_WITHOUT_POINTER = 3
const FIRST_WORDS = /^.{1,60}(?= |$)|^.{1,60}/su

/** What an element holds. */
interface Content {
  lines: Line[]
  /** Its text, without that of the controls in it. */
  text: string
  hasControls: boolean
  /** It says too much, or has too much structure, to be a name. */
  isLarge: boolean
}

function contentOf(walk: Walker, place: Place): Content {
  const { item } = place.line
  const wasMarked = item?.isMarked
  const lines = isTextField(place.element) ? [] : walk.readApart(place)
  // These lines may be dropped for a name, and the item's mark must not go with them.
  if (item) item.isMarked = wasMarked
  let text = ''
  let hasControls = false
  for (const { parts } of lines) {
    for (const part of parts) {
      if (isControl(part)) hasControls = true
      else if (textIn(part) && text.length <= LONGEST_NAME) text += text ? ` ${textIn(part)}` : textIn(part)
    }
  }
  const isLarge = text.length > LONGEST_NAME || lines.some(({ frame, kind }) => frame || kind === 'row')
  return { lines, text, hasControls, isLarge }
}

function addLines(walk: Walker, { line }: Place, lines: Line[]): void {
  if (line.item && lines.length > 0) line.item.isMarked = true
  for (const each of lines) walk.lines.addLine(each)
}

/** Keeps what is struck out of the control's text, which its name does not tell. */
function withMarks(control: Control, { lines, text }: Content): Control {
  if (!lines.some(({ parts }) => parts.some(isStruck))) return control
  const marked = lines.flatMap(({ parts }) =>
    parts.filter((part): part is string | Mark => typeof part === 'string' || isStruck(part)),
  )
  return { ...control, marked, shows: essence(text) === essence(control.name) ? undefined : text }
}

/** Adds a control whose text is its name, and then any controls inside it. */
function addSmall(walk: Walker, place: Place, control: Control, content: Content): void {
  const { lines } = content
  const heading = lines.length === 1 ? lines[0]!.heading : undefined
  walk.add(withMarks(control, content), heading ? { ...place, line: { ...place.line, heading } } : place)
  addControls(walk, place, lines)
}

function addControls(walk: Walker, place: Place, lines: Line[]): void {
  for (const line of lines) {
    const parts = line.parts.filter(isControl)
    if (lines.length === 1) for (const part of parts) walk.add(part, place)
    else if (parts.length > 0) walk.lines.addLine({ ...line, parts })
  }
}

/** Adds a card or a row with its lines as they are. Its ref takes the place of its first words. */
function addLarge(walk: Walker, place: Place, control: Control, { lines }: Content): void {
  const parts = lines.find((line) => line.parts.some((part) => typeof part === 'string'))?.parts ?? []
  const index = parts.findIndex((part) => typeof part === 'string')
  const text = (parts[index] as string | undefined)?.trimStart() ?? ''
  const name = FIRST_WORDS.exec(text)?.[0] ?? ''
  const hasOwnLabel = control.name !== '' && place.element.matches('[aria-label],[aria-labelledby]')
  if (!name || hasOwnLabel) walk.add(control, place)
  else {
    const rest = text.slice(name.length).trim()
    parts.splice(index, 1, { ...control, name, hint: undefined }, ...(rest ? [rest] : []))
  }
  addLines(walk, place, lines)
}

/** `element` is the place's own, or the hidden input that a label stands in for. */
export function readControl(walk: Walker, place: Place, element: Element, role: string): void {
  if (element !== place.element) walk.stateful.push(element)
  else if (standInFor(element)) return readHiddenControl(walk, element, place.parent!)
  const content = contentOf(walk, { ...place, inControl: true, inClickable: true, muted: false, isReadWhole: true })
  if (content.lines.length === 0 && !isShown(place)) return
  // A text box that takes no typing holds a document, which is not its name.
  if (role === 'textbox' && content.lines.length > 1) {
    walk.add(describe(element, role, '', walk.knownRows, walk.options.details), place)
    return addLines(walk, place, content.lines)
  }
  const control = describe(element, role, content.isLarge ? '' : content.text, walk.knownRows, walk.options.details)
  if (content.isLarge) return addLarge(walk, place, control, content)
  // A date is filled whole, so its segments need no refs.
  if (role === 'date')
    for (const line of content.lines)
      line.parts = line.parts.filter((part) => !isControl(part) || part.role !== 'spinbutton')
  const field = role === 'combobox' ? comboboxIn(content) : undefined
  if (field) {
    field.value ??= control.value ?? (content.text || undefined)
    return addControls(walk, place, content.lines)
  }
  const twin = twinIn(control, content)
  if (!twin) return addSmall(walk, place, element === place.element ? control : asDropdown(control, content), content)
  if (control.states) twin.states = [...new Set([...control.states, ...(twin.states ?? [])])]
  addControls(walk, place, content.lines)
}

/** A dropdown may state its role on both its box and its input. The two are one thing, and the input has the label. */
function comboboxIn({ lines }: Content): Control | undefined {
  const [field, other] = lines.flatMap((line) => controlsOf(line)).filter(({ role }) => role === 'combobox')
  return !other && field?.name ? field : undefined
}

/** A menu's item may hold nothing but a button of the same name. The two are one thing, and the button takes the click. */
function twinIn({ name }: Control, { lines, text, hasControls }: Content): Control | undefined {
  const inside = hasControls && !text ? lines.flatMap((line) => controlsOf(line)) : []
  return inside.length === 1 && inside[0]!.role === 'button' && inside[0]!.name === name ? inside[0] : undefined
}

/** A hidden button that opens a list is a dropdown. Its name runs together the label and the choice that are drawn for it. */
function asDropdown(control: Control, { text }: Content): Control {
  if (control.role !== 'button') return control
  const [, label, choice] = /^(.+?)[,:] (.+)$/.exec(control.name) ?? []
  const parted = label && text.includes(choice!) && { name: label, value: choice, shows: undefined }
  return { ...control, ...parted, role: 'combobox', inForm: true }
}

/** Reads a control that is hidden in the box that draws it. One that a label stands in for is read with that label. */
export function readHiddenControl(walk: Walker, element: Element, parent: Place): void {
  const standIn = standInFor(element)
  if (!standIn || standIn instanceof HTMLLabelElement || element.localName === 'textarea') return
  let place: Place | undefined = parent
  while (place && place.element !== standIn) place = place.parent
  if (!place || !isShown(place)) return
  walk.stateful.push(element)
  walk.add(describe(element, controlRole(element)!, '', walk.knownRows, walk.options.details), place)
}

/** Reads an element that takes clicks and has no role. */
export function readClickable(walk: Walker, place: Place): void {
  const opens = isExpandable(place)
  const isSure = place.hasPointer || place.tag === 'li' || place.tag === 'tr' || opens || isClickableItem(place)
  // A taller one may hold the whole page.
  const isReadWhole = place.isReadWhole || place.box.bottom - place.box.top < innerHeight / 2
  const skippedBefore = walk.offScreen.size
  const content = contentOf(walk, { ...place, inClickable: place.inClickable || isSure, muted: false, isReadWhole })
  const { lines, text, hasControls, isLarge } = content
  // Only its edge is on screen.
  if (lines.length === 0 && walk.offScreen.size > skippedBefore) return
  if (lines.length === 0 && (!(isShown(place) || awaitsPicture(place)) || isHandle(place))) return

  const isWrapper = !text && lines.length > 0 && !opens
  // A listener on a container is usually meant for what is inside.
  const isDelegate =
    !isSure &&
    (hasControls || lines.length > MOST_LINES_WITHOUT_POINTER || lines[0]?.kind === 'row' || isLockedEditor(place))
  if (isWrapper && lines.length === 1 && place.line.kind === 'nav') return addControls(walk, place, lines)
  if (isWrapper || isDelegate || (!hasControls && speaksForControl(place))) return addLines(walk, place, lines)
  const staysOpen = isLarge || hasControls
  const control = describe(
    place.element,
    opens ? 'row' : 'clickable',
    staysOpen ? '' : text,
    walk.knownRows,
    walk.options.details,
  )
  if (staysOpen) addLarge(walk, place, control, content)
  else addSmall(walk, place, { ...control, name: shorterName(control.name, text) }, content)
}

/** An editor keeps its listeners while it only shows a document. One that is inside an editor is a chip or an embed. */
function isLockedEditor({ element }: Place): boolean {
  return element.getAttribute('contenteditable') === 'false' && !element.parentElement?.isContentEditable
}

/** The label of a control beside it, or the drawing of a hidden one, only passes its clicks on. */
function speaksForControl({ element, box }: Place): boolean {
  const { id, nextElementSibling: next, previousElementSibling: previous } = element
  const input = [previous, element.firstElementChild].find((each) => each?.localName === 'input')
  if (input && !element.textContent.trim() && standInFor(input)) return true
  // A switch's track lies under the input that has its state.
  const ticked = next?.querySelector('input[type=checkbox]')
  if (
    ticked &&
    !element.textContent.trim() &&
    overlaps(ticked.getBoundingClientRect(), box) &&
    !element.firstElementChild
  )
    return true
  return Boolean(id && next?.querySelector(`[role=combobox][aria-labelledby~="${CSS.escape(id)}"]`))
}

/** A label such as "Price: activate to sort" adds only advice for screen readers to what is shown. */
function shorterName(name: string, shown: string): string {
  return shown && name.startsWith(`${shown}:`) ? shown : name
}

export function readLabel(walk: Walker, place: Place, control: HTMLElement): void {
  if (standInFor(control) === place.element) return readControl(walk, place, control, controlRole(control)!)
  const box = control.getBoundingClientRect()
  const isBeside = box.top < place.box.bottom && box.bottom > place.box.top && box.left < innerWidth
  // A view of the screen that ends between a label and its field must keep the label.
  const isParted =
    walk.options.allowance !== undefined && !isBeside && zoneOf(box, place.clip) !== zoneOf(place.box, place.clip)
  const name = box.width > 2 && !isParted && !walk.options.everything ? accessibleName(control) : ''
  const own = [...place.element.childNodes].map((node) => (node === control ? '' : node.textContent)).join('')
  const muted = name !== '' && name.length <= LONGEST_NAME && essence(name).includes(essence(own))
  walk.readContent({ ...place, muted, hasPointer: true })
}
