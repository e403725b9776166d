// What each field held before the agent first acted on it. A framework overwrites a field's own default value.
import { squash } from '../../shared/text/strings.ts'
import { isCodeEditor } from '../act/code-editor.ts'
import { isEditingHost } from '../dom/controls/roles.ts'
import { checkedState, rawValue } from '../dom/controls/states.ts'
import { closest } from '../dom/tree.ts'
import { forgetMenuChoices, textOfTrigger } from './menu-choices.ts'

export const FIELDS =
  'input:not([type=hidden],[type=submit],[type=button],[type=image],[type=reset]),select,textarea,[contenteditable=""],[contenteditable=true],[role=checkbox],[role=radio],[role=switch],[role=combobox],[role=slider],[role=spinbutton]'

const BOXES = '[type=checkbox],[type=radio]'
const MOST_KEPT = 200
const firstValues = new Map<Element, string>()
/** A click on a radio button or on "select all" changes other boxes too. */
let otherBoxes = new WeakMap<Element, string>()

export function valueOf(field: Element): string {
  const checked = checkedState(field)
  if (checked !== undefined) return checked ? 'yes' : 'no'
  // An editor's `innerText` doubles its empty lines.
  if (field.matches('.cm-content')) return [...field.children].map(({ textContent }) => textContent).join('\n')
  return rawValue(field) ?? (textOfTrigger(field) || squash((field as HTMLElement).innerText))
}

export function fieldAround(element: Element): Element | undefined {
  const control = element.closest('label')?.control ?? element
  return closest(control, isCodeEditor) ?? closest(control, (each) => isEditingHost(each) || each.matches(FIELDS))
}

export function keepFirstValue(target: Element): void {
  const field = fieldAround(target)
  if (!field) return
  if (field.matches(BOXES))
    for (const box of (field.getRootNode() as ParentNode).querySelectorAll(BOXES))
      if (!otherBoxes.has(box)) otherBoxes.set(box, valueOf(box))
  const value = firstValueOf(field) ?? valueOf(field)
  firstValues.delete(field)
  if (firstValues.set(field, value).size > MOST_KEPT) firstValues.delete(firstValues.keys().next().value!)
}

/** A change has left. The fields that hold one of the `unsent` values were no part of it. */
export function forgetFirstValues(unsent: string[]): void {
  for (const field of firstValues.keys()) if (!unsent.includes(valueOf(field))) firstValues.delete(field)
  otherBoxes = new WeakMap()
  forgetMenuChoices()
}

/** The fields that the agent has acted on, the latest last. */
export function touchedFields(): Element[] {
  return [...firstValues.keys()].filter(({ isConnected }) => isConnected)
}

export function firstValueOf(field: Element): string | undefined {
  return firstValues.get(field) ?? otherBoxes.get(field)
}
