import type { Box } from './space.ts'

/** A page's snapshot beside its picture, both from one moment. */
export interface Inspection {
  /** A data URL. */
  picture: string
  width: number
  height: number
  /** A line has a box when it stands for something on screen. */
  lines: { text: string; box?: Box }[]
}
