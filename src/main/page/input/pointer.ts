import { setTimeout as sleep } from 'node:timers/promises'
import type { Aim } from '../../../inpage/act/aim.ts'
import type { Point, Rect } from '../../../inpage/types.ts'
import type { Session } from '../../cdp/connection.ts'
import { ActionError } from '../errors.ts'
import type { Target } from '../locate/target.ts'

export interface Spot {
  /** Input for a frame in another process is reliable only through that frame's own session. */
  session: Session
  /** In the session's coordinates. */
  point: Point
  /** In the tab's coordinates. */
  box: Rect
}

const RETRY_DELAYS_MS = [0, 20, 60, 120]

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
      if (!(error instanceof ActionError && error.extras.retry) || index === RETRY_DELAYS_MS.length) throw error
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
