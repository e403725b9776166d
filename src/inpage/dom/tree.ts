import type { Point } from '../types.ts'

// An isolated world cannot see closed shadow roots; the main process finds them and hands them in.
const closedRoots = new WeakMap<Element, ShadowRoot>()

export function addClosedRoot(root: ShadowRoot): void {
  closedRoots.set(root.host, root)
}

export function shadowOf(element: Element): ShadowRoot | undefined {
  return element.shadowRoot ?? closedRoots.get(element)
}

/** The parent in the tree as it is drawn, through slots and shadow roots. */
export function parentOf(node: Node): Element | null {
  const parent = node.parentElement
  if (!parent) return node.parentNode instanceof ShadowRoot ? node.parentNode.host : null
  const shadow = shadowOf(parent)
  if (!shadow) return parent
  if (shadow.mode === 'open') return (node as Element).assignedSlot ?? parent
  // A closed root hides `assignedSlot`.
  const name = (node as Partial<Element>).slot ?? ''
  return [...shadow.querySelectorAll('slot')].find((slot) => slot.name === name) ?? parent
}

export function closest(start: Element | null, test: (element: Element) => boolean): Element | undefined {
  for (let element = start; element; element = parentOf(element)) if (test(element)) return element
  return undefined
}

/** The element and its ancestors, innermost first. */
export function ancestry(start: Element | null): Element[] {
  const all: Element[] = []
  for (let element = start; element; element = parentOf(element)) all.push(element)
  return all
}

export function contains(ancestor: Element, element: Element | null): boolean {
  return closest(element, (each) => each === ancestor) !== undefined
}

/** Leaves out those that are inside another. */
export function outermost(elements: Element[]): Element[] {
  if (elements.length < 2) return elements
  const all = new Set(elements)
  return [...all].filter((element) => !closest(parentOf(element), (each) => all.has(each)))
}

/** The matches of a selector that seldom has any. Asking for one is far quicker than asking for a list. */
export function fewIn<Match extends Element>(root: ParentNode, selector: string): Match[] {
  return root.querySelector(selector) ? [...root.querySelectorAll<Match>(selector)] : []
}

/** Every element under `root`, those in shadow roots included. */
export function forEachElement(root: ParentNode, visit: (element: Element) => void): void {
  const elements = root.querySelectorAll('*')
  for (let index = 0, { length } = elements; index < length; index++) {
    const element = elements[index]!
    visit(element)
    const shadow = shadowOf(element)
    if (shadow) forEachElement(shadow, visit)
  }
}

/** The document and every shadow root in it. */
export function roots(): ParentNode[] {
  const found: ParentNode[] = [document]
  forEachElement(document, (element) => {
    const shadow = shadowOf(element)
    if (shadow) found.push(shadow)
  })
  return found
}

function innermost(start: Element | null, inside: (root: ShadowRoot) => Element | null): Element | null {
  const root = start && shadowOf(start)
  const inner = root && inside(root)
  return inner && inner.getRootNode() === root ? innermost(inner, inside) : start
}

export function elementAt({ x, y }: Point): Element | null {
  return innermost(document.elementFromPoint(x, y), (root) => root.elementFromPoint(x, y))
}

export function focusedElement(): Element | null {
  return innermost(document.activeElement, (root) => root.activeElement)
}
