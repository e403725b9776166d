import { drawnSwitchState } from './drawn-switch.ts'
import type { ControlState } from '../../../shared/results/lines.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import { drawnCode, isCodeEditor, mayHoldMore } from '../../act/code-editor.ts'
import { controlRole, isDisabled, isEditingHost, isSegmentedField } from './roles.ts'
import { secretKind } from './secrets.ts'

const LONGEST_VALUE = 200
/** The limit for a field that has several lines. */
const LONGEST_TEXT = 600
const LINK_WITH_STATE =
  ':not(a),[aria-checked],[aria-pressed],[aria-selected],[aria-sort],[aria-expanded],[aria-disabled],[aria-disabled] *'
const CHECKABLE = new Set(['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio'])

/** Its segments with what parts them, or nothing while they all show their placeholders. */
function segmentedValue(field: Element): string {
  const segments = field.querySelectorAll('[role=spinbutton]')
  const range = document.createRange()
  range.setStartBefore(segments[0]!)
  range.setEndAfter(segments[segments.length - 1]!)
  const text = squash(range.toString().replace(/\p{Cf}/gu, ''))
  return /\d/.test(text) ? text : ''
}

/** An empty editor may draw its placeholder inside itself, where it can be neither edited nor pointed at. */
function editedText(editor: HTMLElement): string {
  const locked = editor.querySelector('[contenteditable=false]')
  const isAlone = locked !== null && squash(locked.textContent) === squash(editor.textContent)
  return isAlone && getComputedStyle(locked).pointerEvents === 'none' ? '' : editor.innerText.replace(/\n$/, '')
}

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
  if (isCodeEditor(element)) return drawnCode(element)
  if (isSegmentedField(element)) return segmentedValue(element)
  if (isEditingHost(element)) return editedText(element as HTMLElement)
  return element.ariaValueText ?? element.ariaValueNow ?? undefined
}

function longestShown(element: Element): number {
  return element.matches('input,select') ? LONGEST_VALUE : LONGEST_TEXT
}

export function shownValue(element: Element, longest: number = longestShown(element)): string | undefined {
  const value = secretKind(element) ? undefined : rawValue(element)
  if (!value?.trim()) return undefined
  return clip(element.localName === 'select' ? squash(value) : value, longest)
}

/** Whoever replaced a text that they had seen only in part would lose the rest. */
export function isShownInPart(element: Element, shown: string): boolean {
  if (element.localName === 'select') return false
  return (shown.endsWith('…') && shown !== rawValue(element)) || (isCodeEditor(element) && mayHoldMore(element))
}

/** A menu that opens beside or under its item when the pointer rests there. */
function hasSubmenu(element: Element, role: string): boolean {
  if (role === 'menuitem' && element.ariaHasPopup) return element.ariaHasPopup !== 'false'
  const next = element.nextElementSibling
  if (next?.localName !== 'ul' || element.ariaExpanded) return false
  const { position, display, visibility, opacity } = getComputedStyle(next)
  return position === 'absolute' && (display === 'none' || visibility === 'hidden' || opacity === '0')
}

export function checkedState(element: Element): boolean | 'mixed' | undefined {
  // A library's switch may keep its state in the attribute alone.
  if (element.role === 'switch' && element.ariaChecked) return element.ariaChecked === 'true'
  if (element instanceof HTMLInputElement && (element.type === 'checkbox' || element.type === 'radio')) {
    return element.indeterminate ? 'mixed' : element.checked
  }
  const stated = element.ariaChecked ?? element.ariaPressed
  if (stated === 'mixed') return stated
  if (stated) return stated === 'true'
  if (CHECKABLE.has(element.role ?? '')) return drawnSwitchState(element) ?? false
  return (controlRole(element) ?? 'button') === 'button' ? drawnSwitchState(element) : undefined
}

export function isReadOnly(element: Element): boolean {
  return (element as HTMLInputElement).readOnly || element.ariaReadOnly === 'true'
}

export function statesOf(element: Element, role: string): ControlState[] {
  const states: ControlState[] = []
  if (element.ariaCurrent && element.ariaCurrent !== 'false') states.push('current')
  if (hasSubmenu(element, role)) states.push('submenu')
  // Most controls on a large page are plain links.
  if (role === 'link' && !element.matches(LINK_WITH_STATE)) return states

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

  if (role === 'select' && (element as HTMLSelectElement).multiple) states.push('multiple')
  // A dropdown that takes no typing still takes a choice.
  const isLocked = role === 'combobox' ? element.ariaReadOnly === 'true' : isReadOnly(element)
  if (isLocked || (role === 'date' && element.querySelector('[role=spinbutton][aria-readonly=true]')))
    states.push('read-only')
  if ((element as HTMLInputElement).required || element.ariaRequired === 'true') states.push('required')
  if (element.ariaInvalid === 'true' || element.matches(':user-invalid')) states.push('invalid')
  return states
}
