import { clip, squash } from '../shared/text.ts'
import { isDisabled, isEditingHost } from './roles.ts'
import { secretKind } from './secrets.ts'

const LONGEST_VALUE = 200
const CHECKABLE = new Set(['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio'])

/** A field's whole value, secret or not. */
export function rawValue(element: Element): string | undefined {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join(', ')
  if (element instanceof HTMLTextAreaElement) return element.value
  if (element instanceof HTMLInputElement) {
    if (element.type === 'file') return [...(element.files ?? [])].map(({ name }) => name).join(', ')
    return ['checkbox', 'radio', 'button', 'submit', 'reset', 'image'].includes(element.type)
      ? undefined
      : element.value
  }
  if (isEditingHost(element)) return (element as HTMLElement).innerText.replace(/\n$/, '')
  return element.ariaValueText ?? element.ariaValueNow ?? undefined
}

export function shownValue(element: Element, longest: number = LONGEST_VALUE): string | undefined {
  const value = secretKind(element) ? undefined : rawValue(element)
  if (!value?.trim()) return undefined
  return clip(element.localName === 'select' ? squash(value) : value, longest)
}

export function checkedState(element: Element): boolean | 'mixed' | undefined {
  if (element instanceof HTMLInputElement && (element.type === 'checkbox' || element.type === 'radio')) {
    return element.indeterminate ? 'mixed' : element.checked
  }
  const stated = element.ariaChecked ?? element.ariaPressed
  if (stated === 'mixed') return stated
  return stated || CHECKABLE.has(element.role ?? '') ? stated === 'true' : undefined
}

export function isReadOnly(element: Element): boolean {
  return (element as HTMLInputElement).readOnly || element.ariaReadOnly === 'true'
}

export function isInvalid(element: Element): boolean {
  return element.ariaInvalid === 'true' || element.matches(':user-invalid')
}

export function statesOf(element: Element, role: string): string[] {
  const states: string[] = []
  if (element.ariaCurrent && element.ariaCurrent !== 'false') states.push('current')
  // Most controls on a large page are plain links.
  if (role === 'link' && element.attributes.length <= 1) return states

  if (secretKind(element)) states.push(rawValue(element) ? 'filled' : 'empty')
  const checked = checkedState(element)
  if (checked) states.push(checked === 'mixed' ? 'mixed' : CHECKABLE.has(role) ? 'checked' : 'pressed')
  if (element.ariaSelected === 'true') states.push('selected')
  if (element.ariaSort === 'ascending' || element.ariaSort === 'descending') states.push(element.ariaSort)
  const details = element.localName === 'summary' ? element.closest('details') : null
  const expanded = details ? String(details.open) : element.ariaExpanded
  if (expanded) states.push(expanded === 'true' ? 'expanded' : 'collapsed')
  if (isDisabled(element)) states.push('disabled')
  if (role === 'link' || role === 'button') return states

  if (isReadOnly(element)) states.push('read-only')
  if ((element as HTMLInputElement).required || element.ariaRequired === 'true') states.push('required')
  if (isInvalid(element)) {
    const message = secretKind(element) ? '' : (element as HTMLInputElement).validationMessage
    states.push(message ? `invalid: ${message}` : 'invalid')
  }
  return states
}
