import type { Mark } from '../../shared/results/lines.ts'
import type { Artwork } from '../dom/layout/colour.ts'
import type { KnownRows } from '../dom/rows.ts'
import type { Control, Line, WalkOptions } from '../types.ts'
import type { Lines } from './lines.ts'
import type { OffScreen } from './off-screen.ts'
import type { Place } from './place.ts'

/** What the reader of one kind of element may use of the walk that called it. */
export interface Walker {
  readonly options: WalkOptions
  readonly lines: Lines
  readonly offScreen: OffScreen
  readonly artwork: Artwork
  readonly knownRows: KnownRows
  /** The fields and panels that the walk has passed. */
  readonly stateful: Element[]
  /** Reads what is inside an element, whatever the element itself is. */
  readContent(place: Place): void
  /** Reads an element's content apart from the lines so far. */
  readApart(place: Place): Line[]
  /** Adds something that stands apart from the words around it. */
  add(part: string | Mark | Control, place: Place): void
}
