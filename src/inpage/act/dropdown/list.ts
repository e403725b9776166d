// One dropdown's own list: the one that it names, or else what its opening brought up.
import { squash } from '../../../shared/text/strings.ts'
import { identify } from '../../dom/identity.ts'
import { isDisabled } from '../../dom/controls/roles.ts'
import { ancestry, closest, contains, focusedElement, outermost } from '../../dom/tree.ts'
import type { Point } from '../../types.ts'
import { takeNotices, watchForNotices } from '../../watch/notices.ts'
import { nextFrame } from '../../watch/quiet.ts'
import { expectFrame } from '../../watch/watch.ts'
import { openedWithEditor } from '../cells.ts'
import { subjectOf } from '../subject.ts'
import { drawnElements, elementsIn, isDrawn, isOnTop, ownText } from './drawn.ts'
import {
  isBranch,
  isHighlighted,
  isMarked,
  isOneOfSeveral,
  isTicked,
  isUnavailable,
  itemsIn,
  levelOf,
  menuOf,
  twistyOf,
  type Item,
} from './items.ts'
import {
  boxAround,
  controlIn,
  isSearchable,
  LISTS,
  openingSpot,
  piecesIn,
  saysExpanded,
  saysMultiple,
} from './widget.ts'

const FARTHEST_FROM_CONTROL = 40

export interface Option {
  /** Its place in the latest listing. */
  index: number
  label: string
  text: string
  hasRole: boolean
  isDisabled: boolean
  isBranch: boolean
  /** It is a tree's node, and `isFolded` if it has an arrow that shows more. */
  isNode: boolean
  isFolded: boolean
  isExpanded: boolean
  /** Greater for an option that is deeper in a tree, or in a later submenu. */
  level: number
  /** The list says that it is chosen, in a way that cannot mean "under the pointer". */
  isChosen: boolean
  isMarked: boolean
}

export interface Listing {
  options: Option[]
  takesSeveral: boolean
  /** The field that filters the list, with what it holds. */
  search?: { id: number; value: string }
  /** The texts in the closed dropdown. */
  pieces: string[]
}

let current: {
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

function searchField(open: Element[]): Element | undefined {
  const { control, box, known } = current
  const focused = focusedElement()
  const isOwn =
    focused && (contains(box, focused) || !known.has(focused) || open.some((list) => contains(list, focused)))
  const inList = open.flatMap((list) => [...list.querySelectorAll('input')]).filter(isDrawn)
  return [...(isOwn ? [focused] : []), control, ...inList].find(isSearchable)
}

export function listOptions(): Listing {
  // Options that came and went during the search are no news.
  takeNotices()
  watchForNotices()
  const open = lists()
  const items = (current.items = itemsIn(open))
  const takesSeveral = saysMultiple(current.box, open) || items.some(isOneOfSeveral)
  const menus = [...new Set(items.map(menuOf))]
  const options = items.map((item, index) => ({
    index,
    label: item.label,
    text: item.text,
    hasRole: item.hasRole,
    isDisabled: isUnavailable(item),
    isBranch: isBranch(item),
    isNode: item.element.role === 'treeitem',
    isFolded: twistyOf(item) !== undefined,
    isExpanded: item.element.ariaExpanded === 'true',
    level: levelOf(item, menus),
    isChosen: isTicked(item) || (takesSeveral && isMarked(item) && !isHighlighted(item)),
    isMarked: isMarked(item),
  }))
  const field = searchField(open)
  const search = field && { id: identify(field), value: (field as HTMLInputElement).value ?? field.textContent }
  return { options, takesSeveral, search, pieces: piecesIn(current.box, open) }
}

/** The id of what to click, to choose an option of the latest listing or to unfold it. */
export function pickOption(index: number, unfolds: boolean): number {
  const item = current.items[index]!
  current.kept = lists()
  current.known = new WeakSet(drawnElements())
  current.picked = { item, lists: current.kept }
  return identify((unfolds && twistyOf(item)) || item.handle)
}

/** Scrolls the last list to its start, or on past the options that are drawn. Says whether it moved. */
export async function scrollOptions(toStart: boolean): Promise<boolean> {
  const last = current.items.at(-1)?.element
  const around = ancestry(last ?? null).filter((each) => !contains(each, current.control) || each === current.control)
  const scroller = around
    .slice(1)
    .find((each) => each.scrollHeight > each.clientHeight + 4 && getComputedStyle(each).overflowY !== 'visible')
  if (!last || !scroller) return false
  const before = scroller.scrollTop
  const step = Math.max(
    last.getBoundingClientRect().top - scroller.getBoundingClientRect().top,
    scroller.clientHeight / 2,
  )
  scroller.scrollTo({ top: toStart ? 0 : before + step, behavior: 'instant' })
  if (Math.abs(scroller.scrollTop - before) < 1) return false
  expectFrame()
  await nextFrame()
  return true
}

export interface Aftermath {
  /** Escape would go to the list, and not to a dialog around it or over it. */
  isOpen: boolean
  /** The control states that it is expanded. */
  saysOpen: boolean
  /** The number of options that are drawn. */
  size: number
  pieces: string[]
  /** What the control holds, if it can be typed into. */
  typed?: string
  /** The option that was clicked now has a tick, or a mark that outlasts the pointer. */
  isChosen: boolean
  /** The list's own buttons. `isBare` says that it shows nothing else but its options and a heading. */
  buttons: { id: number; label: string }[]
  isBare: boolean
}

export function afterChoosing(): Aftermath {
  const { control, box, picked } = current
  const open = (picked?.lists ?? lists()).filter(isDrawn)
  const items = itemsIn(open)
  const shown = items.length > 0 ? items.map(({ element }) => element) : open
  const isOpen = saysExpanded(control) !== false && shown.some(isOnTop)
  const item = picked && (items.find(({ text }) => text === picked.item.text) ?? picked.item)
  const lasts =
    !isOpen ||
    control.matches(LISTS) ||
    (item && (isOneOfSeveral(item) || saysMultiple(box, open)) && !isHighlighted(item))
  const rest = isOpen
    ? open.flatMap(elementsIn).filter((each) => isDrawn(each) && !items.some(({ element }) => contains(element, each)))
    : []
  const buttons = rest.filter((each) => each.matches('button,[role=button]') && each.textContent.trim())
  return {
    isOpen,
    saysOpen: saysExpanded(control) === true,
    size: items.length,
    pieces: piecesIn(box, open),
    typed: isSearchable(control) ? (control as HTMLInputElement).value : undefined,
    isChosen: item !== undefined && (isTicked(item) || (lasts === true && isMarked(item))),
    buttons: buttons.map((button) => ({ id: identify(button), label: squash(button.textContent) })),
    isBare: rest.every((each) => !ownText(each) || each.closest('h1,h2,h3,h4,button,[role=button]')),
  }
}

/** For a list that Escape does not close. */
export function leaveDropdown(): void {
  const focused = focusedElement()
  if (contains(current.box, focused)) (focused as HTMLElement).blur()
}
