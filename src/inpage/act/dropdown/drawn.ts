import { squash } from '../../../shared/text/strings.ts'
import { centre, intersection, isEmpty, viewport } from '../../dom/layout/geometry.ts'
import { contains, elementAt, forEachElement, shadowOf } from '../../dom/tree.ts'

export function isDrawn(element: Element): boolean {
  if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false
  const { width, height } = element.getBoundingClientRect()
  return width > 1 && height > 1
}

export function isOnTop(element: Element): boolean {
  const shown = intersection(element.getBoundingClientRect(), viewport())
  return !isEmpty(shown) && contains(element, elementAt(centre(shown)))
}

/** The element and all that is in it, through shadow roots and slots. */
export function elementsIn(root: Element): Element[] {
  const all = [root]
  const shadow = shadowOf(root)
  for (const each of shadow ? [shadow, root] : [root]) forEachElement(each, (element) => all.push(element))
  if (!(root.getRootNode() instanceof ShadowRoot)) return all
  // What a component shows in a slot lies outside it in the document.
  const slots = [root, ...root.querySelectorAll('slot')].filter((each) => each instanceof HTMLSlotElement)
  return [...all, ...slots.flatMap((slot) => slot.assignedElements().flatMap(elementsIn))]
}

export function drawnElements(): Element[] {
  return elementsIn(document.body).filter(isDrawn)
}

/** The text that the element holds itself, and not through its children. */
export function ownText(element: Element): string {
  return squash([...element.childNodes].map((node) => (node instanceof Text ? node.data : ' ')).join(''))
}

export function hasClass(element: Element, pattern: RegExp): boolean {
  return pattern.test(element.getAttribute('class') ?? '')
}
