import { clip, essence, squash } from '../shared/text.ts'
import { identify, rowOf, type RowTexts } from './identity.ts'
import { accessibleName, hintFor } from './names.ts'
import { isTextField } from './roles.ts'
import { shownValue, statesOf } from './states.ts'
import type { Control, ControlDetails } from './types.ts'

export const LONGEST_NAME = 140
const MOST_OPTIONS = 30
const FIELD_ROLES = /^(select|combobox|checkbox|radio|switch|slider|file)$/

export function stableKey(element: Element): string | undefined {
  const keys = ['data-testid', 'name', 'id'].map((name) => element.getAttribute(name))
  return keys.find((key) => key && !/\d{3}|[:«]|^(react|radix|ember|mui|headless)/i.test(key)) ?? undefined
}

export function hrefOf(element: Element): string | undefined {
  return element instanceof HTMLAnchorElement && /^(https?|mailto|tel):/.test(element.href) ? element.href : undefined
}

/** A row's text with a space between its cells. */
export function rowText(element: Element, known?: RowTexts): string | undefined {
  const row = rowOf(element, known)
  return row instanceof HTMLElement ? squash(row.innerText) : undefined
}

function detailsOf(element: Element, known: RowTexts): ControlDetails {
  const options = element instanceof HTMLSelectElement ? [...element.options].map(({ label }) => label) : undefined
  const more = (options?.length ?? 0) - MOST_OPTIONS
  return {
    href: hrefOf(element),
    row: rowText(element, known),
    key: stableKey(element),
    options: options && more > 0 ? [...options.slice(0, MOST_OPTIONS), `… ${more} more`] : options,
  }
}

/** `shown` is the text that a person sees in the control. */
export function describe(element: Element, role: string, shown: string, known: RowTexts, details?: boolean): Control {
  const treeName = accessibleName(element)
  const control: Control = { id: identify(element, known, treeName), role, name: clip(treeName || shown, LONGEST_NAME) }
  const value = role === 'link' ? undefined : shownValue(element)
  if (value) control.value = value
  if (shown && treeName && shown !== treeName && !essence(treeName).includes(essence(shown))) {
    control[role === 'combobox' && !value ? 'value' : 'shows'] = shown
  }
  if (!control.name) control.hint = hintFor(element)

  const states = statesOf(element, role)
  if (states.length > 0) control.states = states
  if (role !== 'link') {
    const { form, type } = element as HTMLButtonElement
    const submits = type === 'submit' || (role === 'button' && (form || element.closest('form')))
    if (submits || FIELD_ROLES.test(role) || isTextField(element)) control.inForm = true
  }
  if (details) control.details = detailsOf(element, known)
  return control
}
