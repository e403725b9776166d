// The part of a page's own dropdown that is there when it is closed.
import { controlRole, isTextField } from '../../dom/controls/roles.ts'
import { secretKind } from '../../dom/controls/secrets.ts'
import { isReadOnly } from '../../dom/controls/states.ts'
import { centre } from '../../dom/layout/geometry.ts'
import { ancestry, contains, elementAt } from '../../dom/tree.ts'
import type { Point } from '../../types.ts'
import { elementsIn, hasClass, isDrawn, ownText } from './drawn.ts'

export const LISTS = '[role=listbox],[role=menu],[role=tree],[role=radiogroup]'
const CONTROLS = '[role=combobox],[aria-haspopup],input:not([type=hidden],[aria-hidden=true])'
const MOST_WRAPPERS = 5
const REMOVER = /remove|clear|close|delete/i
const ACROSS = [0.5, 0.7, 0.3, 0.8, 0.15]

/** A target may be the box that is drawn around the control. */
export function controlIn(target: Element): Element {
  if (target.matches(`${CONTROLS},${LISTS}`)) return target
  const inner = elementsIn(target).filter((each) => each.matches(CONTROLS) && !each.closest(LISTS))
  return inner.length === 1 ? inner[0]! : target
}

function hasFrame(element: Element): boolean {
  const { borderBottomWidth, boxShadow } = getComputedStyle(element)
  return parseFloat(borderBottomWidth) > 0 || boxShadow !== 'none' || element.querySelector(':scope>fieldset') !== null
}

/** The box that a person takes for the control. A library's bare input lies in one, beside the chosen values. */
export function boxAround(control: Element): Element {
  const root = control.getRootNode()
  if (!(control instanceof HTMLInputElement))
    return root instanceof ShadowRoot && !isDrawn(control) ? root.host : control
  const around = ancestry(control)
    .slice(0, MOST_WRAPPERS)
    .filter(
      (each) =>
        !each.matches('html,body,form') &&
        each.querySelectorAll('input:not([type=hidden],[aria-hidden=true])').length < 2,
    )
  return around.find(hasFrame) ?? around[1] ?? control
}

export function isSearchable(element: Element): boolean {
  // An input that asks for no keyboard only holds the focus, and a letter in it may choose an option.
  return (
    isTextField(element) && !isReadOnly(element) && element.getAttribute('inputmode') !== 'none' && !secretKind(element)
  )
}

export function saysExpanded(control: Element): boolean | undefined {
  const stated = control.closest('[role=combobox][aria-expanded]')?.ariaExpanded ?? control.ariaExpanded
  return stated ? stated === 'true' : undefined
}

export function saysMultiple(box: Element, lists: Element[]): boolean {
  const around = [box, ...lists].flatMap((each) => ancestry(each).slice(0, each === box ? 2 : MOST_WRAPPERS))
  // A wrapper of several dropdowns says nothing about this one.
  return around
    .filter((each) => each.querySelectorAll('[role=combobox]').length < 2 && !each.matches('html,body'))
    .some((each) => each.hasAttribute('multiple') || hasClass(each, /multi(ple|-?select)?\b/i))
}

/** Each piece of text that the box shows, such as a value or a chip. What can be typed over is not among them. */
export function piecesIn(box: Element, lists: Element[]): string[] {
  const parts = elementsIn(box).filter(
    (each) => !each.matches('label,legend,legend *,style') && !lists.some((list) => contains(list, each)),
  )
  const textOf = (each: Element): string =>
    each instanceof HTMLInputElement ? (each.readOnly ? each.value : '') : ownText(each)
  return parts.filter((each) => textOf(each) && isDrawn(each)).map(textOf)
}

/**
 * Where to click, if the control's own middle will not do: its value may be drawn over it, or a chip's cross may be
 * there, which would undo a choice.
 */
export function openingSpot(control: Element, box: Element): { element: Element; point: Point } | undefined {
  const isHarmless = (hit: Element | null): hit is Element => {
    if (!contains(box, hit)) return false
    const between = ancestry(hit).filter((each) => each !== box && each !== control && contains(box, each))
    return !between.some((each) => hasClass(each, REMOVER) || /^(button|link)$/.test(controlRole(each) ?? ''))
  }
  const middle = elementAt(centre(control.getBoundingClientRect()))
  if (isDrawn(control) && contains(control, middle) && isHarmless(middle)) return undefined
  const { left, width, top, height } = box.getBoundingClientRect()
  for (const across of ACROSS) {
    const point = { x: left + width * across, y: top + height / 2 }
    const element = elementAt(point)
    if (isHarmless(element)) return { element, point }
  }
  return undefined
}
