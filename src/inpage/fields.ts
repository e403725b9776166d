import { clip } from '../shared/text.ts'
import { chooseByLabel } from '../shared/choice.ts'
import { aim, usableElement } from './aim.ts'
import { elementOf, Refused, unchangedElement } from './identity.ts'
import { isDisabled, isTextField } from './roles.ts'
import { secretKind } from './secrets.ts'
import { checkedState, isReadOnly, rawValue } from './states.ts'
import { contains, focusedElement } from './tree.ts'

const FORMATS: Record<string, string> = {
  date: 'YYYY-MM-DD',
  time: 'HH:MM',
  'datetime-local': 'YYYY-MM-DDTHH:MM',
  month: 'YYYY-MM',
  week: 'YYYY-Www',
  color: '#rrggbb',
  range: 'a number within its range and steps',
}

export interface FieldState {
  kind: 'text' | 'select' | 'file' | 'other'
  /** Never a secret's. */
  value?: string
  checked?: boolean | 'mixed'
  /** Typing here brings up suggestions. */
  suggests: boolean
  readOnly: boolean
  disabled: boolean
  multiple?: boolean
  expanded?: boolean
}

export function fieldState(id: number): FieldState {
  const element = elementOf(id)
  const isFile = element instanceof HTMLInputElement && element.type === 'file'
  const kind = isFile ? 'file' : element.localName === 'select' ? 'select' : isTextField(element) ? 'text' : 'other'
  return {
    kind,
    value: secretKind(element) ? undefined : (rawValue(element) ?? (element as HTMLElement).innerText),
    checked: checkedState(element),
    suggests: element.matches(
      '[role=combobox],[role=combobox] *,[aria-autocomplete=list],[aria-autocomplete=both],[class*=autocomplete i],[class*=typeahead i]',
    ),
    readOnly: isReadOnly(element),
    disabled: isDisabled(element),
    multiple: (element as HTMLInputElement).multiple,
    expanded: element.ariaExpanded ? element.ariaExpanded === 'true' : undefined,
  }
}

/** For inputs that take no typing. The page's own value setter is not seen from here, so React notices the change. */
function announceChange(element: Element): void {
  element.dispatchEvent(new Event('input', { bubbles: true, composed: true }))
  element.dispatchEvent(new Event('change', { bubbles: true }))
}

function refuseWhatWouldBeLost(field: HTMLInputElement | HTMLTextAreaElement, text: string): void {
  if (field.maxLength >= 0 && text.length > field.maxLength) {
    throw new Refused(`takes at most ${field.maxLength} characters, and the text has ${text.length}. Shorten it.`)
  }
  if (!(field instanceof HTMLInputElement)) return
  if (text.includes('\n')) throw new Refused('holds one line, and the text has a line break. To submit, press Enter.')
  if (field.type === 'number' && Number.isNaN(Number(text))) throw new Refused('takes only a number.')
  const format = FORMATS[field.type]
  if (!format) return
  const trial = field.cloneNode() as HTMLInputElement
  trial.value = text
  if (trial.value.toLowerCase() !== text.toLowerCase()) throw new Refused(`takes ${format}.`)
}

export function focus(id: number): void {
  const element = usableElement(id) as HTMLElement
  element.focus()
  if (!contains(element, focusedElement())) throw new Refused('does not take the keyboard focus. Click it instead.')
}

/** Focuses a field with its content selected, or sets it outright if it takes no typing. */
export async function beginFill(id: number, text: string, attempt: number): Promise<'type' | 'done'> {
  const element = usableElement(id)
  if (element.localName === 'select') throw new Refused('is a select. Use select.')
  if (!isTextField(element)) throw new Refused('is not a text field. Click it, or choose a field from the snapshot.')
  if (isReadOnly(element)) throw new Refused('is read-only. Click it: it may open a picker.')
  const field = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement ? element : undefined
  if (field) refuseWhatWouldBeLost(field, text)

  await aim(id, attempt, true).catch((error: unknown) => {
    // A placeholder drawn over a field does not stop typing; a dialog over it does.
    const cover = document.elementFromPoint(
      element.getBoundingClientRect().x + 4,
      element.getBoundingClientRect().y + 4,
    )
    const isOwnDecoration = element.parentElement !== document.body && element.parentElement?.contains(cover)
    if (!isOwnDecoration || getComputedStyle(cover!).position === 'fixed') throw error
  })
  focus(id)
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
  if (!contains(element, focusedElement())) throw new Refused('lost the focus before typing.', 'retry')
  return 'type'
}

/** Compares here, so that a secret never leaves the page. `value` is what the field holds instead. */
export function readBack(id: number, text: string): { same: boolean; value?: string } {
  const element = elementOf(id)
  const value = rawValue(element) ?? (element as HTMLElement).innerText
  // Editors turn line breaks into paragraphs and spaces into no-break spaces.
  const even = (each: string): string =>
    (element as HTMLElement).isContentEditable ? each.replace(/\s+/g, ' ').trim() : each.replaceAll('\r\n', '\n')
  return { same: even(value) === even(text), value: secretKind(element) ? undefined : value }
}

function optionsFor(select: HTMLSelectElement, text: string): HTMLOptionElement[] {
  if (isDisabled(select)) throw new Refused('is disabled. Do what enables it first.')
  if (document.querySelector(':modal') && !select.closest(':modal')) throw new Refused('is covered by a dialog.')
  const options = [...select.options]
  const pick = (wanted: string): HTMLOptionElement => {
    const choice = chooseByLabel(
      options,
      wanted,
      ({ label }) => label,
      ({ value }) => value,
    )
    if ('problem' in choice) throw new Refused(choice.problem)
    if (choice.chosen.matches(':disabled')) throw new Refused(`has "${clip(choice.chosen.label, 60)}" disabled.`)
    return choice.chosen
  }
  const isList = select.multiple && !options.some(({ label }) => label === text)
  return (isList ? text.split(/\s*,\s*/) : [text]).map(pick)
}

export function optionLabel(id: number, text: string): string {
  return optionsFor(unchangedElement(id) as HTMLSelectElement, text)
    .map(({ label }) => label)
    .join(', ')
}

/** Returns the label that was chosen. */
export function chooseOption(id: number, text: string): string {
  const select = unchangedElement(id) as HTMLSelectElement
  const chosen = optionsFor(select, text)
  select.focus()
  if (select.multiple) for (const option of select.options) option.selected = chosen.includes(option)
  else chosen[0]!.selected = true
  const label = rawValue(select)!
  announceChange(select)
  return label
}

export function hasFocus(id: number): boolean {
  return contains(elementOf(id), focusedElement())
}
