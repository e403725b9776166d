import type { CSSProperties } from 'react'
import type { Box } from '../../../shared/browser/space.ts'

/** In percentages, so that the box scales with the picture. */
export function placeOnPicture(box: Box, { width, height }: Pick<Box, 'width' | 'height'>): CSSProperties {
  return {
    left: `${(100 * box.x) / width}%`,
    top: `${(100 * box.y) / height}%`,
    width: `${(100 * box.width) / width}%`,
    height: `${(100 * box.height) / height}%`,
  }
}
