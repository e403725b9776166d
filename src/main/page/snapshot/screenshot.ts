import type { Rect } from '../../../inpage/types.ts'
import { controlsOf } from '../../../shared/results/lines.ts'
import type { Picture } from '../../../shared/results/sources.ts'
import type { KnownSecret } from '../../../shared/secrets/known.ts'
import type { Page } from '../page.ts'
import { aimAt, retrying, spotOf } from '../input/pointer.ts'
import { readPage } from './reading.ts'
import { secretBoxes } from './secret-boxes.ts'
import { Target } from '../locate/target.ts'
import type { World } from '../world.ts'

export interface ScreenshotOptions {
  /** The passwords and keys to black out, beside what shows itself to be a secret. */
  secrets: KnownSecret[]
  full?: boolean
  refs?: boolean
  /** Show only this part of the viewport. */
  crop?: Rect
  outline?: Rect
}

export const TALLEST_SCREENSHOT = 16_000
const MOST_MARKS = 500

async function boxOf(world: World, id: number): Promise<Rect[]> {
  return spotOf(new Target(world, id, '')).then(
    ({ box }) => [box],
    () => [],
  )
}

/** Secrets that are legible on the page are blacked out. */
export async function screenshot(
  page: Page,
  { secrets, full, refs, crop, outline }: ScreenshotOptions,
): Promise<Picture & { cut: boolean }> {
  const { root } = page.cdp
  const { cssLayoutViewport: view, cssContentSize: content } = await root.send('Page.getLayoutMetrics')
  const before = await secretBoxes(page, secrets, !full)
  const { lines } = refs ? await readPage(page.frames, { allowance: full ? undefined : 0 }) : { lines: [] }
  const marked = lines
    .filter(({ zone }) => full || zone === 'screen')
    .flatMap((line) => controlsOf(line).map(({ id }) => ({ id, world: line.world })))
  const marks = await Promise.all(
    marked.slice(0, MOST_MARKS).map(async ({ world, id }) => {
      const label = `@${page.refs.show(world, id)}`
      return (await boxOf(world, id)).map((box) => ({ box, label }))
    }),
  )
  if (outline) marks.push([{ box: outline, label: '' }])

  const main = await page.frames.main()
  const screen = await main.call('screenSize')
  const size = { width: content.width, height: Math.min(content.height, TALLEST_SCREENSHOT) }
  // A high-density screen would make a long page taller than a picture can be.
  const scale = Math.min(1, 1 / screen.scale)
  const whole = full ? { captureBeyondViewport: true, clip: { x: 0, y: 0, ...size, scale } } : {}
  const { data: png } = await root.send('Page.captureScreenshot', { format: 'png', optimizeForSpeed: true, ...whole })
  const picture = { mimeType: 'image/png' as const, cut: Boolean(full) && content.height > TALLEST_SCREENSHOT }
  // The page may have moved while it was pictured.
  const masks = [...before, ...(await secretBoxes(page, secrets, !full))]
  // A point in the picture must be the same `x,y` as in the page.
  if (!crop && masks.length === 0 && marks.length === 0 && screen.scale === 1) return { ...picture, base64: png }

  const shows = full
    ? { left: -view.pageX, top: -view.pageY, right: size.width - view.pageX, bottom: size.height - view.pageY }
    : { left: 0, top: 0, right: screen.width, bottom: screen.height }
  const within = crop && {
    left: Math.max(crop.left, shows.left),
    top: Math.max(crop.top, shows.top),
    right: Math.min(crop.right, shows.right),
    bottom: Math.min(crop.bottom, shows.bottom),
  }
  return {
    ...picture,
    base64: await main.call('annotate', { png, shows, crop: within ?? shows, masks, marks: marks.flat() }),
  }
}

/** The page with the target outlined, as a data URL. It fails if the target could not be clicked anyway. */
export async function pictureOf(
  page: Page,
  target: Target,
  secrets: KnownSecret[],
  signal: AbortSignal,
): Promise<string> {
  const { box } = await retrying(signal, (attempt) => aimAt(target, attempt))
  return `data:image/png;base64,${(await screenshot(page, { secrets, outline: box })).base64}`
}
