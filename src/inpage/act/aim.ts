import { isStroke, pointAlong, isSameStroke } from '../dom/layout/strokes.ts'
import { standInFor } from '../dom/controls/stand-ins.ts'
import { clip, squash } from '../../shared/text/strings.ts'
import { centre, framePlacement, intersection, isEmpty, viewport } from '../dom/layout/geometry.ts'
import { elementOf, Refused, unchangedElement } from '../dom/identity.ts'
import { controlRole, isDisabled, isTextRole } from '../dom/controls/roles.ts'
import { closest, contains, elementAt, parentOf } from '../dom/tree.ts'
import { visibleText } from '../read/reading.ts'
import type { Point, Rect } from '../types.ts'
import { isAnimated, skipTransitions } from '../watch/animations.ts'
import { nextFrame } from '../watch/quiet.ts'
import { expectFrame } from '../watch/watch.ts'
import { uncommittedField } from './uncommitted.ts'

export interface Aim {
  point: Point
  box: Rect
}

const ENABLING_PATIENCE_MS = 500
const FRACTIONS = [0.5, 0.25, 0.75, 0.08, 0.92]
// Other alignments get a target out from under a sticky header or footer.
const ALIGNMENTS = ['center', 'end', 'start'] as const

/** A tab or a menu's item is often filled by a link that says the same. */
function isOwnLink(link: Element, item: Element): boolean {
  const isItem = /^(tab|menuitem|option|treeitem)$/.test(item.role ?? '')
  return isItem && item.contains(link) && squash(link.textContent) === squash(item.textContent)
}

/** Whether a click on `hit` goes to `target`, and not to some other control inside it. */
export function reaches(hit: Element | null, target: Element): boolean {
  const standIns = [target, ...((target as HTMLInputElement).labels ?? []), standInFor(target)]
  // The text box in a combobox is a part of it.
  const isOtherControl = (each: Element): boolean => {
    const role = controlRole(each)
    if (role === undefined || (target.role === 'combobox' && isTextRole(role))) return false
    return !(role === 'link' && isOwnLink(each, target))
  }
  const receiver = closest(hit, (each) => standIns.includes(each) || isOtherControl(each))
  if (receiver && standIns.includes(receiver)) return true
  if (hit && isSameStroke(hit, target)) return true
  // Slotted text is hit as its host.
  return hit !== null && hit === (target.getRootNode() as ShadowRoot).host && target.querySelector('slot') !== null
}

function boxesOf(element: Element): Rect[] {
  if (isStroke(element) && element.checkVisibility()) {
    const points = FRACTIONS.map((share) => pointAlong(element, share))
    return points.map(({ x, y }) => ({ left: x - 2, top: y - 2, right: x + 2, bottom: y + 2 }))
  }
  const own = [...element.getClientRects()].filter((box) => !isEmpty(box))
  if (own.length > 0) return own
  // `display: contents`, or a box emptied by floats: its content is what can be hit.
  const range = document.createRange()
  range.selectNodeContents(element)
  return [...range.getClientRects()].filter((box) => !isEmpty(box))
}

function freePoint(drawn: Element, target: Element, skip: number): Point | undefined {
  const boxes = boxesOf(drawn).map((box) => intersection(box, viewport()))
  let last: Point | undefined
  let passed = 0
  for (const down of FRACTIONS) {
    for (const across of FRACTIONS) {
      for (const { left, top, right, bottom } of boxes.filter((box) => !isEmpty(box)).slice(0, 8)) {
        const point = { x: left + (right - left) * across, y: top + (bottom - top) * down }
        if (!reaches(elementAt(point), target)) continue
        last = point
        if (passed++ >= skip) return point
      }
    }
  }
  return last
}

function nameCover(cover: Element): string {
  const layer = closest(cover, (each) => /fixed|absolute|sticky/.test(getComputedStyle(each).position)) ?? cover
  const tag = `<${layer.localName}${layer.id ? `#${layer.id}` : layer.classList[0] ? `.${layer.classList[0]}` : ''}>`
  const text = clip(squash(visibleText(layer)), 60)
  return text ? `${clip(tag, 40)} "${text}"` : clip(tag, 40)
}

export function coveredBy(cover: Element | null): Refused {
  if (!cover) return new Refused('unavailable', 'cannot be scrolled into view.', 'Open what holds it first.', 'retry')
  return new Refused('unavailable', `is covered by ${nameCover(cover)}.`, 'Close or answer that first.', 'retry')
}

async function untilStill(element: Element): Promise<void> {
  const where = (): string => JSON.stringify(element.getBoundingClientRect())
  for (let frames = 0, last = ''; frames < 40 && last !== (last = where()); frames++) await nextFrame()
}

function refuseIfDisabled(element: Element): void {
  if (isDisabled(element)) throw new Refused('unavailable', 'is disabled.', 'Do what enables it first.')
}

/** For a plan. While a field's text is not committed, nobody knows whether leaving the field enables the element. */
export function refuseDisabled(id: number): void {
  if (!uncommittedField()) refuseIfDisabled(elementOf(id))
}

