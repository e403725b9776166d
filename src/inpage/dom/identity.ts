import type { ErrorCode } from '../../shared/results/items.ts'
import { squash } from '../../shared/text/strings.ts'
import type { Refusal } from '../types.ts'
import { accessibleName } from './controls/names.ts'
import { controlRole, isTextField } from './controls/roles.ts'
import { LONGEST_ROW, RowMemory, rowOf, textOf, type KnownRows } from './rows.ts'

interface Identity {
  id: number
  element: WeakRef<Element>
  /** Its role and name. */
  label: string
  row?: RowMemory
}

const byElement = new WeakMap<Element, Identity>()
const byId = new Map<number, Identity>()
const forgetWhenCollected = new FinalizationRegistry((id: number) => byId.delete(id))
let nextId = 1

function labelOf(element: Element, role: string | undefined, name?: string): string {
  const ownName = role ? (name ?? accessibleName(element)) : ''
  // Some drop-downs are named after their own value.
  if (role === 'combobox' && ownName === squash(element.textContent)) return `${role}|`
  if (ownName || isTextField(element) || role === 'select' || role === 'combobox') return `${role}|${ownName}`
  // A plain element has no name in the tree, so a short text is what identifies it.
  const text = element.scrollHeight > element.clientHeight * 2 && element.clientHeight > 40 ? '' : textOf(element)
  return `${role}|${text.length > LONGEST_ROW ? '' : text}`
}

/** The element's id. It gets a new one when it has come to mean something else. */
export function identify(element: Element, known?: KnownRows, name?: string): number {
  const label = labelOf(element, controlRole(element), name)
  const previous = byElement.get(element)
  if (previous?.label === label && !previous.row?.hasChanged(element, known)) return previous.id
  if (previous) byId.delete(previous.id)

  const row = rowOf(element, known)
  const identity: Identity = {
    id: nextId++,
    element: new WeakRef(element),
    label,
    row: row && new RowMemory(row, element, known),
  }
  byElement.set(element, identity)
  byId.set(identity.id, identity)
  forgetWhenCollected.register(element, identity.id)
  return identity.id
}

/** Thrown to end a call with a refusal. */
export class Refused extends Error {
  readonly refusal: Refusal

  constructor(code: ErrorCode, reason: string, advice?: string, retry?: 'retry') {
    super(reason)
    this.refusal = { refused: code, reason, advice, retry: retry && true }
  }
}

function stale(cause: string): Refused {
  return new Refused('stale', `is stale: ${cause}.`, 'Take a new snapshot.')
}

/** The element behind an id, even if its name or row has changed. Use it to read a result back. */
export function elementOf(id: number): Element {
  const identity = byId.get(id)
  if (!identity) throw stale('it has changed since the snapshot')
  const element = identity.element.deref()
  if (!element?.isConnected) throw stale('it is no longer on the page')
  return element
}

/** The element behind an id, if it still means what it did. Use it before acting. */
export function unchangedElement(id: number): Element {
  const element = elementOf(id)
  const identity = byId.get(id)!
  if (labelOf(element, controlRole(element)) !== identity.label) {
    throw stale('its name or role has changed')
  }
  if (identity.row?.hasChanged(element)) throw stale('its row now shows something else')
  return element
}
