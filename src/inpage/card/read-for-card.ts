import { standInFor } from '../dom/controls/stand-ins.ts'
import type { CardReading } from '../../shared/page/card-reading.ts'
import { clip, squash } from '../../shared/text/strings.ts'
import { isCodeEditor } from '../act/code-editor.ts'
import { isTextField } from '../dom/controls/roles.ts'
import { checkedState } from '../dom/controls/states.ts'
import { elementOf } from '../dom/identity.ts'
import { LONGEST_ROW, rowOf } from '../dom/rows.ts'
import { TABLE_ROWS } from '../dom/tables.ts'
import { ancestry, closest, contains, focusedElement, forEachElement, outermost, parentOf } from '../dom/tree.ts'
import { fieldAround, FIELDS, firstValueOf, touchedFields, valueOf } from './first-values.ts'
import { isCode, shownField } from './shown-fields.ts'

const DIALOGS = 'dialog,[role=dialog],[role=alertdialog],[aria-modal=true],.modal'
const BOXES = '[type=checkbox],[role=checkbox]'
const BUTTONS = 'button,[role=button],[role=menuitem],select,textarea,script,style,[aria-hidden=true]'
const SELECTED_ROWS =
  ':is(tr,[role=row],li):is([aria-selected=true],[class$=selected]:not([class$=nselected]),.selected)'
const AROUND_THE_CONTENT = 'nav,[role=navigation],[role=tablist],[role=tree],[role=menu],[role=menubar],[role=toolbar]'
const SEARCH = 'search *,[role=search] *,[type=search],[role=searchbox]'
const MOST_FIELDS = 300
const MOST_PIECES = 12
const LONGEST_PIECE = 200
const LONGEST_PART = 2500
const LONGEST_HEADING = 120

const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text)

function isShown(element: Element): boolean {
  return element.checkVisibility({ visibilityProperty: true }) || standInFor(element) !== undefined
}

/** Text that is there only for screen readers has a box of one pixel, and hover actions lie off the screen. */
function isLegible(element: Element): boolean {
  const { width, right } = element.getBoundingClientRect()
  return isShown(element) && width > 1 && right + scrollX > -1000
}

/** The texts of a block, one for each cell or line, less its buttons and the control itself. */
function piecesOf(block: Element, control?: Element, isByLine = false): string[] {
  const pieces = new Map<Element, string>()
  const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT)
  const isOwnLine = (element: Element): boolean => {
    const { display } = getComputedStyle(element)
    const isInRow = display === 'table-cell' || getComputedStyle(parentOf(element) ?? element).display.endsWith('flex')
    return element === block || (!display.startsWith('inline') && !(isByLine && isInRow))
  }
  for (let text, length = 0; length < LONGEST_PART && (text = walker.nextNode());) {
    const parent = text.parentElement!
    const button = parent.closest(BUTTONS)
    const isLeftOut = (button && button !== block && block.contains(button)) || control?.contains(parent)
    if (!text.textContent!.trim() || isLeftOut || !isLegible(parent)) continue
    const line = closest(parent, isOwnLine)!
    pieces.set(line, `${pieces.get(line) ?? ''} ${text.textContent}`)
    length += text.textContent!.length
  }
  // A line of links with bars between them is a row's actions.
  const isActions = (line: Element, piece: string): boolean => piece.includes(' | ') && line.querySelector('a') !== null
  const texts = [...pieces].map(([line, piece]) => (isActions(line, squash(piece)) ? '' : squash(piece)))
  return texts.filter(hasWords).map((text) => clip(text, LONGEST_PIECE))
}

/** The row of a list that a checkbox selects. A form that is laid out as a table has no column headers. */
function rowSelectedBy(box: Element): Element | undefined {
  if (!box.matches(BOXES)) return undefined
  const row = box.closest(TABLE_ROWS)
  const isData = row && (row.role === 'row' || row.closest('table')?.tHead || row.children[0]?.contains(box))
  if (row) return isData && row.querySelector(BOXES) === box ? row : undefined
  const item = box.closest('li,[role=listitem],article') ?? undefined
  return item?.querySelectorAll(FIELDS).length === 1 ? item : undefined
}

/** A bar of bulk actions looks like a record when the list has one at each end, but it acts on the ticked rows. */
function recordOf(control: Element, touched: Element[]): Element | undefined {
  const row = control.closest(TABLE_ROWS) ?? rowOf(control)
  if (!row || row.textContent.length > 10 * LONGEST_ROW || row.closest(AROUND_THE_CONTENT)) return undefined
  const isBar =
    !row.matches(`${TABLE_ROWS},li,[role=listitem],article`) && touched.some((field) => rowSelectedBy(field))
  return isBar || piecesOf(row, control).length === 0 ? undefined : row
}

