import type { ReactNode } from 'react'
import type { Box } from '../../shared/browser/space.ts'

interface Props {
  /** The page's size in CSS pixels. */
  size: Pick<Box, 'width' | 'height'>
  maxWidth?: number
  highlight?: { box: Box; label: string }
  children: ReactNode
}

/** Scales a picture of a page to the room there is, and outlines one box on it. */
export function PagePicture({ size: { width, height }, maxWidth, highlight, children }: Props): ReactNode {
  const across = (pixels: number): string => `${(100 * pixels) / width}%`
  const down = (pixels: number): string => `${(100 * pixels) / height}%`
  const box = highlight?.box
  const place = box && { left: across(box.x), top: down(box.y), width: across(box.width), height: down(box.height) }
  const frame = { aspectRatio: width / height, width: `min(100cqw, ${(100 * width) / height}cqh)`, maxWidth }
  return (
    <div className="live">
      <div className="live-frame" style={frame}>
        {children}
        {highlight && <div className="live-aim" role="img" aria-label={highlight.label} style={place} />}
      </div>
    </div>
  )
}
