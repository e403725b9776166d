import { noteTarget } from '../card/targets.ts'
import { elementOf } from '../dom/identity.ts'
import { cssPath } from '../find/locate.ts'
import { rowOf } from '../dom/rows.ts'

interface Subject {
  id: number
  element: Element
  root: ParentNode
  path: string
  row?: { element: Element; text: string }
}

let subject: Subject | undefined

/** Remembers an action's target, whose id ends if the action changes its name or row. */
export function rememberSubject(id: number): void {
  const element = elementOf(id)
  const row = rowOf(element)
  noteTarget(element, row)
  const root = element.getRootNode() as ParentNode
  subject = { id, element, root, path: cssPath(element), row: row && { element: row, text: row.textContent } }
}

/** Whether the target's row has come to show another record. A row that only gains text, such as a hint, has not. */
export function isRecycled(id: number): boolean {
  if (subject?.id !== id || !subject.row) return false
  const { element, row } = subject
  // An editor's own text is part of its row's.
  if ((element as HTMLElement).isContentEditable) return false
  const words = new Set(row.element.textContent.split(/\s+/))
  return !row.element.textContent.includes(row.text) && row.text.split(/\s+/).some((word) => !words.has(word))
}

function isSameField(one: Element, other: Element): boolean {
  const names = ['id', 'name', 'type', 'role', 'aria-label', 'placeholder']
  const isNamed = one.matches('[id],[name],[aria-label],[placeholder]')
  return isNamed && names.every((name) => one.getAttribute(name) === other.getAttribute(name))
}

/** The element that was acted on, or the field that the page has put in its place. */
export function subjectOf(id: number): Element {
  if (subject?.id !== id) return elementOf(id)
  if (subject.element.isConnected) return subject.element
  const successor = subject.root.querySelector(subject.path)
  const isSuccessor = successor?.isConnected && isSameField(subject.element, successor)
  return isSuccessor && rowOf(successor)?.textContent === subject.row?.text ? successor : elementOf(id)
}
