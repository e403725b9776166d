// Follows the field that the user types in. A key only starts a timer, so that typing stays as quick as ever.
import { isCodeEditor } from '../act/code-editor.ts'
import { fieldAround } from '../act/date-fields.ts'
import { keyTakerOf } from '../act/caret.ts'
import { isTextField } from '../dom/controls/roles.ts'
import { secretKind } from '../dom/controls/secrets.ts'
import { rawValue } from '../dom/controls/states.ts'
import { closest, contains, focusedElement } from '../dom/tree.ts'
import { controlAt, report, sight } from './sighting.ts'

const PAUSE_MS = 150

interface Field {
  element: Element
  on: number | undefined
  /** What it held when the user came to it, and when it was last reported. */
  first: string
  last: string
  /** A field that has once held a secret is never read out. */
  isSecret: boolean
}

let field: Field | undefined
let pending: 'typing' | 'enter' | undefined
let timer: number | undefined

/** The whole field that the element is a part of, if it takes text. */
export function fieldOf(element: Element): Element | undefined {
  const takesText = isTextField(element) || closest(element, isCodeEditor)
  return takesText ? (fieldAround(element) ?? keyTakerOf(element)) : undefined
}

export function hasLines(element: Element): boolean {
  return element.localName !== 'input' && element.role !== 'group'
}

/** A field is sighted before it is typed in, since some are named otherwise once they hold text. */
export function enter(element: Element, on?: number): number | undefined {
  if (field?.element === element) return (field.on = on ?? field.on)
  flush()
  const first = rawValue(element) ?? ''
  field = { element, on: on ?? sight(controlAt(element)), first, last: first, isSecret: false }
  return field.on
}

/** In a field of several lines, only what follows tells whether Enter made a new line or sent the text. */
export function noteKey(element: Element, key: 'typing' | 'enter'): void {
  if (key === 'enter' || pending === 'enter') flush()
  enter(element)
  pending = key
  clearTimeout(timer)
  timer = window.setTimeout(flush, PAUSE_MS)
}

/** Reports what the field has come to hold. Call it before reporting any other gesture. */
export function flush(): void {
  const cause = pending
  pending = undefined
  if (!field) return
  const { element, on, first, last } = field
  const value = rawValue(element) ?? ''
  if (cause === 'enter' && (!value.trim() || !contains(element, focusedElement()))) {
    field = undefined
    return report({ kind: 'press', key: 'Enter', isStray: false })
  }
  field.last = value
  // The page emptied it, as after taking a tag, or the user did so to start again.
  if (value === last || (!cause && !value)) return
  field.isSecret ||= secretKind(element) !== undefined
  if (field.isSecret) return cause && report({ kind: 'type', on })
  const kept = hasLines(element) && first.trim() ? first : undefined
  report({ kind: 'type', on, value, kept, wasPicked: !cause })
}

export function forgetField(): void {
  field = pending = undefined
}
