import { setTimeout as sleep } from 'node:timers/promises'
import type { Aim } from '../../inpage/aim.ts'
import type { Point, Rect } from '../../inpage/types.ts'
import type { Session } from '../cdp/connection.ts'
import { ActionError, DocumentGone } from './errors.ts'
import { INTERRUPTED, type Page } from './page.ts'
import type { Target } from './target.ts'

export interface Spot {
  /** Input for a frame in another process is reliable only through that frame's own session. */
  session: Session
  /** In the session's coordinates. */
  point: Point
  /** In the tab's coordinates. */
  box: Rect
}

export interface ClickOptions {
  button?: 'left' | 'right' | 'middle'
  clicks?: number
  modifiers?: number
  onAim?: (box: Rect) => void
}

const RETRY_DELAYS_MS = [0, 20, 60, 120]
const BUTTON_BITS = { left: 1, right: 2, middle: 4 }

/** Tries again for a moment while the cause of a refusal may pass, as a fading overlay does. */
export async function retrying<Result>(
  signal: AbortSignal,
  attempt: (index: number) => Promise<Result>,
): Promise<Result> {
  for (let index = 0; ; index++) {
    signal.throwIfAborted()
    try {
      return await attempt(index)
    } catch (error) {
      if (!(error instanceof ActionError && error.retry) || index === RETRY_DELAYS_MS.length) throw error
      await sleep(RETRY_DELAYS_MS[index])
    }
  }
}

async function throughFrames(target: Target, start: Aim, check: boolean): Promise<Spot> {
  let aim = start
  let point: Point | undefined
  for (let { world } = target; world.owner; world = world.owner.world) {
    if (world.session !== world.owner.world.session) point ??= aim.point
    aim = await target.about(world.owner.world.call('aimThroughFrame', world.owner.id, aim, check))
  }
  return { session: target.world.session, point: point ?? aim.point, box: aim.box }
}

/** Where the target is now. It moves nothing. */
export async function spotOf(target: Target): Promise<Spot> {
  return throughFrames(target, await target.call('boxOf'), false)
}

/** Scrolls to the target, and finds a point where nothing is in the way. */
export async function aimAt(target: Target, attempt: number, needsEnabled = true): Promise<Spot> {
  const { point } = target
  const aim = point
    ? await target.call('aimAtPoint', point, needsEnabled)
    : await target.call('aim', attempt, needsEnabled)
  return throughFrames(target, aim, true)
}

export function moveTo({ session, point }: Pick<Spot, 'session' | 'point'>, isHeld = false): Promise<unknown> {
  const held = isHeld ? ({ button: 'left', buttons: 1 } as const) : {}
  return session.send('Input.dispatchMouseEvent', { type: 'mouseMoved', ...point, ...held })
}

function pressAndRelease(
  { session, point }: Spot,
  { button = 'left', clicks = 1, modifiers }: ClickOptions,
): Promise<unknown> {
  // Sent together, the events need no frame between them, and the page has no time to move.
  const events = [moveTo({ session, point })]
  for (let clickCount = 1; clickCount <= clicks; clickCount++) {
    const event = { ...point, button, clickCount, modifiers }
    events.push(
      session.send('Input.dispatchMouseEvent', {
        ...event,
        type: 'mousePressed',
        buttons: BUTTON_BITS[button],
        force: 0.5,
      }),
      session.send('Input.dispatchMouseEvent', { ...event, type: 'mouseReleased', buttons: 0 }),
    )
  }
  return Promise.all(events)
}

/** Runs `press` under the page's guard, which swallows it if it would land on anything but the target. */
export async function guarded(page: Page, target: Target, press: () => Promise<unknown>): Promise<void> {
  await target.call('armGuard')
  // A press that closes its own tab or frame gets no answer.
  const pressed = await page.unlessDialog(
    press().catch((error: unknown) => (page.cdp.closed || target.world.owner ? undefined : Promise.reject(error))),
  )
  const released = target.world.call('releaseGuard')
  if (pressed === INTERRUPTED || page.activity.isNavigating || page.cdp.closed) return void released.catch(() => {})
  const landed = await page.unlessDialog(
    target.about(
      released.catch((error: unknown) =>
        error instanceof DocumentGone || page.cdp.closed || page.activity.isNavigating ? true : Promise.reject(error),
      ),
    ),
  )
  if (!landed)
    throw new ActionError(
      `The press was sent, but was not seen to reach ${target.label}. Take a snapshot to see what happened.`,
    )
}

export function click(page: Page, target: Target, signal: AbortSignal, options: ClickOptions = {}): Promise<void> {
  return retrying(signal, async (attempt) => {
    const spot = await aimAt(target, attempt)
    options.onAim?.(spot.box)
    await guarded(page, target, () => {
      signal.throwIfAborted()
      return pressAndRelease(spot, options)
    })
  })
}
