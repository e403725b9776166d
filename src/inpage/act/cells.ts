// A data grid's cell, which shows an editor only while it is edited.
import { squash } from '../../shared/text/strings.ts'
import { isTextField } from '../dom/controls/roles.ts'
import { elementOf, identify } from '../dom/identity.ts'
import { overlaps } from '../dom/layout/geometry.ts'
import { contains, focusedElement, outermost } from '../dom/tree.ts'
import { drawnElements, elementsIn, isDrawn } from './dropdown/drawn.ts'

const CELL = '[role=gridcell],[role=grid] td,[role=treegrid] td'
const CHOOSERS = 'select,[role=combobox]'

let edited: Element | undefined
let drawnBefore: WeakSet<Element> | undefined

/** The cell that a target stands for, unless the target is a control of its own. */
export function cellOf(element: Element): Element | undefined {
  const cell = element.closest(CELL)
  return cell && !cell.contains(element.closest('a,button,input,select,textarea,[role=combobox]')) ? cell : undefined
}

export function beginCell(id: number, chooses: boolean): { isReadOnly: boolean; text: string } {
  edited = cellOf(elementOf(id))
  drawnBefore = chooses ? new WeakSet(drawnElements()) : undefined
  return { isReadOnly: edited?.ariaReadOnly === 'true', text: squash(edited?.textContent) }
}

/** What came up with a cell's editor, which may open its list at once and name it nowhere. It can be asked once. */
export function openedWithEditor(editor: Element, drawn: Element[]): Element[] {
  const known = drawnBefore
  drawnBefore = undefined
  if (!known || !edited || !contains(edited, editor)) return []
  return outermost(drawn.filter((each) => !known.has(each) && !contains(each, editor)))
}

/** The editor is in the cell, or lies over it and has the focus. A cell that is drawn afresh has no `text`. */
export function cellState(): { editor?: number; text?: string } {
  const cell = edited
  if (!cell?.isConnected) return {}
  const focused = focusedElement()
  const isOver =
    focused && !contains(focused, cell) && overlaps(focused.getBoundingClientRect(), cell.getBoundingClientRect())
  const isEditor = (each: Element): boolean => (each.matches(CHOOSERS) || isTextField(each)) && isDrawn(each)
  const editor = [...elementsIn(cell), ...(isOver ? [focused] : [])].find(isEditor)
  return { editor: editor && identify(editor), text: squash(cell.textContent) }
}
