import { setTimeout as sleep } from 'node:timers/promises'
import type { Rect } from '../../../inpage/types.ts'
import { CommandTimeout } from '../../cdp/connection.ts'
import { ActionError, DocumentGone } from '../errors.ts'
import type { Target } from '../locate/target.ts'
import { INTERRUPTED, type Page } from '../page.ts'
import type { World } from '../world.ts'
import { aimAt, moveTo, retrying, type Spot } from './pointer.ts'

export interface ClickOptions {
  button?: 'left' | 'right' | 'middle'
  clicks?: number
  modifiers?: number
  /** How long the button stays down. */
  holdMs?: number
  onAim?: (box: Rect) => void
}

const BUTTON_BITS = { left: 1, right: 2, middle: 4 }

function sendButton(
  { session, point }: Spot,
  { button = 'left', modifiers }: ClickOptions,
  isDown: boolean,
  clickCount = 1,
): Promise<unknown> {
  const state = isDown
    ? ({ type: 'mousePressed', buttons: BUTTON_BITS[button], force: 0.5 } as const)
    : ({ type: 'mouseReleased', buttons: 0 } as const)
  return session.send('Input.dispatchMouseEvent', { ...point, button, clickCount, modifiers, ...state })
}

function pressAndRelease(spot: Spot, options: ClickOptions): Promise<unknown> {
  // Sent together, the events need no frame between them, and the page has no time to move.
  const events = [moveTo(spot)]
  for (let clickCount = 1; clickCount <= (options.clicks ?? 1); clickCount++)
    events.push(sendButton(spot, options, true, clickCount), sendButton(spot, options, false, clickCount))
  return Promise.all(events)
}

/** The target, and the frames around it whose documents the same input could land in. */
function placesToGuard({ world, id }: Target): { world: World; id: number }[] {
  const places = [{ world, id }]
  for (let { owner } = world; owner?.world.session === world.session; owner = owner.world.owner) places.push(owner)
  return places
}

/** Runs `press` under the page's guard, which swallows it if it would land on anything but the target. */
export async function guarded(page: Page, target: Target, press: () => Promise<unknown>): Promise<void> {
  const places = placesToGuard(target)
  const isLeaving = (): boolean => page.cdp.closed !== undefined || page.activity.navigation.isUnderWay
  await target.about(Promise.all(places.map(({ world, id }) => world.call('armGuard', id))))

  let released: Promise<boolean[]>
  let pressed: unknown
  try {
    pressed = await page.unlessDialog(press())
  } catch (error) {
    // A press that closes its own frame gets no answer.
    if (!target.world.owner || error instanceof ActionError || error instanceof CommandTimeout) throw error
  } finally {
    released = Promise.all(places.map(({ world }) => world.call('releaseGuard')))
    released.catch(() => {})
  }
  if (pressed === INTERRUPTED || isLeaving()) return

  const landed = released.then(
    ([onTarget]) => onTarget,
    (error: unknown) => error instanceof DocumentGone || isLeaving() || Promise.reject(error),
  )
  if (await page.unlessDialog(target.about(landed))) return
  const reason = 'was not seen to get the press, although it was sent.'
  throw target.error('unconfirmed', reason, 'Take a snapshot to see what happened.')
}

export function click(page: Page, target: Target, signal: AbortSignal, options: ClickOptions = {}): Promise<void> {
  return retrying(signal, async (attempt) => {
    const spot = await aimAt(target, attempt)
    options.onAim?.(spot.box)
    signal.throwIfAborted()
    if (!options.holdMs) return guarded(page, target, () => pressAndRelease(spot, options))
    try {
      await guarded(page, target, () => Promise.all([moveTo(spot), sendButton(spot, options, true)]))
      await page.unlessDialog(sleep(options.holdMs, undefined, { signal }))
    } finally {
      await page.unlessDialog(sendButton(spot, options, false))
    }
  })
}
