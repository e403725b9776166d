import type { CardReading, ShownField } from '../../shared/page/card-reading.ts'
import { clip, squash } from '../../shared/text/strings.ts'
import { isCodeEditor } from '../act/code-editor.ts'
import { isTextField } from '../dom/controls/roles.ts'
import { elementOf } from '../dom/identity.ts'
import { ancestry, closest, contains, focusedElement, forEachElement, outermost, parentOf } from '../dom/tree.ts'
import { fieldAround, FIELDS, firstValueOf, touchedFields, valueOf } from './first-values.ts'
import { isInOpenMenu, menuChoices, menuNameOf } from './menu-choices.ts'
import { DIALOGS, isLegible, isShown, LONGEST_PART, MENUS, piecesOf } from './pieces.ts'
import { blockBeside, cellsOf, dataRowOf, recordFor, rowSelectedBy, selectedRows } from './records.ts'
import { isCode, shownField } from './shown-fields.ts'
import { latestTarget, openerOf } from './targets.ts'

const SEARCH = 'search *,[role=search] *,[type=search],[role=searchbox]'
const MOST_FIELDS = 300
const LONGEST_HEADING = 120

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

/** What stands above the page's heading is the site's own furniture. */
function linesAround(control: Element, heading: string): string[] {
  const part = partAround(control)
  const lines = part ? piecesOf(part, control, true) : []
  return lines.slice(Math.max(0, lines.indexOf(heading)))
}

/** With no form to say what belongs together, the page's own headed sections do. */
function isInOtherSection(field: Element, control: Element): boolean {
  const section = field.closest('section:has(> :is(h1,h2,h3,h4)),fieldset:has(> legend)')
  return section !== null && !field.closest('form') && !control.closest('form') && !section.contains(control)
}

/** The fields near the control, and all that the agent has changed or chosen anywhere. */
function shownFields(
  control: Element,
  elements: Element[],
  holder: Element | undefined,
  isUsed: boolean,
): ShownField[] {
  const target = latestTarget()
  const placed = (field: ShownField, element: Element, menu = element): ShownField => {
    const isAside = field.was === undefined && isInOtherSection(element, control)
    const row = field.was !== undefined && dataRowOf(element)
    return {
      ...field,
      record: row && !row.contains(control) ? cellsOf(row) : undefined,
      isApart: isAside || (!contains(menu, control) && !(holder && contains(holder, element))),
      isInOpenMenu: isInOpenMenu(menu, isUsed ? target : undefined),
    }
  }
  const fields = new Map(
    elements.flatMap((element) => {
      const field = element === control || !rowSelectedBy(element) ? shownField(element) : undefined
      const isOfOtherRow = field?.was === undefined && dataRowOf(element)?.contains(control) === false
      return field && !isOfOtherRow ? [[element, placed(field, element)]] : []
    }),
  )
  for (const { menu, trigger = menu, field } of menuChoices(isUsed ? undefined : control, target)) {
    // A list that shows its new value is read as a field already.
    const shown = fields.get(trigger)
    const isRead = shown?.was !== undefined && shown.value.includes(field.value)
    fields.set(trigger, placed(isRead ? { ...shown, codes: field.codes } : field, trigger, menu))
  }
  return [...fields.values()]
}

/** With no id it reads around the focus. An id that has ended is that of the control that was just used. */
export function readForCard(id: number | null): CardReading {
  const touched = touchedFields()
  const target = (id === null ? undefined : (controlFor(id) ?? latestTarget())) ?? focusedElement() ?? document.body
  const isUsed = id === null || target === latestTarget()
  const control = target.closest('label')?.control ?? target
  const { row, cells } = recordFor(control, touched)
  const holder = holderFor(control, row, touched)
  // What was entered in a dialog that has closed has been taken over by the page, or given up.
  const isLeftBehind = (field: Element): boolean => {
    const dialog = field.closest(DIALOGS)
    return dialog !== null && !isShown(dialog) && !dialog.contains(control)
  }
  const changed = touched.filter((field) => isChanged(field) && !field.matches(SEARCH) && !isLeftBehind(field))
  const all = withOneEditor([...new Set([...(holder ? fieldsIn(holder) : []), ...changed])], control)
  const rows = cells.length > 0 ? [] : selectedRows(holder, all)
  const heading = headingFor(control)
  const beside = cells.length + rows.length === 0 && blockBeside(control)
  return {
    heading,
    record: cells,
    rows: rows.map((each) => cellsOf(each)),
    fields: shownFields(control, all, holder, isUsed),
    menu: menuNameOf(control, openerOf(control.parentElement?.closest(MENUS) ?? control)?.element),
    lines: linesAround(control, heading),
    beside: beside ? cellsOf(beside, control) : [],
  }
}

function controlFor(id: number): Element | undefined {
  try {
    return elementOf(id)
  } catch {
    return undefined
  }
}
