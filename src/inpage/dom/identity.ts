import { firstIdOf, redrawnId } from '../../shared/page/element-id.ts'
import type { ErrorCode } from '../../shared/results/items.ts'
import { squash } from '../../shared/text/strings.ts'
import type { Refusal } from '../types.ts'
import { takeArrivals } from '../watch/arrivals.ts'
import { accessibleName } from './controls/names.ts'
import { controlRole, isEditingHost, isTextField } from './controls/roles.ts'
import { keysOf, settingOf } from './likeness.ts'
import { KnownRows, LONGEST_ROW, RowMemory, rowOf, textOf } from './rows.ts'

/** What an element meant when it was seen. */
interface Sketch {
  element: WeakRef<Element>
  /** Its role and name. */
  label: string
  row?: RowMemory
  keys: string
  setting: string
}

interface Identity extends Sketch {
  id: number
}

// Comparing takes about 30 µs an element.
const MOST_COMPARED = 3000

const byElement = new WeakMap<Element, Identity>()
/** Both are by the first id of each. */
const byId = new Map<number, Identity>()
const departed = new Map<number, Identity>()
let nextId = 1
let mayRetire = true
const WOULD_RETIRE = new Error('An element has come to mean something else.')

function labelOf(element: Element, role: string | undefined, name?: string): string {
  const ownName = role ? (name ?? accessibleName(element)) : ''
  // Some drop-downs are named after their own value.
  if (role === 'combobox' && ownName === squash(element.textContent)) return `${role}|`
  // An editor may be named after its placeholder only while it is empty.
  if (role === 'textbox' && ownName === (element.ariaPlaceholder ?? undefined) && isEditingHost(element))
    return `${role}|`
  if (ownName || isTextField(element) || role === 'select' || role === 'combobox') return `${role}|${ownName}`
  // A plain element has no name in the tree, so a short text is what identifies it.
  const text = element.scrollHeight > element.clientHeight * 2 && element.clientHeight > 40 ? '' : textOf(element)
  return `${role}|${text.length > LONGEST_ROW ? '' : text}`
}

function sketch(element: Element, label: string, known?: KnownRows): Sketch {
  const block = rowOf(element, known)
  const row = block && new RowMemory(block, element, known)
  const setting = block ? keysOf(block) : settingOf(element, known)
  return { element: new WeakRef(element), label, row, keys: keysOf(element), setting }
}

function register(element: Element, identity: Identity): number {
  byElement.set(element, identity)
  byId.set(firstIdOf(identity.id), identity)
  return identity.id
}

function likenessOf({ keys, label, setting, row }: Sketch): string {
  return JSON.stringify([keys, label, setting, row?.record])
}

/** Pairs each element that has left the page with the one new element that is like it, unless another is like either. */
function followRedrawn(): void {
  const arrivals = takeArrivals()
  if (!arrivals) return
  for (const [id, identity] of byId) {
    if (identity.element.deref()?.isConnected) continue
    byId.delete(id)
    departed.set(id, identity)
  }
  if (departed.size > MOST_COMPARED) departed.clear()
  if (departed.size === 0) return

  const gone = [...departed.values()].filter(({ element }) => !element.deref()?.isConnected)
  const [tags, keys, labels] = [new Set<string>(), new Set<string>(), new Set<string>()]
  for (const each of gone) {
    tags.add(each.keys.split(' ', 1)[0]!)
    keys.add(each.keys)
    labels.add(each.label)
  }
  const fresh = arrivals().filter((each) => tags.has(each.localName) && !byElement.has(each) && keys.has(keysOf(each)))
  if (fresh.length > MOST_COMPARED) return
  const known = new KnownRows()
  const sketches = fresh.flatMap((element) => {
    const label = element.checkVisibility() && labelOf(element, controlRole(element))
    return label && labels.has(label) ? sketch(element, label, known) : []
  })
  const successors = Map.groupBy(sketches, likenessOf)
  for (const [likeness, alike] of Map.groupBy(gone, likenessOf)) {
    const [successor, rival] = successors.get(likeness) ?? []
    if (!successor) continue
    for (const { id } of alike) departed.delete(firstIdOf(id))
    if (!rival && alike.length === 1)
      register(successor.element.deref()!, { ...successor, id: redrawnId(alike[0]!.id) })
  }
}

/** What has gone may come back while an action lasts, as a list does after a spinner. Later it is something else. */
export function forgetDeparted(): void {
  followRedrawn()
  departed.clear()
}

/** The identity of the element itself, or of the one that was drawn in its place. An element may be put back. */
function latest(id: number): Identity | undefined {
  return byId.get(firstIdOf(id)) ?? departed.get(firstIdOf(id))
}

/** The id of the element that has been drawn in place of this one, or else its own. */
export function latestId(id: number): number {
  followRedrawn()
  return latest(id)?.id ?? id
}

/** The element's id. It gets a new one when it has come to mean something else. */
export function identify(element: Element, known?: KnownRows, name?: string): number {
  followRedrawn()
  const label = labelOf(element, controlRole(element), name)
  const previous = byElement.get(element)
  // An element that is put back after another took its place has lost its ref to that one.
  if (previous && (latest(previous.id) ?? previous) === previous) {
    departed.delete(firstIdOf(previous.id))
    if (previous.label === label && !previous.row?.hasChanged(element, known)) return register(element, previous)
    if (!mayRetire) throw WOULD_RETIRE
    byId.delete(firstIdOf(previous.id))
  }
  return register(element, { ...sketch(element, label, known), id: nextId++ })
}

/** Gives `work` up before it ends an id. Nobody asked for it, and a button that reads "Saving…" now may soon be itself again. */
export function keepingIds(work: () => unknown): void {
  mayRetire = false
  try {
    work()
  } catch (error) {
    if (error !== WOULD_RETIRE) throw error
  } finally {
    mayRetire = true
  }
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
  const identity = latest(id)
  if (!identity) throw stale('it has changed or gone since the snapshot')
  const element = identity.id === id ? identity.element.deref() : undefined
  if (!element?.isConnected) throw stale('it is no longer on the page')
  return element
}

/** The element behind an id, if it still means what it did. Use it before acting. */
export function unchangedElement(id: number): Element {
  const element = elementOf(id)
  const identity = latest(id)!
  if (labelOf(element, controlRole(element)) !== identity.label) {
    throw stale('its name or role has changed')
  }
  if (identity.row?.hasChanged(element)) throw stale('its row now shows something else')
  return element
}
