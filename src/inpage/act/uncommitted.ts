// Some pages take a field's text only when it loses the focus, and enable their button then.
import { focusedElement } from '../dom/tree.ts'

let edited: WeakRef<Element> | undefined

export function noteEdited(field: Element): void {
  edited = new WeakRef(field)
}

/** The field that was typed into last, while it still has the focus. */
export function uncommittedField(): HTMLElement | undefined {
  const field = edited?.deref()
  return field && field === focusedElement() ? (field as HTMLElement) : undefined
}
