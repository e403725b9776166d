/** A field as the page shows it, for an approval card. */
export interface ShownField {
  /** A `secret` has no value, and a `tick` has "yes" or "no". */
  kind: 'text' | 'code' | 'secret' | 'choice' | 'tick'
  label: string
  /** What the page's code calls it. */
  name?: string
  value: string
  /** What it held before, if it has changed. */
  was?: string
  /** What stands for the choice in the page's code, and so in a message. */
  codes?: string[]
  /** The cells of the row that it is in. */
  record?: string[]
  /** It is outside the form, dialog or record of the control, which therefore may well not send it. */
  isApart?: boolean
  /** It was chosen in a menu that was open until this input, and that may save as it closes. */
  isInOpenMenu?: boolean
}

/** What a page shows around a control that is about to change something. */
export interface CardReading {
  heading: string
  /** The cells or lines of the record that the control belongs to. */
  record: string[]
  /** The same for each row that is ticked or selected. */
  rows: string[][]
  fields: ShownField[]
  /** The lines of the part of the page that holds the control, such as an order's items and total. */
  lines: string[]
  /** The name of the menu that the control is an item of. */
  menu?: string
  /** The few words around a control that belongs to no record. */
  beside: string[]
}
