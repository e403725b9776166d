import { centre } from '../dom/layout/geometry.ts'
import { elementOf, Refused } from '../dom/identity.ts'
import { canvasHolder } from '../dom/controls/canvas.ts'
import { controlRole, isTextField } from '../dom/controls/roles.ts'
import { isReadOnly, rawValue } from '../dom/controls/states.ts'
import { contains, elementAt, focusedElement } from '../dom/tree.ts'
import { approach, coveredBy, layerOver, usableElement } from './aim.ts'
import { isCodeEditor, keyboardField, pasteInto, selectedCode } from './code-editor.ts'
import { armTypingGuard } from './guard.ts'
import { subjectOf } from './subject.ts'
import { noteEdited } from './uncommitted.ts'

const FORMATS: Record<string, string> = {
  date: 'YYYY-MM-DD',
  time: 'HH:MM',
  'datetime-local': 'YYYY-MM-DDTHH:MM',
  month: 'YYYY-MM',
  week: 'YYYY-Www',
  color: '#rrggbb',
  range: 'a number within its range and steps',
}

const MOST_TYPED_LINES = 20

/** Tells the page of a value that was set without typing. React notices, since this world bypasses its value setter. */
export function announceChange(element: Element): void {
  element.dispatchEvent(new Event('input', { bubbles: true, composed: true }))
  element.dispatchEvent(new Event('change', { bubbles: true }))
}

/** A library's number field shows any text, and drops or clamps it when the focus leaves. */
function refuseOutOfRange({ ariaValueMin: least, ariaValueMax: most }: Element, text: string): void {
  if (!/\p{N}/u.test(text)) throw new Refused('unsuitable', 'takes only a number.', 'Give digits, such as 12.5.')
  if (least && Number(text) < Number(least))
    throw new Refused('unsuitable', `takes at least ${least}.`, 'Give a number in its range.')
  if (most && Number(text) > Number(most))
    throw new Refused('unsuitable', `takes at most ${most}.`, 'Give a number in its range.')
}

function refuseWhatWouldBeLost(field: HTMLInputElement | HTMLTextAreaElement, text: string): void {
  if (field.maxLength >= 0 && text.length > field.maxLength) {
    throw new Refused(
      'unsuitable',
      `takes at most ${field.maxLength} characters, and the text has ${text.length}.`,
      field.maxLength === 1 ? 'For a code that has a box for each character, use type.' : 'Shorten it.',
    )
  }
  if (!(field instanceof HTMLInputElement)) return
  if (/[\r\n]/.test(text))
    throw new Refused('unsuitable', 'holds one line, and the text has a line break.', 'To submit, press Enter.')
  if (field.type === 'number' && Number.isNaN(Number(text)))
    throw new Refused('unsuitable', 'takes only a number.', 'Give digits, such as 12.5.')
  if (field.role === 'spinbutton' && text) refuseOutOfRange(field, text)
  const format = FORMATS[field.type]
  if (!format) return
  const trial = field.cloneNode() as HTMLInputElement
  trial.value = text
  if (trial.value.toLowerCase() !== text.toLowerCase())
    throw new Refused('unsuitable', `takes ${format}.`, 'Give the value in that form.')
}

/** A widget such as a slider takes its keys through one part of it. A link or a button in it would act for itself. */
function keyedPart(element: HTMLElement): HTMLElement {
  if (isCodeEditor(element)) return keyboardField(element)!
  if (element.hasAttribute('tabindex') || controlRole(element)) return element
  const [part, ...others] = element.querySelectorAll<HTMLElement>('[tabindex="0"]')
  return part && others.length === 0 && !part.textContent && (controlRole(part) ?? 'slider') === 'slider'
    ? part
    : element
}

export function focus(id: number): void {
  const element = usableElement(id) as HTMLElement
  const layer = layerOver(element)
  const isOnTop = contains(element, elementAt(centre(element.getBoundingClientRect())))
  if (layer && !isOnTop) throw coveredBy(layer)
  const widget = element.localName === 'canvas' ? (canvasHolder(element) as HTMLElement) : element
  keyedPart(widget).focus()
  if (!contains(widget, focusedElement()))
    throw new Refused('unsuitable', 'does not take the keyboard focus.', 'Click it instead.')
}

