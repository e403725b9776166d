import type { Rect } from '../types.ts'

export interface Annotation {
  png: string
  /** The part of the viewport's plane that the picture shows. */
  shows: Rect
  crop: Rect
  masks: Rect[]
  marks: { box: Rect; label: string }[]
}

const MARK_COLOUR = '#e11d48'

/** Draws on a screenshot. It happens here because a canvas is at hand, and the page itself is not touched. */
export async function annotate({ png, shows, crop, masks, marks }: Annotation): Promise<string> {
  const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (character) => character.charCodeAt(0))]))
  const canvas = new OffscreenCanvas(Math.ceil(crop.right - crop.left), Math.ceil(crop.bottom - crop.top))
  const pen = canvas.getContext('2d')!
  pen.translate(-crop.left, -crop.top)
  pen.drawImage(bitmap, shows.left, shows.top, shows.right - shows.left, shows.bottom - shows.top)
  pen.fillStyle = '#444'
  for (const { left, top, right, bottom } of masks) pen.fillRect(left, top, right - left, bottom - top)

  pen.font = 'bold 12px sans-serif'
  pen.strokeStyle = MARK_COLOUR
  pen.lineWidth = 2
  for (const { box, label } of marks) {
    pen.strokeRect(box.left, box.top, box.right - box.left, box.bottom - box.top)
    if (!label) continue
    const top = Math.max(crop.top, box.top - 14)
    pen.fillStyle = MARK_COLOUR
    pen.fillRect(box.left - 1, top, pen.measureText(label).width + 6, 14)
    pen.fillStyle = '#fff'
    pen.fillText(label, box.left + 2, top + 11)
  }
  const reader = new FileReader()
  const read = new Promise((resolve) => reader.addEventListener('loadend', resolve))
  reader.readAsDataURL(await canvas.convertToBlob())
  await read
  return (reader.result as string).slice('data:image/png;base64,'.length)
}

export function screenSize(): { width: number; height: number; scale: number } {
  return { width: innerWidth, height: innerHeight, scale: devicePixelRatio }
}
