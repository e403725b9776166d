import type { Rect } from '../../../inpage/types.ts'
import { untilAborted } from '../../../shared/deferred.ts'
import type { KnownSecret } from '../../../shared/secrets/known.ts'
import type { Page } from '../page.ts'
import type { World } from '../world.ts'

const FRAME_DEADLINE_MS = 2500

async function boxesIn(page: Page, world: World, known: KnownSecret[], isScreenOnly: boolean): Promise<Rect[]> {
  // Another site's process is not told the passwords.
  const told = world.session === page.cdp.root ? known : []
  const { boxes, frames } = await world.call('secretBoxes', told, isScreenOnly)
  const inFrames = frames.map(async ({ id, x, y, scale, box }) => {
    const looking = page.frames.child(world, id).then((child) => boxesIn(page, child, known, true))
    const inner = await untilAborted(looking, AbortSignal.timeout(FRAME_DEADLINE_MS)).catch(() => undefined)
    // A frame that does not answer may show anything.
    if (!inner) return [box]
    return inner.map(({ left, top, right, bottom }) => ({
      left: x + left * scale,
      top: y + top * scale,
      right: x + right * scale,
      bottom: y + bottom * scale,
    }))
  })
  return [...boxes, ...(await Promise.all(inFrames)).flat()]
}

/** The parts of the viewport's plane that a picture must black out, in every frame. */
export async function secretBoxes(page: Page, known: KnownSecret[], isScreenOnly = true): Promise<Rect[]> {
  return boxesIn(page, await page.frames.main(), known, isScreenOnly)
}
