import type { NativeImage, WebContents } from 'electron'
import { untilAborted } from '../../../shared/deferred.ts'

const SMALL_WIDTH = 640

/** A picture of the page, or undefined if it draws nothing in time, as when it hangs. */
export async function capture(contents: WebContents, patienceMs: number): Promise<NativeImage | undefined> {
  if (contents.isDestroyed()) return undefined
  // Otherwise a page that is hidden meanwhile would go on believing that it shows.
  const capturing = contents.capturePage(undefined, { stayHidden: true })
  const image = await untilAborted(capturing, AbortSignal.timeout(patienceMs)).catch(() => undefined)
  return image?.isEmpty() ? undefined : image
}

export function smallJpeg(image: NativeImage): Buffer {
  return image.resize({ width: SMALL_WIDTH, quality: 'good' }).toJPEG(60)
}

export function jpegUrl(jpeg: Buffer): string {
  return `data:image/jpeg;base64,${jpeg.toString('base64')}`
}
