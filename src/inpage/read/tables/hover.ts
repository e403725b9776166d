// A row that the pointer happens to rest on may show its actions, which are no part of its record.
import { isPerceptible } from '../../dom/layout/geometry.ts'
import { PRESSABLE } from '../../find/list-surroundings.ts'

const MOST_COMPARED = 20
const MOST_ELEMENTS = 200

/** Two elements with equal tags and attributes differ in style only by what is around them. */
function kindOf(element: Element): string {
  return JSON.stringify([element.localName, ...['class', 'style', 'hidden'].map((name) => element.getAttribute(name))])
}

function isInSight(element: Element): boolean {
  return isPerceptible(element) && element.getBoundingClientRect().right + scrollX > 0
}

/** The links and buttons of the hovered row, or the boxes around them, that every other row has and hides. */
export function shownByHover(rows: Element[]): Element[] {
  const hovered = rows.find((row) => row.matches(':hover'))
  const others = rows.filter((row) => row !== hovered).slice(0, MOST_COMPARED)
  if (!hovered || others.length === 0) return []
  const actionsIn = (row: Element): Element[] =>
    [...row.querySelectorAll(`${PRESSABLE},:has(${PRESSABLE})`)].slice(0, MOST_ELEMENTS)
  const kinds = others.map((row) => Map.groupBy(actionsIn(row), kindOf))
  return actionsIn(hovered).filter((element) =>
    kinds.every((row) => row.get(kindOf(element))?.some(isInSight) === false),
  )
}
