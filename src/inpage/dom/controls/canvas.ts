import { closest } from '../tree.ts'
import { controlRole } from './roles.ts'

const WIDEST_BORDER = 8

/** What has a canvas's label and takes its keys: the canvas itself, or a box that it fills, as a map's does. */
export function canvasHolder(canvas: Element): Element {
  const holder = closest(canvas, (each) => each.matches('[tabindex],[aria-label],[aria-labelledby]'))
  if (!holder || controlRole(holder)) return canvas
  const [outer, inner] = [holder.getBoundingClientRect(), canvas.getBoundingClientRect()]
  return Math.max(outer.width - inner.width, outer.height - inner.height) <= WIDEST_BORDER * 2 ? holder : canvas
}