/** A person's press on a disabled button takes the focus from the field, and their next press finds it enabled. */
async function commitFieldFor(element: Element): Promise<void> {
  const field = isDisabled(element) && uncommittedField()
  if (!field) return
  field.blur()
  const giveUpAt = performance.now() + ENABLING_PATIENCE_MS
  while (isDisabled(element) && performance.now() < giveUpAt) await nextFrame()
  if (isDisabled(element)) field.focus()
}

export function usableElement(id: number, needsEnabled = true): Element {
  const element = unchangedElement(id)
  if (needsEnabled) refuseIfDisabled(element)
  const drawn = standInFor(element) ?? element
  if (boxesOf(drawn).length === 0 || getComputedStyle(drawn).visibility !== 'visible') {
    throw new Refused('unavailable', 'is not visible.', 'Open or hover over what holds it first.', 'retry')
  }
  return element
}

/** Checks a drag's destination before the drag begins. A disabled destination is allowed. */
export function refuseUnseen(id: number): void {
  usableElement(id, false)
}

/** Scrolls to the element and finds a point where the pointer would land on it. */
export async function aim(id: number, attempt: number, needsEnabled: boolean): Promise<Aim> {
  if (needsEnabled) await commitFieldFor(unchangedElement(id))
  const element = usableElement(id, needsEnabled)
  const drawn = standInFor(element) ?? element
  skipTransitions(drawn)
  if (attempt > 0 || isAnimated(drawn)) await untilStill(drawn)
  usableElement(id, needsEnabled)

  // A frame cannot tell whether it is on screen in its parent, which says so by asking again.
  const mustScroll = attempt > 0 && window !== top
  let point = mustScroll ? undefined : freePoint(drawn, element, attempt)
  for (const block of [...ALIGNMENTS.slice((Math.max(attempt, 1) - 1) % 3), ...ALIGNMENTS].slice(0, 3)) {
    if (point || (!mustScroll && layerOver(drawn))) break
    const boxed = drawn.getClientRects().length > 0 ? drawn : (drawn.firstElementChild ?? parentOf(drawn))
    boxed?.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' })
    // The page answers a scroll with the next frame, perhaps by pinning a header or recycling rows.
    expectFrame()
    await nextFrame()
    usableElement(id, needsEnabled)
    point = freePoint(drawn, element, attempt)
  }
  const box = boxesOf(drawn)[0] ?? drawn.getBoundingClientRect()
  if (point) return { point, box: { left: box.left, top: box.top, right: box.right, bottom: box.bottom } }

  const shown = intersection(box, viewport())
  throw coveredBy(isEmpty(shown) ? layerOver(drawn) : elementAt(centre(shown)))
}

/** The modal layer in front of an element. Scrolling gets nothing out from under one. */
export function layerOver(element: Element): Element | null {
  const layer = closest(elementAt(centre(viewport())), (each) => {
    if (each.matches(':modal')) return true
    const { width, height } = each.getBoundingClientRect()
    return width >= innerWidth * 0.95 && height >= innerHeight * 0.95 && getComputedStyle(each).position === 'fixed'
  })
  if (!layer || contains(layer, element) || closest(element, (each) => each.matches(':modal'))) return null
  // A panel beside its own backdrop, such as a drawer, may need scrolling to reach what is in it.
  const panel = closest(element, (each) => getComputedStyle(each).position === 'fixed')
  const isOnTop = panel && contains(panel, elementAt(centre(intersection(panel.getBoundingClientRect(), viewport()))))
  return isOnTop ? null : layer
}

/** Takes an aim in a child frame into this document's coordinates, and checks that nothing here is in the way. */
export function aimThroughFrame(id: number, inner: Aim, check: boolean): Aim {
  const frame = elementOf(id)
  const { x, y, scale } = framePlacement(frame)
  const point = { x: x + inner.point.x * scale, y: y + inner.point.y * scale }
  const { left, top, right, bottom } = inner.box
  const box = { left: x + left * scale, top: y + top * scale, right: x + right * scale, bottom: y + bottom * scale }
  const hit = elementAt(point)
  if (!check || hit === frame) return { point, box }
  throw coveredBy(hit)
}

/** Brings a field into view for the keyboard. A placeholder drawn over it stops no typing, but a dialog does. */
export async function approach(id: number, attempt: number): Promise<void> {
  const element = usableElement(id)
  const wrapper = element.parentElement === document.body ? null : element.parentElement
  const cover = (): Element | null => elementAt(centre(element.getBoundingClientRect()))
  const isDecorated = (): boolean => wrapper !== null && contains(wrapper, cover()) && !layerOver(element)
  if (!isDecorated()) await aim(id, attempt, true).catch((error: unknown) => isDecorated() || Promise.reject(error))
}

export function aimAtPoint(id: number, point: Point, needsEnabled: boolean): Aim {
  usableElement(id, needsEnabled)
  return { point, box: { left: point.x - 8, top: point.y - 8, right: point.x + 8, bottom: point.y + 8 } }
}