/** A record's cells, led by the link that names it. A link that its neighbour has too, such as "Edit", names nothing. */
function cellsOf(record: Element, control?: Element): string[] {
  const cells = piecesOf(record, control).slice(0, MOST_PIECES)
  const neighbour = (record.nextElementSibling ?? record.previousElementSibling)?.textContent
  const links = [...record.querySelectorAll('a[href]')].map(({ textContent }) => squash(textContent))
  const name = links.find(
    (text) => text && neighbour?.includes(text) === false && cells.some((cell) => cell.includes(text)),
  )
  const first = name ? cells.findIndex((cell) => cell.includes(name)) : 0
  return first > 0 ? [cells[first]!, ...cells.toSpliced(first, 1)] : cells
}

function fieldsIn(root: Element): Element[] {
  const found: Element[] = []
  forEachElement(root, (each) => {
    if (found.length < MOST_FIELDS && (each.matches(FIELDS) || isCodeEditor(each)) && isShown(each)) found.push(each)
  })
  return outermost(found).filter((field) => !field.matches(SEARCH))
}

/** The dialog, form or composer whose values the control acts on, even if the control stands outside it. */
function holderFor(control: Element, record: Element | undefined, touched: Element[]): Element | undefined {
  const own = (control as HTMLButtonElement).form ?? closest(control, (each) => each.matches(`form,${DIALOGS}`))
  if (record && (!own || own.contains(record))) return record
  if (own) return own
  const form = touched.map((field) => field.closest('form')).findLast(Boolean)
  return form ?? ancestry(control).find((each) => fieldsIn(each).some(isTextField))
}

/** Of several editors, as in a notebook, only the one with the cursor is meant. */
function withOneEditor(fields: Element[], control: Element): Element[] {
  const editors = fields.filter(isCode)
  if (editors.length < 2) return fields
  const focused = [control, focusedElement() ?? control].map(fieldAround).find((each) => each && isCode(each))
  const meant = focused ?? editors.find((editor) => editor.closest('[class*=selected]'))
  return fields.filter((field) => !isCode(field) || field === meant || (!meant && isChanged(field)))
}

function isChanged(field: Element): boolean {
  const first = firstValueOf(field)
  return first !== undefined && first !== valueOf(field)
}

function headingFor(control: Element): string {
  const dialog = closest(control, (each) => each.matches(DIALOGS))
  const main = document.querySelector('main,[role=main]') ?? document
  const headings = [dialog?.querySelectorAll('h1,h2,h3,h4'), main.querySelectorAll('h1')]
  const heading = headings.flatMap((list) => [...(list ?? [])]).find((each) => isLegible(each) && each.textContent)
  if (!heading) return clip(squash(document.title), LONGEST_HEADING)
  // A subtitle often names the record that the page is about.
  const subtitle = heading.nextElementSibling?.matches('h2') ? [heading.nextElementSibling] : []
  const text = [heading, ...subtitle].map((each) => piecesOf(each).join(' ')).filter(Boolean)
  return clip(text.join(': ') || squash(document.title), LONGEST_HEADING)
}

/** The largest part of the page around the control that is short enough to read. */
function partAround(control: Element): Element | undefined {
  const lengthOf = (block: Element): number => (block as HTMLElement).innerText?.length ?? Infinity
  return closest(
    control,
    (each) => each.matches(`${DIALOGS},main,body`) || !parentOf(each) || lengthOf(parentOf(each)!) > LONGEST_PART,
  )
}

/** With no id, or that of a control that is gone, it reads around the focus. */
export function readForCard(id: number | null): CardReading {
  const touched = touchedFields()
  const control = controlFor(id) ?? focusedElement() ?? document.body
  const record = recordOf(control, touched)
  const holder = holderFor(control, record, touched)
  const changed = touched.filter((field) => isChanged(field) && !field.matches(SEARCH))
  const near = holder ? fieldsIn(holder) : []
  const isOwn = (field: Element): boolean => !record || holder !== record || contains(record, field)
  const all = withOneEditor([...new Set([...near, ...changed.filter(isOwn)])], control)

  const boxes = [...(holder ?? document).querySelectorAll(BOXES), ...all].filter((box) => checkedState(box) === true)
  const ticked = boxes.filter((box) => holder || isChanged(box)).flatMap((box) => rowSelectedBy(box) ?? [])
  const selected = [...document.querySelectorAll(SELECTED_ROWS)].filter((each) => !each.closest(AROUND_THE_CONTENT))
  const rows = [...new Set(ticked.length > 0 ? ticked : selected)].filter(
    (each) => isShown(each) && !each.closest('thead,tfoot') && !each.querySelector('[role=columnheader]'),
  )
  const recordPieces = record ? cellsOf(record, control) : []
  const part = partAround(control)
  return {
    heading: headingFor(control),
    record: recordPieces,
    rows: recordPieces.length > 0 ? [] : rows.map((each) => cellsOf(each)),
    fields: all.filter((field) => field === control || !rowSelectedBy(field)).flatMap((each) => shownField(each) ?? []),
    lines: part ? piecesOf(part, control, true) : [],
  }
}

function controlFor(id: number | null): Element | undefined {
  try {
    return id === null ? undefined : elementOf(id)
  } catch {
    return undefined
  }
}
