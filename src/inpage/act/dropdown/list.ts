// One dropdown's own list: the one that it names, or else what its opening brought up.
import { identify } from '../../dom/identity.ts'
import { isDisabled } from '../../dom/controls/roles.ts'
import { ancestry, closest, contains, focusedElement, outermost } from '../../dom/tree.ts'
import type { Point } from '../../types.ts'
import { nextFrame } from '../../watch/quiet.ts'
import { expectFrame } from '../../watch/watch.ts'
import { openedWithEditor } from '../cells.ts'
import { subjectOf } from '../subject.ts'
import { drawnElements, isDrawn, isOnTop } from './drawn.ts'
import { type Item } from './items.ts'
import { boxAround, controlIn, LISTS, openingSpot, saysExpanded } from './widget.ts'

const FARTHEST_FROM_CONTROL = 40

/** The dropdown that is being worked. */
export let current: {
  control: Element
  box: Element
  /** What was drawn before the latest click that opened something. */
  known: WeakSet<Element>
  /** The lists that were open before that click. */
  kept: Element[]
  items: Item[]
  picked?: { item: Item; lists: Element[] }
}

function namedLists(): Element[] {
  const { control, box } = current
  const namers = [control, control.closest('[role=combobox]'), focusedElement()].filter(
    (each) => each !== null && (contains(box, each) || each.contains(control)),
  )
  const ids = namers.flatMap((each) =>
    `${each!.getAttribute('aria-controls')} ${each!.getAttribute('aria-owns')}`.split(' '),
  )
  const named = ids.flatMap((id) => (control.getRootNode() as Document).getElementById(id) ?? [])
  // A list that is only for screen readers lies beside the one that is drawn.
  const drawn = named.filter((list) => list.checkVisibility()).flatMap((list) => closest(list, isDrawn) ?? [])
  return drawn.filter((list) => !contains(list, control) && (list.matches(LISTS) || !contains(box, list)))
}

function newLists(): Element[] {
  const { known, control } = current
  return outermost(drawnElements().filter((each) => !known.has(each) && !contains(each, control)))
}

export function lists(): Element[] {
  const named = namedLists()
  const kept = current.kept.filter(isDrawn)
  const isSubmenuOpen = kept.some((list) => list.querySelector('[aria-haspopup],[aria-expanded]'))
  const fresh = named.length > 0 && !isSubmenuOpen ? [] : newLists()
  return outermost([
    ...new Set([
      ...named,
      ...kept,
      ...fresh.filter(
        (each) => each.matches(LISTS) || !contains(current.box, each) || each.querySelector(LISTS) || isFloating(each),
      ),
    ]),
  ])
}

function isFloating(element: Element): boolean {
  const around = ancestry(element).filter((each) => !contains(each, current.control))
  return around.some((each) => /absolute|fixed/.test(getComputedStyle(each).position)) && !overlapsBox(element, -2)
}

function overlapsBox(element: Element, margin: number): boolean {
  const [one, other] = [element.getBoundingClientRect(), current.box.getBoundingClientRect()]
  const gap = Math.max(one.top - other.bottom, other.top - one.bottom, one.left - other.right, other.left - one.right)
  return gap <= margin
}

/** For a dropdown that was opened before this action, and does not name its list. */
function listsNearby(drawn: Element[], isExpanded: boolean): Element[] {
  const all = drawn.flatMap((each) =>
    each.matches(LISTS) ? each : each.matches('[role=option]') ? (each.closest(LISTS) ?? each.parentElement!) : [],
  )
  const others = [...new Set(all)].filter((list) => !contains(list, current.control))
  const near = others.filter((list) => overlapsBox(list, FARTHEST_FROM_CONTROL) && (isExpanded || isFloating(list)))
  return isExpanded && near.length === 0
    ? others.filter((list) => isOnTop(list) && closest(list, (each) => getComputedStyle(each).position === 'fixed'))
    : near
}

/** Starts work on a dropdown. `isList` says that it is a list which never closes. */
export function beginChoosing(id: number): { isOpen: boolean; isList: boolean; isCombobox: boolean } {
  const control = controlIn(subjectOf(id))
  const earlier = current?.control === control ? lists() : []
  const drawn = drawnElements()
  current = { control, box: boxAround(control), known: new WeakSet(drawn), kept: [], items: [] }
  const isList = control.matches(LISTS)
  const expanded = saysExpanded(control)
  if (isList) current.kept = [control]
  else if (expanded && earlier.length > 0) current.kept = earlier
  else if (expanded !== false && namedLists().length === 0) current.kept = listsNearby(drawn, expanded === true)
  if (expanded === undefined && lists().length === 0)
    current.kept = openedWithEditor(control, drawn).filter((each) => each.textContent.trim() && isFloating(each))
  const isCombobox = control.matches('input,[role=combobox],[aria-haspopup=listbox]') || current.box !== control
  return { isOpen: isList || (expanded ?? lists().length > 0), isList, isCombobox }
}

/** What to click to open it. With no point, any free one will do. */
export async function opener(): Promise<{ id: number; point?: Point }> {
  const { control, box } = current
  if (!isOnTop(box) && !isDisabled(control)) {
    box.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' })
    expectFrame()
    await nextFrame()
  }
  const spot = isDisabled(control) ? undefined : openingSpot(control, box)
  // The pointer's arrival may redraw the part that was hit, so the box is the target where it can be.
  return spot
    ? { id: identify(spot.element === control ? control : box), point: spot.point }
    : { id: identify(control) }
}
