// What a dropdown shows after a click in its list.
import { squash } from '../../../shared/text/strings.ts'
import { identify } from '../../dom/identity.ts'
import { contains, focusedElement } from '../../dom/tree.ts'
import { elementsIn, isDrawn, isOnTop, ownText } from './drawn.ts'
import { isHighlighted, isMarked, isOneOfSeveral, isTicked, itemsIn } from './items.ts'
import { isSearchable, LISTS, piecesIn, saysExpanded, saysMultiple } from './widget.ts'
import { current, lists } from './list.ts'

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
