// What shows that a field takes a date or a time, and in which form.
import { formatInHint, readMoments } from '../../shared/text/dates/moment.ts'
import { accessibleName } from '../dom/controls/names.ts'
import { isDisabled } from '../dom/controls/roles.ts'
import { isReadOnly } from '../dom/controls/states.ts'
import { ancestry, focusedElement } from '../dom/tree.ts'
import { elementsIn, hasClass } from './dropdown/drawn.ts'
import { subjectOf } from './subject.ts'

export type Unit = 'year' | 'month' | 'day' | 'hour' | 'minute' | 'second' | 'half'

export interface Segment {
  unit?: Unit
  /** For `half`, 0 is the morning and 1 the afternoon. */
  value?: number
  isLocked: boolean
}

const PICKER = /(date|time)[-_]?(picker|editor)|(^|[\s_-])picker(\s|$|-input)|flatpickr|calendar/i
const POPUP_OWNER = '[aria-haspopup]:not([aria-haspopup=false],[aria-haspopup=listbox])'
const HINTS = [
  'placeholder',
  'aria-placeholder',
  'title',
  'data-format',
  'data-date-format',
  'data-inputmask-inputformat',
]
const NEAREST_WRAPPERS = 4
const MOST_PARTS = 12
const LONGEST_HOLD_MS = 5000
const NAMED_UNITS = /year|month|day(?!period)|hour|minute|second/

const inputsIn = (box: Element): Element[] => [...box.querySelectorAll('input:not([type=hidden])')]

/** A picker has one field, or two for a range. */
function pickersAround(field: Element): Element[] {
  return ancestry(field)
    .slice(0, NEAREST_WRAPPERS)
    .filter((each) => hasClass(each, PICKER) && inputsIn(each).length <= 2)
}

/** Without a class that says so, it is a field that opens a popup and that shows a date or a date's format. */
export function isPicker(field: HTMLInputElement): boolean {
  if (pickersAround(field).length > 0) return true
  const opensPopup = ancestry(field)
    .slice(0, NEAREST_WRAPPERS)
    .some((each) => each.matches(POPUP_OWNER))
  return opensPopup && (formatInHint(hintsOf(field)) !== undefined || readMoments(field.value).length > 0)
}

function cancelTab(event: KeyboardEvent): void {
  if (event.key === 'Tab') event.preventDefault()
}

/**
 * Keeps the next Tab from moving the focus, since another picker may set itself to the present when it gets it. Only
 * the start of a range needs the focus to go on, to its end.
 */
export function holdFocus(id: number): void {
  const field = subjectOf(id)
  const ranges = pickersAround(field).map(inputsIn)
  if (ranges.some(([start, end]) => start === field && end)) return
  addEventListener('keydown', cancelTab, { capture: true, once: true, signal: AbortSignal.timeout(LONGEST_HOLD_MS) })
}

export function leaveField(id: number): void {
  const field = subjectOf(id) as HTMLElement
  if (field === focusedElement()) field.blur()
}

/** The texts that may state the field's format. */
export function hintsOf(field: Element): string {
  const described = field.getAttribute('aria-describedby')?.split(' ') ?? []
  const notes = described.map((id) => document.getElementById(id)?.textContent)
  return [...HINTS.map((name) => field.getAttribute(name)), accessibleName(field), ...notes].filter(Boolean).join(' ')
}

/** Inputs for numbers, with nothing between them but the marks of a date or a time. */
function isRunOfInputs(box: Element): boolean {
  if (box.childElementCount > MOST_PARTS || !/^\s*([:/.-]\s*)+$/.test(box.textContent)) return false
  return [...box.querySelectorAll('input:not([type=hidden]),select')].every((each) => each.role === 'spinbutton')
}

/** The date or time field that an input is one part of. */
export function fieldAround(part: Element): Element | undefined {
  const box = part.role === 'spinbutton' ? part.parentElement : null
  return box && segmentsIn(box).length > 0 ? box : undefined
}

export function segmentsIn(field: Element): Element[] {
  if (field.role !== 'group' && !isRunOfInputs(field)) return []
  const parts = elementsIn(field).filter((each) => each.role === 'spinbutton')
  return parts.length > 1 ? parts : []
}

/** A segment's name may be in any language, but its range is not. */
function unitOf(segment: Element, earlier: Unit | undefined, field: Element): Unit | undefined {
  const name = (
    segment.getAttribute('data-type') ??
    segment.getAttribute('data-segment') ??
    segment.ariaLabel ??
    ''
  ).toLowerCase()
  if (/^(meridiem|dayperiod|am\/pm)/.test(name) || /^([ap]m|aa)$/i.test(segment.textContent)) return 'half'
  if (name.startsWith('week')) return undefined
  const named = NAMED_UNITS.exec(name)?.[0]
  if (named) return named as Unit
  const most = Number(segment.ariaValueMax)
  if (most > 60) return 'year'
  if (most >= 59) return earlier === 'minute' ? 'second' : 'minute'
  if (most >= 28) return 'day'
  const isBeforeColon = field.textContent.includes(`${segment.textContent}:`)
  return most > 12 || (most >= 11 && isBeforeColon) ? 'hour' : most === 12 ? 'month' : undefined
}

function valueOf(segment: Element, unit: Unit | undefined): number | undefined {
  // An empty input may still state a value of 0.
  const { textContent, ariaValueNow } =
    segment instanceof HTMLInputElement ? { textContent: segment.value, ariaValueNow: null } : segment
  if (unit === 'half') return /^\W*a\.?m/i.test(textContent) ? 0 : /^\W*p\.?m/i.test(textContent) ? 1 : undefined
  const digits = /\d+/.exec(textContent)?.[0] ?? ariaValueNow
  return digits ? Number(digits) : undefined
}

export function segments(id: number): Segment[] {
  const field = subjectOf(id)
  let unit: Unit | undefined
  return segmentsIn(field).map((segment) => {
    unit = unitOf(segment, unit, field)
    return { unit, value: valueOf(segment, unit), isLocked: isReadOnly(segment) || isDisabled(segment) }
  })
}

/** Says whether the segment took the focus. */
export function focusSegment(id: number, index: number): boolean {
  const segment = segmentsIn(subjectOf(id))[index] as HTMLElement | undefined
  segment?.focus()
  return segment === focusedElement()
}
