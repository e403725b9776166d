import { nameCover, reaches } from './aim.ts'
import { elementOf, Refused, unchangedElement } from './identity.ts'
import { elementAt } from './tree.ts'

const EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'dblclick', 'contextmenu']

let armed: { stop: AbortController; landed: boolean; miss?: Refused } | undefined

function missOf(id: number, event: MouseEvent): Refused | undefined {
  try {
    const hit = elementAt({ x: event.clientX, y: event.clientY })
    if (reaches(hit, unchangedElement(id))) return undefined
    return new Refused(`is covered by ${hit ? nameCover(hit) : 'something'}. Close or answer that first.`, 'retry')
  } catch (error) {
    if (error instanceof Refused) return error
    throw error
  }
}

/**
 * The page can change between aiming and the press. This checks the press itself, and swallows the
 * whole gesture if it is about to land on anything else.
 */
export function armGuard(id: number): void {
  armed?.stop.abort()
  elementOf(id)
  const state: NonNullable<typeof armed> = { stop: new AbortController(), landed: false }
  armed = state
  const check = (event: Event): void => {
    if (!event.isTrusted) return
    if (event.type === 'pointerdown' && !state.landed && !state.miss) {
      state.miss = missOf(id, event as MouseEvent)
      state.landed = !state.miss
    }
    if (!state.miss) return
    event.preventDefault()
    event.stopImmediatePropagation()
  }
  const signal = AbortSignal.any([state.stop.signal, AbortSignal.timeout(5000)])
  for (const type of EVENTS) addEventListener(type, check, { capture: true, signal })
}

/** Says whether the press was seen to land. Throws if it was swallowed. */
export function releaseGuard(): boolean {
  const state = armed
  armed = undefined
  state?.stop.abort()
  if (state?.miss) throw state.miss
  return state?.landed ?? false
}
