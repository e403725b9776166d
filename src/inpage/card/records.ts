// Finds the record that a control or a field concerns, and the rows that are selected.
import { squash } from '../../shared/text/strings.ts'
import { accessibleName } from '../dom/controls/names.ts'
import { checkedState } from '../dom/controls/states.ts'
import { LONGEST_ROW, rowOf } from '../dom/rows.ts'
import { headerAbove, TABLE_ROWS } from '../dom/tables.ts'
import { closest, parentOf } from '../dom/tree.ts'
import { FIELDS, firstValueOf } from './first-values.ts'
import { DIALOGS, isShown, MENUS, piecesOf } from './pieces.ts'
import { openerOf } from './targets.ts'

const BOXES = '[type=checkbox],[role=checkbox]'
const SELECTED_ROWS =
  ':is(tr,[role=row],li):is([aria-selected=true],[class$=selected]:not([class$=nselected]),.selected)'
const AROUND_THE_CONTENT = 'nav,[role=navigation],[role=tablist],[role=tree],[role=menu],[role=menubar],[role=toolbar]'
const NAMED_AS_A_RECORD = /(^|[\s_-])(item|card|entry)(\s|$)/
const MOST_PIECES = 12
const LONGEST_BESIDE = 300

/** Many lists are made of plain blocks, each with a link to its record. */
function linkedRowOf(box: Element): Element | undefined {
  const row = rowOf(box)
  return row?.querySelector('a[href]') ? row : undefined
}

/** The row of a list that a checkbox selects. A form that is laid out as a table has no column headers. */
export function rowSelectedBy(box: Element): Element | undefined {
  if (!box.matches(BOXES) || box.closest(MENUS)) return undefined
  const row = box.closest(TABLE_ROWS)
  if (!row) {
    const isUnlabelled = !(box as HTMLInputElement).labels?.length
    const item = box.closest('li,[role=listitem],article') ?? (isUnlabelled ? linkedRowOf(box) : undefined)
    return item?.querySelectorAll(FIELDS).length === 1 ? item : undefined
  }
  const cell = [...row.children].find((each) => each.contains(box))
  const isFirst = cell === row.firstElementChild
  // A box under a column's name, such as "On sale", is one of the record's values.
  const isSelector = isFirst || ((row.role === 'row' || row.closest('table')?.tHead) && !(cell && headerAbove(cell)))
  return isSelector && row.querySelector(BOXES) === box ? row : undefined
}

/** The menu that an element is in, if it floats over the page. A toolbar or a list of records may have the same markup. */
function popupAround(element: Element | null | undefined): Element | undefined {
  const menu = element?.closest(MENUS)
  const floats = (each: Element | null): boolean =>
    each !== null && /absolute|fixed/.test(getComputedStyle(each).position)
  const parent = menu && parentOf(menu)
  return menu && (!isShown(menu) || [menu, parent!, parent ? parentOf(parent) : null].some(floats)) ? menu : undefined
}

export function selectedRows(holder: Element | undefined, fields: Element[]): Element[] {
  const boxes = [...(holder ?? document).querySelectorAll(BOXES), ...fields].filter((box) => checkedState(box) === true)
  const isNew = (box: Element): boolean => firstValueOf(box) === 'no' || !box.matches('[checked],[role=checkbox]')
  const ticked = boxes.filter((box) => holder || isNew(box)).flatMap((box) => rowSelectedBy(box) ?? [])
  const selected = [...document.querySelectorAll(SELECTED_ROWS)].filter(
    (each) => !each.closest(AROUND_THE_CONTENT) && !popupAround(each),
  )
  return [...new Set(ticked.length > 0 ? ticked : selected)].filter(
    (each) => isShown(each) && !each.closest('thead,tfoot') && !each.querySelector('[role=columnheader]'),
  )
}

/** A block's words, less a tooltip that only repeats the control's name. */
function wordsAround(block: Element, control?: Element): string[] {
  const name = control && block.contains(control) && accessibleName(control)
  return piecesOf(block, control).filter((piece) => !name || piece.replace(/ \(.{1,12}\)$/, '') !== name)
}

