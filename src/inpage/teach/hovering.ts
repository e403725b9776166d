// Tells whether a control is there only while the pointer rests on its menu or its row.
import { CONTROL_SELECTOR } from '../dom/controls/roles.ts'
import { ancestry } from '../dom/tree.ts'

const HOLDERS = 'li,tr,[role=row],[role=listitem]'
const DEEPEST = 6

let shown = new WeakSet<Element>()

/** Call when the page has settled after a gesture. */
export function noteShownControls(): void {
  const isShown = (control: Element): boolean =>
    control.checkVisibility({ visibilityProperty: true }) &&
    control.getBoundingClientRect().right + scrollX > 0 &&
    control.getBoundingClientRect().bottom + scrollY > 0
  shown = new WeakSet([...document.querySelectorAll(CONTROL_SELECTOR)].filter(isShown))
}

/** The control to hover over, if this one has appeared beside it with no gesture to explain that. `last` took the last one. */
export function revealerOf(control: Element, last: Element | undefined): Element | undefined {
  if (shown.has(control) || !control.matches(CONTROL_SELECTOR)) return undefined
  for (const holder of ancestry(control).slice(1, DEEPEST)) {
    const others = [...holder.querySelectorAll(CONTROL_SELECTOR)].filter((each) => shown.has(each))
    if (others.length === 0) continue
    const isOwn = others.length === 1 || holder.closest(HOLDERS) !== null
    return isOwn && !(last && holder.contains(last)) ? others[0] : undefined
  }
  return undefined
}
