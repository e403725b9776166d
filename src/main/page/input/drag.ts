import type { Protocol } from 'devtools-protocol'
import type { Point } from '../../../inpage/types.ts'
import { ActionError } from '../errors.ts'
import type { Target } from '../locate/target.ts'
import type { Page } from '../page.ts'
import { guarded } from './clicking.ts'
import { aimAt, moveTo, retrying, spotOf, type Spot } from './pointer.ts'

const STEPS = 8
const COPY = 1

async function drop({ session, point }: Pick<Spot, 'session' | 'point'>, data: Protocol.Input.DragData): Promise<void> {
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await session.send('Input.dispatchDragEvent', { type, ...point, data })
}

export async function dropFiles(target: Target, files: string[], signal: AbortSignal): Promise<void> {
  await drop(await retrying(signal, (attempt) => aimAt(target, attempt)), {
    items: [],
    files,
    dragOperationsMask: COPY,
  })
}

/** A sortable list swaps only once the pointer is past the middle of an item. */
function pastTheMiddle(from: Point, { point, box }: Spot, source: Spot): Point {
  const [width, height] = [box.right - box.left, box.bottom - box.top]
  const isSibling =
    Math.abs(width - (source.box.right - source.box.left)) < 4 &&
    Math.abs(height - (source.box.bottom - source.box.top)) < height / 2
  if (!isSibling) return point
  const isVertical = Math.abs(point.y - from.y) > Math.abs(point.x - from.x)
  return isVertical
    ? { x: point.x, y: point.y + (Math.sign(point.y - from.y) * height) / 4 }
    : { x: point.x + (Math.sign(point.x - from.x) * width) / 4, y: point.y }
}

/** Works for native drag and drop, and for pages that follow the pointer themselves. */
export async function drag(
  page: Page,
  source: Target,
  destination: Target,
  signal: AbortSignal,
  through: Target[] = [],
): Promise<void> {
  const { session } = source.world
  if ([destination, ...through].some(({ world }) => world.session !== session))
    throw new ActionError('unsuitable', 'Dragging between frames of different sites is not possible.')
  await destination.call('refuseUnseen')
  // What is dragged follows the pointer, and would then be in the way of these.
  const points = await Promise.all(through.map(async (each) => (await aimAt(each, 0, false)).point))
  let data: Protocol.Input.DragData | undefined
  const stop = page.cdp.on('Input.dragIntercepted', (event) => (data = event.data))
  await page.cdp.root.send('Input.setInterceptDrags', { enabled: true })
  const button = { button: 'left', clickCount: 1 } as const
  let at: Point | undefined
  try {
    const start = await retrying(signal, async (attempt) => {
      const spot = await aimAt(source, attempt)
      at = spot.point
      await moveTo(spot)
      await guarded(page, source, () =>
        session.send('Input.dispatchMouseEvent', { type: 'mousePressed', ...spot.point, ...button, buttons: 1 }),
      )
      return spot
    })
    let end = destination.point ? await aimAt(destination, 0, false) : await spotOf(destination)
    const moveThrough = async (from: Point, to: Point): Promise<void> => {
      for (let step = 1; step <= STEPS; step++) {
        signal.throwIfAborted()
        at = { x: from.x + ((to.x - from.x) * step) / STEPS, y: from.y + ((to.y - from.y) * step) / STEPS }
        if (!data) await moveTo({ session, point: at }, true)
        else
          await session.send('Input.dispatchDragEvent', {
            type: step === STEPS ? 'dragOver' : 'dragEnter',
            ...at,
            data,
          })
      }
    }
    for (const point of points) await moveThrough(at!, point)
    if (!destination.point && !(await destination.call('isOnScreen'))) {
      // The drag has to start before the page scrolls away from its source.
      await moveThrough(at!, { x: at!.x + 8, y: at!.y + 8 })
      await destination.call('reveal')
      end = await spotOf(destination)
    }
    const goal = destination.point ? end.point : pastTheMiddle(start.point, end, start)
    await moveThrough(at!, goal)
    // Libraries that poll the pointer's position need to find it at rest.
    for (let frames = 0; frames < 4; frames++) await source.world.call('quiet')
    if (data) await drop({ session, point: goal }, data)
  } finally {
    stop()
    if (at) await session.send('Input.dispatchMouseEvent', { type: 'mouseReleased', ...at, ...button })
    await page.cdp.root.send('Input.setInterceptDrags', { enabled: false })
  }
}
