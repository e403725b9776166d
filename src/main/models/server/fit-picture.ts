import { nativeImage } from 'electron'
import type { Picture } from '../../../shared/results/sources.ts'
import type { FittedPicture, PictureLimit } from './pictures.ts'

const JPEG_QUALITY = 75

/** Cuts and compresses a picture, but never scales it, so that a point in it stays the same `x,y` as in the page. */
export function fitPicture(original: Picture, { side, characters }: PictureLimit): FittedPicture {
  const image = nativeImage.createFromBuffer(Buffer.from(original.base64, 'base64'))
  const size = image.getSize()
  const width = Math.min(size.width, side)
  for (let height = Math.min(size.height, side); ; height = Math.ceil(height / 2)) {
    const base64 = image.crop({ x: 0, y: 0, width, height }).toJPEG(JPEG_QUALITY).toString('base64')
    if (base64.length > characters) continue
    const isCut = width < size.width || height < size.height
    return { picture: { mimeType: 'image/jpeg', base64 }, cutTo: isCut ? { width, height } : undefined }
  }
}
