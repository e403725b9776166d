// Turns the user's own input into gestures. Events that a script made are never heard.
import { CHECKABLE_ROLES } from '../../shared/page/candidates.ts'
import { clip, squash } from '../../shared/text/strings.ts'
import { controlRole } from '../dom/controls/roles.ts'
import { checkedState, rawValue } from '../dom/controls/states.ts'
import { elementOf } from '../dom/identity.ts'
import { contains, elementAt, focusedElement } from '../dom/tree.ts'
import { onMutations } from '../watch/mutations.ts'
import { revealerOf } from './hovering.ts'
import { controlAt, report, reportWords, sight } from './sighting.ts'
import { enter, fieldOf, flush, forgetField, hasLines, noteKey } from './typing.ts'

const SHORTEST_DRAG = 12
const LONGEST_TEXT = 60
const MOVES = /^(Arrow\w+|Home|End|Page\w+)$/
const NO_COMMAND = /^(Tab|Shift|Control|Alt|AltGraph|Meta|CapsLock|Dead|Process|Unidentified|F\d+)$/
/** With Control, these edit a text or belong to the browser. */
const OWN_SHORTCUTS = /^([acvxyzfhjlnrtw\d+=-]|Backspace|Delete|Insert|Arrow\w+|Home|End|Page\w+)$/i
const TAKES_ARROWS =
  '[role=combobox],[role=combobox] *,[aria-autocomplete],[aria-haspopup],[role=listbox],[role=option],[role^=menu],[role=tab],[role^=tree],[role=slider]'

let isListening = false
let root: Element | undefined
let pressed: { control?: Element; x: number; y: number } | undefined
let lastUsed: Element | undefined
let files: File[] = []

function targetOf(event: Event): Element {
  const [first] = event.composedPath()
  return first instanceof Element ? first : document.documentElement
}

function beginGesture(): void {
  flush()
  reportWords()
}

function activate(element: Element, button: 'left' | 'middle' | 'right', hasModifier = false): Element | undefined {
  beginGesture()
  const own = controlAt(element)
  const control = own && elementOf(own.id)
  // These report their own changes.
  if (own?.role === 'select' || own?.role === 'file') return control
  const revealer = control && revealerOf(control, lastUsed)
  if (revealer) report({ kind: 'hover', on: sight(controlAt(revealer)) })
  lastUsed = control
  const on = sight(own)
  const field = control && fieldOf(control)
  if (field && field === control) enter(field, on)
  if (control && CHECKABLE_ROLES.test(own.role) && button === 'left')
    report({ kind: 'check', on, checked: own.role.endsWith('radio') || checkedState(control) !== true })
  else report({ kind: 'click', on, button, hasModifier, text: clip(squash(element.textContent), LONGEST_TEXT) })
  return control
}

function onPointerDown(event: PointerEvent): void {
  const { button, clientX: x, clientY: y, ctrlKey, metaKey, shiftKey, offsetX, offsetY } = event
  const under = targetOf(event)
  const isOnScrollBar = under.clientWidth > 0 && (offsetX > under.clientWidth || offsetY > under.clientHeight)
  pressed = undefined
  if (button > 1 || (isOnScrollBar && !controlRole(under))) return
  // Only a hit test sees into a closed shadow root.
  const element = elementAt({ x, y }) ?? under
  const opensTab = button === 1 || ((ctrlKey || metaKey) && element.closest('a[href]') !== null)
  pressed = {
    control: activate(element, opensTab ? 'middle' : 'left', !opensTab && (ctrlKey || metaKey || shiftKey)),
    x,
    y,
  }
}

function onRelease(event: MouseEvent): void {
  const { clientX: x, clientY: y } = event
  const { control, x: fromX = x, y: fromY = y } = pressed ?? {}
  const element = elementAt({ x, y })
  if (!control || fieldOf(control) || control.localName === 'select' || !element || contains(control, element)) return
  if (Math.hypot(x - fromX, y - fromY) >= SHORTEST_DRAG) report({ kind: 'drop', on: sight(controlAt(element)) })
}

function reportFiles(element: Element, list: FileList): void {
  beginGesture()
  files = [...list]
  const own = controlAt(element)
  const isOther = element.matches('input[type=file]') && own?.role !== 'file'
  report({ kind: 'upload', on: isOther ? undefined : sight(own), count: files.length })
}

