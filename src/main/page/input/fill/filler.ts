import type { FieldState } from '../../../../inpage/act/field-state.ts'
import type { Target } from '../../locate/target.ts'
import type { Page } from '../../page.ts'

export interface Filling {
  page: Page
  target: Target
  /** The field as it was when the plan was made. */
  state: FieldState
  text: string
  signal: AbortSignal
}

/** One kind of field's way to take a text. Making one changes nothing, and throws if the text cannot suit. */
export interface Filler {
  /** The text that goes in as it is, for a field that takes plain typing. */
  plainText?: string
  input(): Promise<void>
  /** Fails unless the field has kept the value. Returns false if the field is gone, and could not be checked. */
  confirm(): Promise<boolean>
  /** Puts back what the field held, after `confirm` has failed. */
  restore?(): Promise<void>
}
