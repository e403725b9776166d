import { squash } from '../../shared/text/strings.ts'
import { essence } from '../../shared/text/words.ts'
import { isTextField } from './controls/roles.ts'
import { isTableRow } from './tables.ts'
import { fewIn, parentOf, shadowOf } from './tree.ts'

const ITEM_TAGS = new Set(['li', 'article'])
const ITEM_ROLES = new Set(['listitem', 'article'])
const CHANGEABLE = '[role=combobox],[contenteditable=true],[aria-hidden=true]'
const FIELDS = 'input:not([type=hidden]),textarea'
const ROW_DEPTH = 8
const MOST_CHILDREN = 60
const MOST_ALIKE = 11
/** A longer block is usually a layout, where an unrelated change would make every ref stale. */
export const LONGEST_ROW = 1500
const START_OF_LONG_ROW = 300
// A bare "10:30" is left out, since it is more often what the row is about.
const RUNNING_TIME = /\d+:\d\d:\d\d|just now|\d+ ?(s|secs?|seconds?|m|mins?|minutes?)( ago| left)|(\d+m )?\d+s\b/gi

/** Keeps a walk linear when many controls share a row. */
export class KnownRows {
  readonly texts = new Map<Element, string>()
  /** By tag, and then by block: how the controls in its neighbours look. */
  readonly twins = new Map<string, Map<Element, string[]>>()
}

// How often each field has been typed in, which tells an edit from the arrival of another record.
const edits = new WeakMap<EventTarget, number>()
addEventListener(
  'input',
  (event) => {
    const field = event.composedPath()[0]!
    edits.set(field, (edits.get(field) ?? 0) + 1)
  },
  true,
)

/** A widget's value and a decoration such as a sort mark change with use, and identify nothing. */
function lastingText(node: Node): string {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : ''
  const whole = node.textContent
  if (whole.length > LONGEST_ROW * 8 || !node.firstElementChild || !node.querySelector(CHANGEABLE)) return whole
  const lasting = [...node.childNodes].filter((child) => !(child instanceof Element && child.matches(CHANGEABLE)))
  return lasting.map(lastingText).join('')
}

export function textOf(block: Element, known?: KnownRows): string {
  let text = known?.texts.get(block)
  if (text === undefined) {
    let raw = lastingText(block)
    for (let node = shadowOf(block)?.firstChild; node; node = node.nextSibling) {
      if (node.nodeName !== 'STYLE') raw += node.textContent
    }
    text = squash(raw.slice(0, LONGEST_ROW * 8))
    known?.texts.set(block, text)
  }
  return text
}

function fieldsIn(block: Element): HTMLInputElement[] {
  return fewIn<HTMLInputElement>(block, FIELDS).filter(isTextField)
}

function neighboursOf(block: Element): Element[] {
  const siblings = [block.nextElementSibling, block.previousElementSibling]
  return siblings.filter((sibling): sibling is Element => sibling?.localName === block.localName)
}

function outward(element: Element): string {
  return `${element.getAttribute('type')}|${isTextField(element) ? element.getAttribute('name') : element.textContent}`
}

function controlsBeside(block: Element, tag: string): string[] {
  return neighboursOf(block).flatMap((sibling) => {
    const alike = fewIn(shadowOf(sibling) ?? sibling, CSS.escape(tag))
    return alike.length <= MOST_ALIKE ? alike.map(outward) : []
  })
}

/** Whether `block` is one of a list: its neighbour has a control like `control`. */
function hasTwin(block: Element, control: Element, known?: KnownRows): boolean {
  const tag = control.localName
  const byBlock = known?.twins.get(tag) ?? new Map<Element, string[]>()
  const beside = byBlock.get(block) ?? controlsBeside(block, tag)
  known?.twins.set(tag, byBlock.set(block, beside))
  return beside.length > 0 && beside.includes(outward(control))
}

/** A component that is nothing but its control stands for it. */
function outerControl(control: Element, known?: KnownRows): Element {
  const root = control.getRootNode()
  if (!(root instanceof ShadowRoot) || root.host.childElementCount > MOST_CHILDREN) return control
  const own = control.querySelector('slot') ? root.host.textContent + control.textContent : control.textContent
  return essence(textOf(root.host, known)) === essence(own) ? root.host : control
}

/** Whether the page marks the element as a table row, a list item or an article. */
function isRecord(element: Element): boolean {
  const { localName, role } = element
  return isTableRow(element, localName, role) || ITEM_TAGS.has(localName) || ITEM_ROLES.has(role ?? '')
}

function isCrowded(block: Element): boolean {
  return block.firstElementChild !== block.lastElementChild && block.children[MOST_CHILDREN] !== undefined
}

/** The record that a control belongs to, which is what tells one "Delete" from another. */
export function rowOf(element: Element, known?: KnownRows): Element | undefined {
  const control = outerControl(element, known)
  const isLink = control.localName === 'a'
  let ownLength: number | undefined
  let block = parentOf(control)
  for (let depth = 0; block && block !== document.body && depth < ROW_DEPTH; depth++, block = parentOf(block)) {
    if (isCrowded(block)) return undefined
    const text = textOf(block, known)
    const isRow = isRecord(block)
    if (text.length > LONGEST_ROW) {
      const isListed = isRow ? neighboursOf(block).length > 0 : !isLink && hasTwin(block, control, known)
      return isListed ? block : undefined
    }
    ownLength ??= textOf(control, known).length
    const saysMore = text.length > ownLength || (!isTextField(control) && fieldsIn(block).length > 0)
    if (saysMore && (isRow || hasTwin(block, control, known))) return block
  }
  return undefined
}

function gist(row: Element, known?: KnownRows): string {
  const text = textOf(row, known)
  return text.length > LONGEST_ROW ? text.slice(0, START_OF_LONG_ROW) : text
}

function timeless(text: string): string {
  return text.replace(RUNNING_TIME, '')
}

/** What a control's row showed, to tell later whether it still shows the same record. */
export class RowMemory {
  private readonly row: WeakRef<Element>
  private readonly text: string
  private fields: { value: string; edits?: number }[] = []

  constructor(row: Element, control: Element, known?: KnownRows) {
    this.row = new WeakRef(row)
    this.text = gist(row, known)
    if (!isTextField(control)) this.noteFields(row)
  }

  /** Equal for two rows that show the same. */
  get record(): string[] {
    return [this.text, ...this.fields.map(({ value }) => value)]
  }

  hasChanged(control: Element, known?: KnownRows): boolean {
    const row = this.row.deref()
    if (!row || (!row.contains(control) && control.getRootNode() === row.getRootNode())) return true
    const text = gist(row, known)
    return (text !== this.text && !this.hasOnlyTicked(row, text, known)) || this.hasOtherValues(row)
  }

  /** Only a running time differs, and the rest still tells the row from its neighbours. */
  private hasOnlyTicked(row: Element, text: string, known?: KnownRows): boolean {
    const rest = timeless(text)
    return rest === timeless(this.text) && neighboursOf(row).every((other) => timeless(gist(other, known)) !== rest)
  }

  private hasOtherValues(row: Element): boolean {
    if (this.fields.length === 0) return false
    const now = fieldsIn(row)
    const wasEdited = now.some((field, index) => edits.get(field) !== this.fields[index]?.edits)
    if (wasEdited) this.noteFields(row)
    return now.some((field, index) => field.value !== this.fields[index]?.value)
  }

  private noteFields(row: Element): void {
    this.fields = fieldsIn(row).map((field) => ({ value: field.value, edits: edits.get(field) }))
  }
}