function onChange(event: Event): void {
  const element = targetOf(event)
  if (element instanceof HTMLSelectElement) {
    flush()
    report({ kind: 'choose', on: sight(controlAt(element)), value: rawValue(element)! })
  } else if (element instanceof HTMLInputElement && element.files?.length) reportFiles(element, element.files)
  else if (element.matches('[type=radio]') && element === focusedElement() && !pressed) activate(element, 'left')
}

function onEdit(event: Event): void {
  const field = fieldOf(targetOf(event))
  const isNewLine = /^insert(Paragraph|LineBreak)$/.test((event as InputEvent).inputType ?? '')
  // The key that makes a line has been noted, and an `input` follows every other edit that the page lets through.
  if (field && !isNewLine) noteKey(field, 'typing')
}

function onKeyDown(event: KeyboardEvent): void {
  const { key, ctrlKey, metaKey, altKey, shiftKey, isComposing } = event
  const element = focusedElement() ?? targetOf(event)
  const field = fieldOf(element)
  const isShortcut = (ctrlKey || metaKey) && !altKey
  pressed = undefined
  if (isComposing || !key) return
  if (NO_COMMAND.test(key)) return key === 'Tab' ? flush() : undefined
  if (field) {
    const isCommand = isShortcut ? !OWN_SHORTCUTS.test(key) : key === 'Escape' || (key === 'Enter' && !hasLines(field))
    const picks = /^Arrow(Up|Down)$/.test(key) && !hasLines(field) && field.matches(TAKES_ARROWS)
    if (!isCommand && !picks) return noteKey(field, key === 'Enter' ? 'enter' : 'typing')
  } else {
    const role = controlRole(element) ?? ''
    if (role === 'select' || (isShortcut && OWN_SHORTCUTS.test(key))) return
    if (MOVES.test(key) && !element.matches(TAKES_ARROWS)) return
    const activates =
      key === 'Enter'
        ? /^(link|button|file)$/.test(role)
        : key === ' ' && /^(button|checkbox|radio|switch|file)$/.test(role)
    if (activates && !isShortcut) return void activate(element, 'left')
  }
  beginGesture()
  const modifiers = [ctrlKey && 'Control', metaKey && 'Meta', altKey && 'Alt', shiftKey && key.length > 1 && 'Shift']
  report({
    kind: 'press',
    on: field && !hasLines(field) ? enter(field) : undefined,
    key: [...modifiers.filter(Boolean), key === ' ' ? 'Space' : key].join('+'),
    isStray: !field && !isShortcut && key.length === 1,
  })
}

const HANDLERS: { [Type in keyof WindowEventMap]?: (event: WindowEventMap[Type]) => void } = {
  pointerdown: onPointerDown,
  pointerup: onRelease,
  dblclick: () => report({ kind: 'double_click' }),
  drop: (event) =>
    event.dataTransfer?.files.length ? reportFiles(targetOf(event), event.dataTransfer.files) : onRelease(event),
  contextmenu(event) {
    beginGesture()
    const on = sight(controlAt(targetOf(event)))
    // Unless the page shows a menu of its own, this only opens the browser's.
    setTimeout(
      () => event.defaultPrevented && report({ kind: 'click', on, button: 'right', hasModifier: false, text: '' }),
    )
  },
  keydown: onKeyDown,
  // On a large page, finding a field's words takes long enough to hold up its first letter.
  keyup({ key }) {
    const field = key === 'Tab' ? fieldOf(focusedElement() ?? document.documentElement) : undefined
    if (field) requestIdleCallback(() => isListening && contains(field, focusedElement()) && enter(field))
  },
  beforeinput: onEdit,
  input: onEdit,
  paste: onEdit,
  cut: onEdit,
  change: onChange,
  focusout: flush,
  pagehide: flush,
}

function hear(event: Event): void {
  if (isListening && event.isTrusted) HANDLERS[event.type as keyof WindowEventMap]!(event as never)
}

/** `document.open`, with which an editor writes its frame, removes every listener and makes a new root. */
function listen(): void {
  if (!isListening || root === document.documentElement) return
  root = document.documentElement
  for (const type of Object.keys(HANDLERS)) addEventListener(type, hear, true)
}

/** When it stops, it first reports what is still untold. */
export function hearGestures(isOn: boolean): void {
  if (isListening && !isOn) beginGesture()
  isListening = isOn
  forgetField()
  onMutations(listen)
  listen()
}

/** A file's path is known only to the protocol, which asks for each of the last upload. */
export function uploadedFile(index: number): File | undefined {
  return files[index]
}
