import { elementOf, Refused, unchangedElement } from '../dom/identity.ts'
import { lastingListener } from '../dom/lasting-listener.ts'
import { isTextField } from '../dom/controls/roles.ts'
import { contains, elementAt, focusedElement } from '../dom/tree.ts'
import type { Point } from '../types.ts'
import { onMutations } from '../watch/mutations.ts'
import { beginWork } from '../watch/quiet.ts'
import { coveredBy, reaches } from './aim.ts'
import { isRecycled } from './subject.ts'

const PRESS_EVENTS = [
  'pointerdown',
  'mousedown',
  'pointerup',
  'mouseup',
  'click',
  'auxclick',
  'dblclick',
  'contextmenu',
]
const TYPING_EVENTS = ['beforeinput']
// If the main process never releases a guard, the user must still get the page back.
const LONGEST_ARMED_MS = 15_000

interface Guard {
  types: string[]
  inspect: (event: Event, guard: Guard) => void
  onChange?: (records: MutationRecord[]) => void
  armedUntil: number
  landed: boolean
  miss?: Refused
}

let armed: Guard | undefined

function refusalOf(check: () => void): Refused | undefined {
  try {
    check()
    return undefined
  } catch (error) {
    if (error instanceof Refused) return error
    throw error
  }
}

function activeGuard(): Guard | undefined {
  return armed && performance.now() < armed.armedUntil ? armed : undefined
}

const listen = lastingListener([...PRESS_EVENTS, ...TYPING_EVENTS], (event) => {
  const guard = activeGuard()
  if (!event.isTrusted || !guard?.types.includes(event.type)) return
  if (!guard.miss) guard.inspect(event, guard)
  if (!guard.miss) return
  event.preventDefault()
  event.stopImmediatePropagation()
})
onMutations((records) => activeGuard()?.onChange?.(records))

/** Shows `inspect` each trusted event, and swallows them all once it has noted a miss. */
function arm(types: string[], inspect: Guard['inspect']): Guard {
  listen()
  return (armed = { types, inspect, armedUntil: performance.now() + LONGEST_ARMED_MS, landed: false })
}

/** Why a press that began on the element can no longer end in a click on it. */
function displacement(id: number, point: Point, records: MutationRecord[]): 'changed' | 'moved' | undefined {
  if (refusalOf(() => unchangedElement(id))) return 'changed'
  const element = elementOf(id)
  const wasLifted = records.some(({ removedNodes }) => [...removedNodes].some((node) => node.contains(element)))
  // Something that opens over the element leaves it in its place.
  const isInPlace = [element, ...((element as HTMLInputElement).labels ?? [])].some((each) => {
    const { left, top, right, bottom } = each.getBoundingClientRect()
    return point.x >= left && point.x <= right && point.y >= top && point.y <= bottom
  })
  return wasLifted || !(isInPlace || reaches(elementAt(point), element)) ? 'moved' : undefined
}

function displaced(kind: 'changed' | 'moved', retry?: 'retry'): Refused {
  return new Refused('stale', `${kind} under the press, so it got no click.`, 'Take a new snapshot.', retry)
}

/** The page can change between aiming and the press, and between the press and its release. This checks both. */
export function armGuard(id: number): void {
  // A field has had its click once it has the focus.
  const element = elementOf(id)
  const needsRelease = !isTextField(element)
  let wasExpanded: string | null = null
  let pressedAt: Point | undefined
  let upset: Refused | undefined
  const pressGuard = arm(PRESS_EVENTS, (event, guard) => {
    // A press that has opened its menu has done its work, wherever that leaves the control.
    const hasOpened = event.type === 'pointerup' && guard.landed && element.ariaExpanded !== wasExpanded
    if (hasOpened || event.type === 'contextmenu') pressedAt = upset = undefined
    if (event.type === 'pointerup') {
      // A style for `:hover` or `:active` can move it with no mutation, as a picture that has yet to load does.
      if (pressedAt && displacement(id, pressedAt, []) === 'moved') upset = displaced('moved', 'retry')
      guard.miss = upset
      pressedAt = undefined
    }
    if (event.type !== 'pointerdown' || guard.landed) return
    const point = { x: (event as PointerEvent).clientX, y: (event as PointerEvent).clientY }
    guard.miss = refusalOf(() => {
      const hit = elementAt(point)
      if (!reaches(hit, unchangedElement(id))) throw coveredBy(hit)
    })
    guard.landed = !guard.miss
    wasExpanded = element.ariaExpanded
    if (needsRelease) pressedAt = point
    // Timers that the pointer's arrival set, such as a tooltip's, are not the click's.
    beginWork()
  })
  pressGuard.onChange = (records) => {
    const kind = pressedAt && displacement(id, pressedAt, records)
    if (!kind) return
    pressedAt = undefined
    // A control that acts on the press may well rename or remove itself, and must not be pressed twice.
    // A cell may open its editor on the focus that the press gives it. A row that is recycled just then has not acted.
    const cause = window.event?.type ?? ''
    const hasOpenedEditor =
      cause.startsWith('focus') && contains(element, focusedElement()) && focusedElement() !== element
    const isByPress = /^(pointer|mouse)down$/.test(cause) || hasOpenedEditor
    if (isByPress && kind === 'changed') return
    upset = displaced(kind, isByPress ? undefined : 'retry')
  }
}

/** Lets text into one field only. `prepare` runs just before it goes in. */
export function armTypingGuard(field: Element, id: number, prepare: () => void): void {
  arm(TYPING_EVENTS, (_, guard) => {
    if (guard.landed) return
    guard.miss = refusalOf(() => {
      if (isRecycled(id)) unchangedElement(id)
      if (!contains(field, focusedElement())) {
        throw new Refused(
          'unavailable',
          'lost the focus, so nothing was typed.',
          'Click it, and see what opens.',
          'retry',
        )
      }
      prepare()
    })
    guard.landed = !guard.miss
  })
}

/** Says whether the input was seen to land, and throws if it was swallowed. Electron may send a call twice. */
export function releaseGuard(): boolean {
  const guard = armed
  if (guard) guard.armedUntil = 0
  if (guard?.miss) throw guard.miss
  return guard?.landed ?? false
}
