import { elementOf } from './identity.ts'
import { cssPath } from './locate.ts'

let subject: { id: number; element: Element; root: ParentNode; path: string } | undefined

/** Remembers an action's target, whose id ends if the action changes its name or row. */
export function rememberSubject(id: number): void {
  const element = elementOf(id)
  subject = { id, element, root: element.getRootNode() as ParentNode, path: cssPath(element) }
}

function isSameField(one: Element, other: Element): boolean {
  const names = ['id', 'name', 'type', 'role', 'aria-label', 'placeholder']
  const isNamed = one.matches('[id],[name],[aria-label],[placeholder]')
  return isNamed && names.every((name) => one.getAttribute(name) === other.getAttribute(name))
}

/** For reading back: the element that was acted on, or the same field as the page has rebuilt it. */
export function subjectOf(id: number): Element {
  if (subject?.id !== id) return elementOf(id)
  if (subject.element.isConnected) return subject.element
  const successor = subject.root.querySelector(subject.path)
  return successor?.isConnected && isSameField(subject.element, successor) ? successor : elementOf(id)
}
