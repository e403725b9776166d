import { rowOf, textOf } from '../dom/rows.ts'
import { isTableRow } from '../dom/tables.ts'
import { squash } from '../../shared/text/strings.ts'

const MOST_COMPARED = 10
const NAVIGATION = 'nav,[role=navigation],[role=tablist],[role=menubar],[role=toolbar]'

/** Whether the control's words are the title of one record among others, as opposed to a command or a part of the site. */
export function titlesRecord(control: Element): boolean {
  const record = rowOf(control)
  if (!record || record === control || control.closest(NAVIGATION)) return false
  const title = squash(textOf(control))
  const rest = squash(textOf(record).replace(textOf(control), ' '))
  const others = [...(record.parentElement?.children ?? [])]
    .filter((each) => each !== record && each.localName === record.localName)
    .slice(0, MOST_COMPARED)
    .map((each) => squash(textOf(each)))
  if (!title || !rest) return false
  if (others.length === 0) return isTableRow(record)
  // A command stands in every record, and the rows of a menu differ in nothing but their titles.
  return others.some((text) => !text.includes(title)) && others.some((text) => !text.includes(rest))
}
