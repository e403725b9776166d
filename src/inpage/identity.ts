import { squash } from '../shared/text.ts'
import { accessibleName } from './names.ts'
import { controlRole, isTextField } from './roles.ts'
import { parentOf } from './tree.ts'
import type { Refusal } from './types.ts'

interface Identity {
  id: number
  element: WeakRef<Element>
  /** Its role and name. */
  label: string
  row?: WeakRef<Element>
  rowText: string
}

const byElement = new WeakMap<Element, Identity>()
const byId = new Map<number, Identity>()
const forgetWhenCollected = new FinalizationRegistry((id: number) => byId.delete(id))
let nextId = 1

const ROW_TAGS = new Set(['tr', 'li', 'article'])
const ROW_ROLES = new Set(['row', 'listitem', 'article'])
const ROW_DEPTH = 7
// A row this long is a layout, where an unrelated change would make every ref stale.
const LONGEST_ROW = 1500

/** Keeps a walk linear when many controls share a row. */
export type RowTexts = Map<Element, string>

function textOf(row: Element, known?: RowTexts): string {
  const text = known?.get(row) ?? `${row.textContent}${row.shadowRoot?.textContent ?? ''}`
  known?.set(row, text)
  return text
}

function outward(element: Element): string {
  return `${element.getAttribute('type')}|${isTextField(element) ? element.getAttribute('name') : element.textContent}`
}

/** Whether `block` is one of a list: its neighbour has the same tag and a control like `control`. */
function hasTwin(block: Element, control: Element): boolean {
  const shape = outward(control)
  return [block.nextElementSibling, block.previousElementSibling].some((sibling) => {
    if (sibling?.localName !== block.localName) return false
    const alike = (sibling.shadowRoot ?? sibling).querySelectorAll(control.localName)
    return alike.length < 12 && [...alike].some((other) => outward(other) === shape)
  })
}

/** The record that a control belongs to, which is what tells one "Delete" from another. */
export function rowOf(control: Element, known?: RowTexts): Element | undefined {
  const ownLength = control.textContent.trim().length
  let block = parentOf(control)
  for (let depth = 0; block && block !== document.body && depth < ROW_DEPTH; depth++, block = parentOf(block)) {
    const text = textOf(block, known)
    if (text.length > LONGEST_ROW) return undefined
    if (text.trim().length <= ownLength) continue
    if (ROW_TAGS.has(block.localName) || ROW_ROLES.has(block.role ?? '') || hasTwin(block, control)) return block
  }
  return undefined
}

function labelOf(element: Element, role: string | undefined, name?: string): string {
  // A plain element has no name in the tree, so a short text is what identifies it.
  const isNamedByText = !isTextField(element) && role !== 'select' && role !== 'combobox'
  const ownName = role ? (name ?? accessibleName(element)) : ''
  if (ownName || !isNamedByText) return `${role}|${ownName}`
  const text = element.scrollHeight > element.clientHeight * 2 && element.clientHeight > 40 ? '' : element.textContent
  return `${role}|${text.length > LONGEST_ROW ? '' : squash(text)}`
}

function rowHasChanged(identity: Identity, element: Element, known?: RowTexts): boolean {
  if (!identity.row) return false
  const row = identity.row.deref()
  const isInRow = row && (row.contains(element) || element.getRootNode() !== row.getRootNode())
  return !isInRow || textOf(row, known) !== identity.rowText
}

/** The element's id. It gets a new one when it has come to mean something else. */
export function identify(element: Element, known?: RowTexts, name?: string): number {
  const label = labelOf(element, controlRole(element), name)
  const previous = byElement.get(element)
  if (previous?.label === label && !rowHasChanged(previous, element, known)) return previous.id
  if (previous) byId.delete(previous.id)

  const row = rowOf(element, known)
  const identity: Identity = {
    id: nextId++,
    element: new WeakRef(element),
    label,
    row: row && new WeakRef(row),
    rowText: row ? textOf(row, known) : '',
  }
  byElement.set(element, identity)
  byId.set(identity.id, identity)
  forgetWhenCollected.register(element, identity.id)
  return identity.id
}

/** Thrown to end a call with a refusal. */
export class Refused extends Error {
  readonly refusal: Refusal

  constructor(reason: string, retry?: 'retry') {
    super(reason)
    this.refusal = retry ? { refused: reason, retry: true } : { refused: reason }
  }
}

const NEXT_STEP = 'Take a new snapshot.'

/** The element behind an id, whatever has happened to its name or row. For reading back. */
export function elementOf(id: number): Element {
  const identity = byId.get(id)
  if (!identity) throw new Refused(`is stale: it has changed since the snapshot. ${NEXT_STEP}`)
  const element = identity.element.deref()
  if (!element?.isConnected) throw new Refused(`is stale: it is no longer on the page. ${NEXT_STEP}`)
  return element
}

/** The element behind an id, if it still means what it did. For acting. */
export function unchangedElement(id: number): Element {
  const element = elementOf(id)
  const identity = byId.get(id)!
  if (labelOf(element, controlRole(element)) !== identity.label) {
    throw new Refused(`is stale: its name or role has changed. ${NEXT_STEP}`)
  }
  if (rowHasChanged(identity, element)) throw new Refused(`is stale: its row now shows something else. ${NEXT_STEP}`)
  return element
}
