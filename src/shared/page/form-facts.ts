/** A form about to be submitted, as the page reads it and the policy judges it. */
export interface FormFacts {
  posts: boolean
  isSearch: boolean
  /** The browser's own validation will stop it. */
  isInvalid?: boolean
  hasCard: boolean
  passwordFields: number
  hasUnsolvedCaptcha: boolean
  values: { label: string; value: string }[]
}

/** A button after a field that has no form. */
export interface ButtonBeside {
  labels: string[]
  /** Other words stand between the field and it. */
  isApart: boolean
}

/**
 * What the markup says that a control is for. An `opener` shows a menu, a section or a dialog. A `command` is a link or
 * a button that declares a request other than GET. A `row` is a record that is clicked as a whole. An `option` is
 * picked from a field's list, though it may be written as a link.
 */
export type Purpose =
  | 'tab'
  | 'sort'
  | 'pager'
  | 'navigation'
  | 'opener'
  | 'row'
  | 'filter'
  | 'toggle'
  | 'option'
  | 'command'
  | 'search'
  | 'composer'
  | 'code'
  | 'terminal'

/** What a control's markup and surroundings say, apart from its label. */
export interface ControlFacts {
  purpose?: Purpose
  /** It shows no words and has no name, so its labels are symbols, or guesses from an icon or an id. */
  isNameless?: boolean
  /** It is a link whose address leads nowhere, as "#" does. */
  isDeadLink?: boolean
  /** It is a `textarea`. */
  isMultiline?: boolean
  /** It is a list whose choice a button will apply. */
  awaitsButton?: boolean
  /** It stands in a form, and does not submit it. */
  editsForm?: boolean
  /** It stands just after a list or a table, as a pager does. */
  followsList?: boolean
  /** The lines near it that show an amount or a stored card. */
  priceNote?: string
}
