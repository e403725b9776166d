// What a page reports while the user shows a chore in it.
import type { Candidate } from './candidates.ts'

/** The function that the protocol puts into Errand's own world. A page's scripts cannot reach it. */
export const GESTURE_BINDING = 'errandHearsGesture'

export interface Namesakes {
  candidates: Candidate[]
  truncated: boolean
}

/** A control and its rivals in one document, as they were before the page could answer the user. */
export interface Sighting {
  own: Candidate
  /** Its words are the title of one record in a list. */
  isRecord: boolean
  /** The title of its record, where its label repeats that. */
  recordTitle?: string
  namesakes: Namesakes
  /** With too many namesakes to describe, these are the ones whose row holds each word. */
  byRow: Record<string, Namesakes>
  /** It is in a frame or has frames, so other documents may hold rivals too. */
  isAmongFrames: boolean
}

/** What a document says, and which of its lines it marks as messages. */
export interface PageWords {
  all: string
  notices: string[]
}

/** `on` is the id of a control that was sighted before. It is missing when the user acted on something that is none. */
export type Gesture =
  | { kind: 'sighted'; sighting: Sighting }
  | { kind: 'read'; words: PageWords }
  | { kind: 'click'; on?: number; text: string; button: 'left' | 'middle' | 'right'; hasModifier: boolean }
  | { kind: 'hover'; on?: number }
  | { kind: 'double_click' }
  /** The last press of the pointer turned out to be a drag, which ended here. */
  | { kind: 'drop'; on?: number }
  | { kind: 'check'; on?: number; checked: boolean }
  /** A secret has no `value`. `kept` is what a long text held before, and `wasPicked` says that clicks set the value. */
  | { kind: 'type'; on?: number; value?: string; kept?: string; wasPicked?: boolean }
  | { kind: 'choose'; on?: number; value: string }
  /** `isStray` says that the key went to no control, and may have done nothing. */
  | { kind: 'press'; on?: number; key: string; isStray: boolean }
  | { kind: 'upload'; on?: number; count: number }
