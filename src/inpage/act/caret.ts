// Where keys go, for typing that replaces nothing.
import { controlRole, isDisabled, isTextField } from '../dom/controls/roles.ts'
import { secretKind } from '../dom/controls/secrets.ts'
import { isReadOnly } from '../dom/controls/states.ts'
import { identify, Refused, unchangedElement } from '../dom/identity.ts'
import { closest, contains, focusedElement, outermost } from '../dom/tree.ts'
import { coveredBy, layerOver } from './aim.ts'
import { isCodeEditor, keyboardField } from './code-editor.ts'
import { elementsIn } from './dropdown/drawn.ts'
import { noteEdited } from './uncommitted.ts'

export interface Caret {
  id: number
  editable: boolean
  secret?: string
  /** A space would press it. */
  isControl: boolean
}

/** A terminal draws its text in one place and takes its keys in another, and a wrapper stands for the field in it. */
export function keyTakerOf(element: Element): HTMLElement {
  const editor = closest(element, isCodeEditor)
  if (editor) return editor as HTMLElement
  if (isTextField(element)) return closest(element, (each) => !each.parentElement?.isContentEditable) as HTMLElement
  const holder = element.closest('.xterm') ?? element
  const fields =
    holder === document.body ? [] : elementsIn(holder).filter((each) => isTextField(each) && each.checkVisibility())
  const [field, ...others] = outermost(fields)
  return (field && others.length === 0 ? field : element) as HTMLElement
}

/** The element that would get the keys that are typed into this one. */
export function keyTaker(id: number): number {
  const taker = keyTakerOf(unchangedElement(id))
  if (isDisabled(taker)) throw new Refused('unavailable', 'is disabled.', 'Do what enables it first.')
  if (isReadOnly(taker) && taker.role !== 'combobox')
    throw new Refused('unavailable', 'is read-only.', 'Click it: it may open a picker.')
  return identify(taker)
}

/** Leaves the caret where it is, or puts it at the end. Returns true if only an editor's own key can do that. */
export function placeCaret(id: number): boolean {
  const element = unchangedElement(id) as HTMLElement
  noteEdited(element)
  if (contains(element, focusedElement())) return false
  const layer = layerOver(element)
  if (layer) throw coveredBy(layer)
  const isEditor = isCodeEditor(element)
  ;(isEditor ? keyboardField(element)! : element).focus()
  if (!contains(element, focusedElement()))
    throw new Refused('unsuitable', 'does not take the keyboard focus.', 'Click it, then type with no target.')
  if (isEditor) return true
  if (isTextField(element)) getSelection()?.modify('move', 'forward', 'documentboundary')
  return false
}

/** Nothing has the focus when it rests on the page as a whole. */
export function caret(): Caret | undefined {
  const element = focusedElement()
  if (!element || element.matches('iframe,frame') || (element === document.body && !isTextField(element)))
    return undefined
  const editable = isTextField(element) || closest(element, isCodeEditor) !== undefined
  const isControl = !editable && controlRole(element) !== undefined
  return { id: identify(element), editable, secret: secretKind(element), isControl }
}
