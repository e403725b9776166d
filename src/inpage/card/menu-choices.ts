// What the agent has chosen in menus that are not fields. Many save when they close, which is at the next input.
import type { ShownField } from '../../shared/page/card-reading.ts'
import { squash } from '../../shared/text/strings.ts'
import { accessibleName } from '../dom/controls/names.ts'
import { contains } from '../dom/tree.ts'
import { looseLabel } from '../find/surroundings.ts'
import { isShown, MENUS, piecesOf } from './pieces.ts'

interface Menu {
  element: Element
  /** The control that opens it, and what that showed before anything was chosen. */
  trigger?: Element
  triggerText: string
  /** The options that were marked as chosen before. */
  first: Element[]
  /** Those that were clicked. A second click takes the first one back. */
  clicked: Set<Element>
}

const OPTIONS = '[role=option],[role=menuitemcheckbox],[role=menuitemradio],[data-value]'
const ITEMS = `${OPTIONS},[role=menuitem],a,li,button`
const MARKED = '[aria-checked=true],[aria-selected=true]:not([role=tab]),.checked'
const CODES = ['value', 'data-value', 'data-id']

const menus = new Map<Element, Menu>()
/** The menu that was last used, and the target of the last action that found it open. */
let latest: { menu: Element; openAt: Element } | undefined

const menuAround = (element: Element): Element | undefined => element.parentElement?.closest(MENUS) ?? undefined
const textOf = (option: Element): string => squash(piecesOf(option)[0] ?? option.textContent)
const listOf = (options: Element[]): string => options.map(textOf).filter(Boolean).join(', ')

/** An item that chooses a value. Other items are commands, and a box in a menu is a field like any other. */
function optionAt(target: Element): Element | undefined {
  const option = target.closest(OPTIONS) ?? (target.closest('[role=combobox]') && target.closest(ITEMS))
  const isField = target.matches('input,textarea,select') || option?.querySelector('input')
  return option && !isField && menuAround(option)?.contains(target) ? option : undefined
}

/** The words of a list's control, less those of the list that it may hold. */
export function textOfTrigger(trigger: Element): string {
  return piecesOf(trigger, trigger.querySelector(MENUS) ?? undefined).join(' ')
}

function menuOf(option: Element, previous: Element | undefined): Menu {
  const element = menuAround(option)!
  if (menus.has(element)) return menus.get(element)!
  const trigger =
    element.parentElement?.closest('[role=combobox],[aria-haspopup],.dropdown') ??
    (element.id ? document.querySelector(`[aria-controls~="${CSS.escape(element.id)}"]`) : undefined) ??
    (previous?.closest('[role=combobox],[aria-haspopup],[aria-expanded]') || undefined)
  const first = [...element.querySelectorAll(MARKED)]
  return { element, trigger, triggerText: trigger ? textOfTrigger(trigger) : '', first, clicked: new Set() }
}

function withClick(menu: Menu, option: Element): Menu {
  const clicked = new Set(menu.clicked)
  if (!clicked.delete(option)) clicked.add(option)
  return { ...menu, clicked }
}

export function noteInMenus(target: Element, previous: Element | undefined): void {
  const element = menuAround(target)
  if (element) latest = { menu: element, openAt: target }
  else if (latest && isShown(latest.menu)) latest.openAt = target
  const option = optionAt(target)
  if (option) menus.set(menuAround(option)!, withClick(menuOf(option, previous), option))
}

export function forgetMenuChoices(): void {
  menus.clear()
}

/** Whether the element is in a menu that was open until the action on `target`. */
export function isInOpenMenu(element: Element, target: Element | undefined): boolean {
  return latest !== undefined && contains(latest.menu, element) && (isShown(latest.menu) || latest.openAt === target)
}

/** The words of the button that opened the menu that an item is in. They say what the item's own are about. */
export function menuNameOf(item: Element, opener: Element | undefined): string | undefined {
  const menu = menuAround(item)
  const trigger = menu && (menu.parentElement?.closest('.dropdown') ?? opener)
  return trigger?.matches('.dropdown,[aria-haspopup]') ? textOfTrigger(trigger) || undefined : undefined
}

function fieldOf({ element, trigger, triggerText, first, clicked }: Menu): ShownField | undefined {
  const marked = [...new Set([...first, ...clicked])].filter((option) => option.matches(MARKED))
  const areMarksNew = listOf(marked) !== listOf(first)
  if (!areMarksNew && clicked.size === 0) return undefined
  // A control shows either its own name or the option that is chosen.
  const showsValue = [...element.querySelectorAll(ITEMS)].some((option) => textOf(option) === triggerText)
  const isNamedByText = !showsValue && trigger !== undefined && contains(trigger, element)
  const name = isNamedByText ? triggerText : trigger && (trigger.ariaLabel || accessibleName(trigger))
  const isValue = showsValue && name?.startsWith(triggerText)
  return {
    kind: 'choice',
    label: (!isValue && name) || element.ariaLabel || (trigger ? looseLabel(trigger) : ''),
    value: listOf(areMarksNew ? marked : [...clicked].slice(showsValue ? -1 : 0)),
    was: showsValue ? triggerText : listOf(first),
    codes: [...clicked].flatMap((option) => CODES.flatMap((code) => option.getAttribute(code) || [])),
  }
}

/** Each menu's choices as one field. `next` is a control that has not been used yet, and may itself be an option. */
export function menuChoices(
  next: Element | undefined,
  previous: Element | undefined,
): { menu: Element; trigger?: Element; field: ShownField }[] {
  const option = next && optionAt(next)
  const all = new Map(menus)
  if (option && !option.matches(MARKED)) all.set(menuAround(option)!, withClick(menuOf(option, previous), option))
  return [...all.values()].flatMap((menu) => {
    const field = fieldOf(menu)
    return field ? { menu: menu.element, trigger: menu.trigger, field } : []
  })
}
