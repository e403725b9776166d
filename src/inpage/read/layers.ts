import { centre, intersection, isEmpty, isPerceptible, viewport } from '../dom/layout/geometry.ts'
import { CONTROL_SELECTOR } from '../dom/controls/roles.ts'
import { Tracked } from '../dom/tracked.ts'
import { ancestry, contains, elementAt, outermost } from '../dom/tree.ts'

export interface Layers {
  /** The elements that make up an open modal. */
  modal: Element[]
  /** Whether the rest of the page is out of reach. */
  covers: boolean
}

const MOST_SAMPLES = 40
const statedModals = new Tracked('[aria-modal=true]')

function hitAtCentre(element: Element): Element | null {
  const shown = intersection(element.getBoundingClientRect(), viewport())
  return isEmpty(shown) ? null : elementAt(centre(shown))
}

function fillsViewport(element: Element): boolean {
  // Far quicker to ask than its box.
  if ((element as HTMLElement).offsetWidth < innerWidth / 2) return false
  const { left, top, right, bottom } = intersection(element.getBoundingClientRect(), viewport())
  return right - left > innerWidth * 0.95 && bottom - top > innerHeight * 0.95
}

/** Whether the element, or a backdrop that it draws as a pseudo-element, is on top at two corners of the screen. */
function spansCorners(element: Element, corners: (Element | null)[]): boolean {
  if (corners.every((hit) => hit === element)) return true
  return fillsViewport(element) && corners.filter((hit) => contains(element, hit)).length >= 2
}

/** An app's own full-window frame fills the viewport too, but has no content beneath it. */
function hidesContent(backdrop: Element): boolean {
  let samples = 0
  for (const element of document.querySelectorAll(`${CONTROL_SELECTOR},h1,h2,h3,p,td,li`)) {
    if (backdrop.contains(element) || element.contains(backdrop)) continue
    if (!isPerceptible(element)) continue
    const hit = hitAtCentre(element)
    if (hit && contains(backdrop, hit)) return true
    if (hit && ++samples > MOST_SAMPLES) break
  }
  return false
}

function cornerHits(): (Element | null)[] {
  return [2, innerWidth - 20].flatMap((x) => [2, innerHeight - 20].map((y) => elementAt({ x, y })))
}

/** Finds the modal by what is drawn on top, since many have no ARIA. */
export function findLayers(positioned: Element[]): Layers {
  const native = positioned.filter((element) => element.matches(':modal'))
  const topmost = native.find((dialog) => contains(dialog, hitAtCentre(dialog))) ?? native.at(-1)
  if (topmost) return { modal: [topmost], covers: true }

  const layers = new Set(positioned)
  // Hit tests are slow, and most pages have no layer that could be a backdrop.
  const mayHaveBackdrop = positioned.some(fillsViewport) || (layers.size > 0 && layers.has(elementAt({ x: 2, y: 2 })!))
  const corners = mayHaveBackdrop ? cornerHits() : []
  const around = corners.flatMap(ancestry).filter((element) => layers.has(element))
  const backdrop = [...new Set(around)].find((element) => spansCorners(element, corners) && hidesContent(element))
  if (backdrop) {
    const above = positioned.filter((each) => !contains(each, backdrop) && contains(each, hitAtCentre(each)))
    return { modal: outermost([backdrop, ...above]), covers: true }
  }
  return { modal: outermost(statedModals.all.filter((each) => contains(each, hitAtCentre(each)))), covers: false }
}
