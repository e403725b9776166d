// The options that an open dropdown has drawn, and the way to more of them.
import { identify } from '../../dom/identity.ts'
import { ancestry, contains, focusedElement } from '../../dom/tree.ts'
import { takeNotices, watchForNotices } from '../../watch/notices.ts'
import { nextFrame } from '../../watch/quiet.ts'
import { expectFrame } from '../../watch/watch.ts'
import { drawnElements, isDrawn } from './drawn.ts'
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
} from './items.ts'
import { isSearchable, piecesIn, saysMultiple } from './widget.ts'
import { current, lists } from './list.ts'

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
