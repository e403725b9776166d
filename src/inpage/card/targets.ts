// What the agent has acted on, since a card must also tell of the inputs that led up to its own.
import { contains } from '../dom/tree.ts'
import { keepFirstValue } from './first-values.ts'
import { noteInMenus } from './menu-choices.ts'

interface Target {
  element: Element
  /** Its row at that time. The page may since have hidden the row, or moved the control out of it. */
  row?: Element
}

const MOST_KEPT = 30
let targets: Target[] = []

/** Call before each action on an element. */
export function noteTarget(element: Element, row: Element | undefined): void {
  keepFirstValue(element)
  noteInMenus(element, targets.at(-1)?.element)
  targets = [...targets.slice(-MOST_KEPT), { element, row }]
}

export function latestTarget(): Element | undefined {
  return targets.at(-1)?.element
}

/** The last thing that was used before the agent went into a dialog, a menu or an editor. */
export function openerOf(...popups: Element[]): Target | undefined {
  return targets.findLast(({ element }) => !popups.some((popup) => contains(popup, element)))
}
