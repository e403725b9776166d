import { mark } from '../../shared/text/hash.ts'
import { foldWords } from '../../shared/text/words.ts'
import { clip, squash } from '../../shared/text/strings.ts'
import { isTextField } from '../dom/controls/roles.ts'
import { LONGEST_ROW, rowOf, textOf, type KnownRows } from '../dom/rows.ts'
import { headerAbove, isTableRow } from '../dom/tables.ts'
import { ancestry, closest, parentOf } from '../dom/tree.ts'

export const FIELDS = 'input:not([type=hidden],[type=submit],[type=button],[type=image],[type=reset]),select,textarea'

const LONGEST_LABEL = 80
const LONGEST_LONE_CARD = 400
const MOST_CELLS = 30
const WIRING = /^(onclick|formaction|data-(?!v-|state|value|headlessui|focus|hover).*)$/
const LANDMARKS: Record<string, string> = {
  banner: 'header',
  contentinfo: 'footer',
  navigation: 'nav',
  complementary: 'aside',
}

/** The ancestors that have a meaning, outermost first. A redesign adds wrappers, but seldom changes these. */
export function pathOf(element: Element): string[] {
  return ancestry(parentOf(element))
    .filter((each) => each.role ?? !each.matches('div,span,slot,tbody,body,html,p,b,i,center,font'))
    .map(({ role, localName }) => (role ? (LANDMARKS[role] ?? role) : localName))
    .toReversed()
}

/** The record that holds a control, or else the small block around it. */
export function recordOf(element: Element, known: KnownRows): Element | undefined {
  const [row, tableRow] = [rowOf(element, known), closest(element, isTableRow)]
  if (tableRow && (!row || tableRow.contains(row)) && textOf(tableRow, known).length <= LONGEST_ROW) return tableRow
  if (row) return row
  const ownLength = textOf(element, known).length
  const block = closest(parentOf(element), (each) => textOf(each, known).length > ownLength)
  return block && textOf(block, known).length <= LONGEST_LONE_CARD ? block : undefined
}

/** A record's cells or lines, less the words of the control itself. */
export function piecesOf(record: Element | undefined, control: Element, known: KnownRows): string[] {
  if (!record) return []
  const shown = textOf(record, known).length <= LONGEST_ROW && (record as HTMLElement).innerText
  const own = squash((control as HTMLElement).innerText)
  const cells = (shown || textOf(record, known).slice(0, LONGEST_ROW)).split(/[\t\n]/).map(squash)
  const index = cells.findLastIndex((cell) => own && ` ${cell} `.includes(` ${own} `))
  if (index >= 0) cells[index] = squash(` ${cells[index]} `.replace(` ${own} `, ' '))
  return cells.filter(Boolean).slice(0, MOST_CELLS)
}

/** A mark of what a control is wired to, and of the letters of the largest small block around it, in any order. */
export function blockMark(element: Element, known: KnownRows): string {
  const isLarge = (block: Element | null): boolean =>
    !block || block.childElementCount > MOST_CELLS || textOf(block, known).length > LONGEST_LONE_CARD
  const block = closest(element, (each) => isLarge(parentOf(each)))!
  const letters = foldWords(textOf(block, known)).replaceAll(' ', '').split('').toSorted()
  const wiring = [...element.attributes].filter(({ name }) => WIRING.test(name)).map(({ name, value }) => name + value)
  return mark([...letters, ...wiring].join(''))
}

/** The text on one side of an element, as far as the next field. */
function textBeside(element: Element, side: 'previousSibling' | 'nextSibling'): string | undefined {
  for (let node = element[side]; node; node = node[side]) {
    if (node instanceof Element) {
      if (node.matches(`${FIELDS},button`) || node.querySelector(FIELDS)) return ''
      if (node instanceof HTMLLabelElement && node.control) return ''
      if (!node.checkVisibility()) continue
    } else if (!(node instanceof Text)) continue
    const text = squash(node.textContent)
    if (/[\p{L}\p{N}]/u.test(text)) return text.length <= LONGEST_LABEL ? text : ''
  }
  return undefined
}

/** The text before the smallest block that holds nothing but `members`. */
function textBefore(start: Element, members: number): string {
  let block: Element | null = start
  for (let depth = 0; block && depth < 5; depth++, block = parentOf(block)) {
    if (block.querySelectorAll(FIELDS).length > members) break
    const text = textBeside(block, 'previousSibling')
    if (text !== undefined) return text
  }
  return ''
}

/** The words that a person takes for a field's label, though the page does not tie them to it. */
export function looseLabel(field: Element): string {
  if (!isTextField(field) && field.matches('[type=checkbox],[type=radio]'))
    return textBeside(field, 'nextSibling') ?? ''
  const cell = field.closest('td')
  // Without a `thead`, a header cell is as often the title of a form that is laid out as a table.
  const header = cell?.closest('table')?.tHead && headerAbove(cell)
  return header ? clip(header, LONGEST_LABEL) : textBefore(field, 1)
}

/** The question that a group of radio buttons answers, where it is plain text before them. */
export function groupLabel(radio: Element): string {
  if (!(radio instanceof HTMLInputElement) || radio.type !== 'radio' || !radio.name) return ''
  const group = (radio.form ?? (radio.getRootNode() as ParentNode)).querySelectorAll(
    `[type=radio][name="${CSS.escape(radio.name)}"]`,
  )
  return group[0] ? textBefore(group[0].closest('label') ?? group[0], group.length) : ''
}
