import { drawnSwitchState } from '../../dom/controls/drawn-switch.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import { essence } from '../../../shared/text/words.ts'
import { identify } from '../../dom/identity.ts'
import { accessibleName, hintFor } from '../../dom/controls/names.ts'
import { isTextField } from '../../dom/controls/roles.ts'
import { LONGEST_ROW, rowOf, textOf, type KnownRows } from '../../dom/rows.ts'
import { secretKind } from '../../dom/controls/secrets.ts'
import { isShownInPart, shownValue, statesOf } from '../../dom/controls/states.ts'
import type { Control, ControlDetails } from '../../types.ts'
import { appearanceOf } from './appearance.ts'

export const LONGEST_NAME = 140
const MOST_OPTIONS = 30
const FIELD_ROLES = /^(select|combobox|checkbox|radio|switch|slider|file|date)$/

export function looksGenerated(key: string): boolean {
  return /\d{3}|[:«]|^(react|radix|ember|mui|headless)/i.test(key)
}

function stableKey(element: Element): string | undefined {
  const keys = ['data-testid', 'name', 'id'].map((name) => element.getAttribute(name))
  return keys.find((key) => key && !looksGenerated(key)) ?? undefined
}

export function hrefOf(element: Element): string | undefined {
  return element instanceof HTMLAnchorElement && /^(https?|mailto|tel):/.test(element.href) ? element.href : undefined
}

/** A row's text with a space between its cells. */
export function rowText(element: Element, known?: KnownRows): string | undefined {
  const row = rowOf(element, known)
  if (!(row instanceof HTMLElement)) return undefined
  const text = textOf(row, known)
  return text.length > LONGEST_ROW ? text.slice(0, LONGEST_ROW) : squash(row.innerText) || text
}

function optionsOf(select: HTMLSelectElement): string[] {
  const labels = [...select.options].filter(({ hidden }) => !hidden).map(({ label }) => clip(label, LONGEST_NAME))
  const more = labels.length - MOST_OPTIONS
  return more > 0 ? [...labels.slice(0, MOST_OPTIONS), `… ${more} more`] : labels
}

function detailsOf(element: Element, known: KnownRows): ControlDetails {
  return {
    href: hrefOf(element),
    row: rowText(element, known),
    key: stableKey(element),
    options: element instanceof HTMLSelectElement ? optionsOf(element) : undefined,
  }
}

function holdsWords(name: string, text: string): boolean {
  const letters = essence(name)
  // The tree runs raised cents into their price.
  return text
    .split(' ')
    .every((word) => (/\d[.,^]\d/.test(word) ? name.includes(word) : letters.includes(essence(word))))
}

/** `shown` is the text that a person sees in the control. */
export function describe(element: Element, role: string, shown: string, known: KnownRows, details?: boolean): Control {
  const treeName = accessibleName(element)
  const control: Control = { id: identify(element, known, treeName), role, name: clip(treeName || shown, LONGEST_NAME) }
  const value = role === 'link' ? undefined : shownValue(element, details ? Infinity : undefined)
  if (value) control.value = value
  if (shown && treeName && shown !== treeName && !holdsWords(treeName, shown)) {
    control[role === 'combobox' && !value ? 'value' : 'shows'] = shown
  }
  if (element instanceof HTMLSelectElement && (element.multiple || element.size > 1))
    control.options = optionsOf(element)
  if (!control.name) control.hint = hintFor(element)

  const isSwitch =
    (role === 'clickable' || role === 'button') && !element.ariaPressed && drawnSwitchState(element) !== undefined
  if (isSwitch) control.role = 'switch'
  const states = statesOf(element, control.role)
  if (value && isShownInPart(element, value)) control.isValueCut = true
  if (!control.name || element instanceof SVGElement) Object.assign(control, appearanceOf(element, control))
  // The browser's message can quote the value.
  if (states.includes('invalid') && !secretKind(element))
    control.problem = (element as HTMLInputElement).validationMessage || undefined
  if (states.length > 0) control.states = states
  if (role !== 'link') {
    const { form, type } = element as HTMLButtonElement
    const submits = type === 'submit' || (role === 'button' && (form || element.closest('form')))
    if (submits || FIELD_ROLES.test(role) || isTextField(element)) control.inForm = true
  }
  if (details) control.details = detailsOf(element, known)
  return control
}
