import { coveredBy, reaches } from './aim.ts'
import { elementOf, Refused, unchangedElement } from './identity.ts'
import { onMutations } from './mutations.ts'
import { beginWork } from './quiet.ts'
import { rowOf } from './rows.ts'
import { contains, elementAt, focusedElement } from './tree.ts'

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
// If the main process never releases a guard, the user must still get the page back.
const LONGEST_ARMED_MS = 15_000

interface Guard {
  stop: AbortController
  landed: boolean
  miss?: Refused
}

let armed: Guard | undefined

function refusalOf(check: () => void): Refused | undefined {
  try {
    return void check()
  } catch (error) {
    if (error instanceof Refused) return error
    throw error
  }
}

/** Shows `inspect` each trusted event, and swallows them all once it has noted a miss. */
function arm(types: string[], inspect: (event: Event, guard: Guard) => void): AbortSignal {
  armed?.stop.abort()
  const guard: Guard = (armed = { stop: new AbortController(), landed: false })
  const listener = (event: Event): void => {
    if (!event.isTrusted) return
    if (!guard.miss) inspect(event, guard)
    if (!guard.miss) return
    event.preventDefault()
    event.stopImmediatePropagation()
  }
  const { signal } = guard.stop
  setTimeout(() => guard.stop.abort(), LONGEST_ARMED_MS)
  for (const type of types) addEventListener(type, listener, { capture: true, signal })
  return signal
}

/** The page can change between aiming and the press. This checks the press itself. */
export function armGuard(id: number): void {
  elementOf(id)
  let changedByItself = false
  let wasReleased = false
  const signal = arm(PRESS_EVENTS, (event, guard) => {
    const miss = (): Refused | undefined =>
      refusalOf(() => {
        const hit = elementAt({ x: (event as MouseEvent).clientX, y: (event as MouseEvent).clientY })
        if (!reaches(hit, unchangedElement(id))) throw coveredBy(hit)
      })
    if (event.type === 'pointerdown' && !guard.landed) {
      guard.miss = miss()
      guard.landed = !guard.miss
      changedByItself = false
      // Timers that the pointer's arrival set, such as a tooltip's, are not the click's.
      beginWork()
    } else if (event.type === 'pointerup' && !wasReleased) {
      wasReleased = true
      if (changedByItself && miss()) {
        guard.miss = new Refused('changed under the press, so the click was held back. Take a new snapshot.')
      }
    }
  })
  // What the press itself changes, such as a menu that it opens, is meant.
  const stopWatching = onMutations(() => (changedByItself ||= !window.event?.isTrusted))
  signal.addEventListener('abort', stopWatching)
}

/** Lets text into one field only. `prepare` runs just before it goes in. */
export function armTypingGuard(field: Element, id: number, prepare: () => void): void {
  const row = rowOf(field)
  const rowText = row?.textContent ?? ''
  arm(['beforeinput'], (_, guard) => {
    if (guard.landed) return
    guard.miss = refusalOf(() => {
      // A row that only gains text, such as a hint for the focused field, is the same row.
      if (row && !row.textContent.includes(rowText)) unchangedElement(id)
      if (!contains(field, focusedElement())) {
        throw new Refused('lost the focus, so nothing was typed. Click it, and see what opens.', 'retry')
      }
      prepare()
    })
    guard.landed = !guard.miss
  })
}

/** Says whether the input was seen to land. Throws if it was swallowed. */
export function releaseGuard(): boolean {
  const guard = armed
  armed = undefined
  guard?.stop.abort()
  if (guard?.miss) throw guard.miss
  return guard?.landed ?? false
}