/** The smallest block that says more than the control does. */
export function blockBeside(control: Element, isWanted: (block: Element) => boolean = () => true): Element | undefined {
  const isLarge = (block: Element): boolean =>
    block.matches(`body,main,form,${DIALOGS}`) || ((block as HTMLElement).innerText?.length ?? 0) > LONGEST_BESIDE
  const block = closest(
    parentOf(control),
    (each) => isLarge(each) || (isWanted(each) && wordsAround(each, control).length > 0),
  )
  return block && !isLarge(block) && !block.querySelector('h1') && !block.closest(AROUND_THE_CONTENT)
    ? block
    : undefined
}

/** A bar of bulk actions looks like a record when the list has one at each end, but it acts on the ticked rows. */
function recordOf(control: Element, touched: Element[], listed = rowOf(control)): Element | undefined {
  // The only record of a list has no neighbour to be known by.
  const isLone = (block: Element): boolean => NAMED_AS_A_RECORD.test(block.getAttribute('class') ?? '')
  const row = control.closest(TABLE_ROWS) ?? listed ?? blockBeside(control, isLone)
  if (!row || row.textContent.length > 10 * LONGEST_ROW) return undefined
  // A switch in a list of folders is about its folder.
  if (row.closest(AROUND_THE_CONTENT) && !control.matches(BOXES)) return undefined
  const isBar =
    !row.matches(`${TABLE_ROWS},li,[role=listitem],article`) && touched.some((field) => rowSelectedBy(field))
  return isBar || wordsAround(row, control).length === 0 ? undefined : row
}

/** The record in which the agent opened a dialog, a menu or an editor. */
function recordBehind(popup: Element, touched: Element[]): { record: Element; control: Element } | undefined {
  // A dialog is often opened from a menu, and that from the record.
  const menu = popupAround(openerOf(popup)?.element)
  const { element, row } = (menu ? openerOf(popup, menu) : openerOf(popup)) ?? {}
  const record = element && !element.matches('input:not([type=button]),textarea') && recordOf(element, touched, row)
  return record ? { record, control: element } : undefined
}

/** A row with fields that the page has put under another, to edit it or to answer it. */
function isEditorOf(row: Element, record: Element): boolean {
  let above = row.previousElementSibling
  while (above && above !== record && !isShown(above)) above = above.previousElementSibling
  return above === record && row.querySelectorAll(FIELDS).length > record.querySelectorAll(FIELDS).length
}

/** The cells of the record that a control acts on. `row` is the one that it stands in, if any. */
export function recordFor(control: Element, touched: Element[]): { row?: Element; cells: string[] } {
  const menu = parentOf(control)?.closest(MENUS)
  // An item of a menu is no record, though it has neighbours like one.
  const own = recordOf(menu?.closest('[role=combobox]') ?? menu ?? control, touched)
  const popup = own ?? popupAround(menu) ?? closest(control, (each) => each.matches(DIALOGS))
  const behind = popup && recordBehind(popup, touched)
  // What is opened from one of the selected rows acts on them all.
  const isOfSelection = behind && selectedRows(undefined, touched).some((row) => row.contains(behind.control))
  if (behind && (own ? isEditorOf(own, behind.record) : !isOfSelection))
    return { row: own, cells: cellsOf(behind.record, behind.control) }
  return { row: own, cells: own ? cellsOf(own, menu ?? control) : [] }
}

/** The row that a field stands in, in a table of records. */
export function dataRowOf(field: Element): Element | undefined {
  const row = field.closest(TABLE_ROWS)
  return row && (row.role === 'row' || row.closest('table')?.tHead) ? row : undefined
}

/** A record's cells, led by the link that names it. A link that its neighbour has too, such as "Edit", names nothing. */
export function cellsOf(record: Element, control?: Element): string[] {
  const cells = wordsAround(record, control).slice(0, MOST_PIECES)
  const neighbour = (record.nextElementSibling ?? record.previousElementSibling)?.textContent
  const links = [...record.querySelectorAll('a[href]')].map(({ textContent }) => squash(textContent))
  const name = links.find(
    (text) => text && neighbour?.includes(text) === false && cells.some((cell) => cell.includes(text)),
  )
  // In a row that is hidden, what was meant for the eye cannot be told from the rest.
  if (name && !isShown(record)) return [name]
  const first = name ? cells.findIndex((cell) => cell.includes(name)) : 0
  return first > 0 ? [cells[first]!, ...cells.toSpliced(first, 1)] : cells
}
