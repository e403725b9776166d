import { nativeImage, type NativeImage, type WebContents } from 'electron'
import { untilAborted } from '../../../shared/deferred.ts'

const SMALL_WIDTH = 640
/** Dark grey, as a bitmap's four bytes. */
const MASK = Buffer.from([0x44, 0x44, 0x44, 0xff])
/** Shrinking a picture spreads a letter over its neighbours. */
const BLEED = 2

type Edges = Record<'left' | 'top' | 'right' | 'bottom', number>

async function pictureOf(contents: WebContents): Promise<NativeImage> {
  // Otherwise a page that is hidden meanwhile would go on believing that it shows.
  const image = await contents.capturePage(undefined, { stayHidden: true })
  if (!image.isEmpty() || !contents.debugger.isAttached()) return image
  // On Windows, that picture has been empty for a hidden window, which is where an agent's tab lives.
  const { data } = (await contents.debugger.sendCommand('Page.captureScreenshot')) as { data: string }
  return nativeImage.createFromBuffer(Buffer.from(data, 'base64'))
}

/** A picture of the page, or undefined if it draws nothing in time, as when it hangs. */
export async function capture(contents: WebContents, patienceMs: number): Promise<NativeImage | undefined> {
  if (contents.isDestroyed()) return undefined
  const image = await untilAborted(pictureOf(contents), AbortSignal.timeout(patienceMs)).catch(() => undefined)
  return image?.isEmpty() ? undefined : image
}

/** `boxes` are in pixels of a page that is `pageWidth` wide. */
export function blackedOut(image: NativeImage, boxes: Edges[], pageWidth: number): NativeImage {
  if (boxes.length === 0) return image
  const small = image.resize({ width: SMALL_WIDTH, quality: 'good' })
  const { width, height } = small.getSize()
  const bitmap = small.toBitmap()
  const pixel = (at: number, most: number): number => Math.min(most, Math.max(0, Math.round((at * width) / pageWidth)))
  for (const { left, top, right, bottom } of boxes) {
    const [from, to] = [pixel(left - BLEED, width), pixel(right + BLEED, width)]
    for (let row = pixel(top - BLEED, height); row < pixel(bottom + BLEED, height); row++)
      bitmap.fill(MASK, (row * width + from) * MASK.length, (row * width + to) * MASK.length)
  }
  return nativeImage.createFromBitmap(bitmap, { width, height })
}

export function smallJpeg(image: NativeImage): Buffer {
  return image.resize({ width: SMALL_WIDTH, quality: 'good' }).toJPEG(60)
}

export function jpegUrl(jpeg: Buffer): string {
  return `data:image/jpeg;base64,${jpeg.toString('base64')}`
}
