import { observe, onMutations } from '../watch/mutations.ts'
import { Tracked } from '../dom/tracked.ts'
import { forEachElement, shadowOf } from '../dom/tree.ts'

/**
 * Tracks the elements that are drawn away from their parents. A walk may skip an off-screen
 * subtree only because these are known.
 */
const positioned = new Set<Element>()
const unsurveyed = new Set<Element>([document.documentElement])
const popovers = new Tracked('[popover]')
const MOST_PENDING = 2000

export function surveyAgain(element: Element = document.documentElement): void {
  if (unsurveyed.size > MOST_PENDING) unsurveyed.clear()
  else if (element !== document.documentElement) return void unsurveyed.add(element)
  unsurveyed.add(document.documentElement)
}

onMutations((records) => {
  for (const { type, target, addedNodes } of records) {
    if (type === 'attributes') surveyAgain(target as Element)
    if (target instanceof HTMLStyleElement) surveyAgain()
    for (const node of addedNodes) {
      if (node instanceof Element) surveyAgain(node instanceof HTMLStyleElement ? undefined : node)
    }
  }
})
// A late style sheet or a new size moves things with no mutation.
document.addEventListener('load', ({ target }) => target instanceof HTMLLinkElement && surveyAgain(), true)
addEventListener('resize', () => surveyAgain())

function classify(element: Element): void {
  // The shapes in a drawing cannot be positioned, and there may be thousands.
  if (element instanceof SVGElement && element.localName !== 'svg') return
  const { position } = getComputedStyle(element)
  if (position === 'fixed' || position === 'absolute') positioned.add(element)
  else positioned.delete(element)
  const shadow = shadowOf(element)
  if (shadow) observe(shadow)
}

function hasUnsurveyedAncestor(element: Element): boolean {
  for (let parent = element.parentElement; parent; parent = parent.parentElement) {
    if (unsurveyed.has(parent)) return true
  }
  return false
}

export function positionedElements(): Element[] {
  for (const root of unsurveyed) {
    if (!root?.isConnected || hasUnsurveyedAncestor(root)) continue
    classify(root)
    forEachElement(root, classify)
    const shadow = shadowOf(root)
    if (shadow) forEachElement(shadow, classify)
  }
  unsurveyed.clear()
  // Showing a popover changes no attribute.
  for (const popover of popovers.all) positioned.add(popover)
  for (const element of positioned) if (!element.isConnected) positioned.delete(element)
  return [...positioned].filter((element) => element.checkVisibility())
}