function isNativeField(element: Element): element is HTMLInputElement | HTMLTextAreaElement {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement
}

/** Refuses a text that could not be typed into the field. */
export function refuseUnfillable(id: number, text: string): void {
  if (elementOf(id).closest('.xterm'))
    throw new Refused('unsuitable', 'is a terminal, which has no text to replace.', 'Use type.')
  const element = usableElement(id)
  if (element.localName === 'select') throw new Refused('unsuitable', 'is a select.', 'Use select.')
  if (!isTextField(element)) {
    const isSlider = element.role === 'slider' || keyedPart(element as HTMLElement) !== element
    throw new Refused(
      'unsuitable',
      'is not a text field.',
      isSlider
        ? 'To move a slider, press ArrowRight or ArrowLeft on it, with times.'
        : 'Click it and use type, or choose a field from the snapshot.',
    )
  }
  if (isReadOnly(element)) throw new Refused('unavailable', 'is read-only.', 'Click it: it may open a picker.')
  if (isNativeField(element)) refuseWhatWouldBeLost(element, text)
}

/**
 * Typing lays the page out again for each line. So once the page has seen a text of very many and let it in, all but
 * the last are set outright.
 */
function insertLinesAtOnce(event: Event): void {
  const { data: text, defaultPrevented } = event as TextEvent
  const field = focusedElement()
  if (defaultPrevented || !event.isTrusted || !(field instanceof HTMLTextAreaElement) || !hasManyLines(text)) return
  event.preventDefault()
  const lines = text.replaceAll('\r\n', '\n')
  const lastLineAt = lines.trimEnd().lastIndexOf('\n') + 1
  field.setRangeText(lines.slice(0, lastLineAt), field.selectionStart, field.selectionEnd, 'end')
  document.execCommand('insertText', false, lines.slice(lastLineAt))
}

function hasManyLines(text: string): boolean {
  return text.split('\n', MOST_TYPED_LINES + 1).length > MOST_TYPED_LINES
}

/** Focuses and guards a field with its content selected, or sets it outright if it takes no typing. */
export async function beginFill(id: number, text: string, attempt: number): Promise<'type' | 'done'> {
  refuseUnfillable(id, text)
  const element = usableElement(id)
  const field = isNativeField(element) ? element : undefined
  await approach(id, attempt)
  focus(id)
  noteEdited(element)
  if (isReadOnly(element))
    throw new Refused('unavailable', 'became read-only when it got the focus.', 'Click it: it may open a picker.')
  if (field && FORMATS[field.type]) {
    field.value = text
    announceChange(field)
    return 'done'
  }
  if (field) field.select()
  else {
    getSelection()?.selectAllChildren(element)
    // An editor with its own model learns of the selection from an event.
    await new Promise((resolve) => setTimeout(resolve))
  }
  armTypingGuard(element, id, () => {
    // Some fields undo a select-all, which would leave the old text in place.
    field?.select()
    if (!field || !hasManyLines(text)) return
    addEventListener('textInput', insertLinesAtOnce)
    setTimeout(() => removeEventListener('textInput', insertLinesAtOnce))
  })
  return 'type'
}

function focusedEditor(id: number): Element {
  if (!hasFocus(id))
    throw new Refused('unavailable', 'lost the focus, so nothing was typed.', 'Click it, and see what opens.', 'retry')
  return subjectOf(id)
}

export function pasteCode(id: number, text: string): void {
  pasteInto(focusedEditor(id), text)
}

export function copyCode(id: number): string {
  return selectedCode(focusedEditor(id))
}

/** Focuses a field and selects its text. Says whether it has any. */
export function selectTyped(id: number): boolean {
  const field = subjectOf(id) as HTMLElement
  field.focus()
  if (isNativeField(field)) field.select()
  else getSelection()?.selectAllChildren(field)
  return Boolean(rawValue(field))
}

export function hasFocus(id: number): boolean {
  return contains(subjectOf(id), focusedElement())
}
