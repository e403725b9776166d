// What kind of field a target is, and what it holds.
import { controlRole, isTextField } from '../dom/controls/roles.ts'
import { secretKind } from '../dom/controls/secrets.ts'
import { checkedState, isReadOnly, rawValue } from '../dom/controls/states.ts'
import { identify } from '../dom/identity.ts'
import { keyTakerOf } from './caret.ts'
import { cellOf } from './cells.ts'
import { isCodeEditor } from './code-editor.ts'
import { fieldAround, hintsOf, isPicker, segmentsIn } from './date-fields.ts'
import { subjectOf } from './subject.ts'

const SUGGESTS =
  '[role=combobox],[role=combobox] *,[aria-autocomplete=list],[aria-autocomplete=both],[aria-haspopup=listbox],[class*=autocomplete i],[class*=typeahead i]'
const DATE_TYPES = /^(date|time|datetime-local|month|week)$/

export interface FieldState {
  kind: 'text' | 'code' | 'segments' | 'slider' | 'cell' | 'select' | 'file' | 'other'
  /** The field that the target stands for, if it is a wrapper, a label or an editor's hidden source. */
  field?: number
  /** The date or time field that the target is one part of. */
  whole?: number
  /** Never a secret's. */
  value?: string
  checked?: boolean | 'mixed'
  /** Typing here brings up suggestions. */
  suggests: boolean
  readOnly: boolean
  multiple?: boolean
  isRich?: boolean
  isInvalid?: boolean
  /** For an input that might take a date. `type` is that of a native one. */
  dating?: { type?: string; isPicker: boolean; hints: string }
  range?: { now: number; least: number; most: number }
}

function kindOf(element: Element): FieldState['kind'] {
  if (element.matches('input[type=file]')) return 'file'
  if (element.localName === 'select') return 'select'
  if (isCodeEditor(element)) return 'code'
  if (isTextField(element)) return 'text'
  if (element.role === 'slider' && element.ariaValueNow) return 'slider'
  if (segmentsIn(element).length > 0) return 'segments'
  return cellOf(element) ? 'cell' : 'other'
}

function fieldBehind(element: Element, kind: FieldState['kind']): Element | undefined {
  const { nextElementSibling: next } = element
  if (kind === 'text') {
    if (element.matches('textarea') && next && isCodeEditor(next) && !element.checkVisibility()) return next
    const group = element.ariaHidden === 'true' && element.closest('[role=group]')
    return group && segmentsIn(group).length > 0 ? group : undefined
  }
  if (kind !== 'other' || (controlRole(element) ?? 'combobox') !== 'combobox') return undefined
  const field = (element instanceof HTMLLabelElement && element.control) || keyTakerOf(element)
  return field === element || !isTextField(field) ? undefined : (fieldBehind(field, 'text') ?? field)
}

function datingOf(element: Element): FieldState['dating'] {
  if (!(element instanceof HTMLInputElement)) return undefined
  if (DATE_TYPES.test(element.type)) return { type: element.type, isPicker: false, hints: '' }
  const takesText = /^(text|tel)$/.test(element.type) && !secretKind(element)
  return takesText ? { isPicker: isPicker(element), hints: hintsOf(element) } : undefined
}

function valueOf(element: Element, kind: FieldState['kind']): string {
  const inputs = kind === 'segments' ? segmentsIn(element).filter((each) => each instanceof HTMLInputElement) : []
  if (inputs.length > 0) return inputs.map((each) => (secretKind(each) ? '' : each.value)).join(' ')
  return rawValue(element) ?? (element as HTMLElement).innerText
}

export function fieldState(id: number): FieldState {
  const element = subjectOf(id)
  const kind = kindOf(element)
  const field = fieldBehind(element, kind)
  const whole = fieldAround(element)
  const { ariaValueNow, ariaValueMin, ariaValueMax } = element
  return {
    kind,
    field: field && identify(field),
    whole: whole && identify(whole),
    value: secretKind(element) ? undefined : valueOf(element, kind),
    checked: checkedState(element),
    suggests: element.matches(SUGGESTS),
    readOnly: isReadOnly(element),
    multiple: (element as HTMLInputElement).multiple,
    isRich: (element as HTMLElement).isContentEditable,
    isInvalid: element.ariaInvalid === 'true',
    dating: datingOf(element),
    range:
      kind === 'slider'
        ? { now: Number(ariaValueNow), least: Number(ariaValueMin ?? 0), most: Number(ariaValueMax ?? 100) }
        : undefined,
  }
}
