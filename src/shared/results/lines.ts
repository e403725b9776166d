export type Section = 'main' | 'dialog' | 'covered' | 'aside' | 'footer' | 'frame'

export type ControlState =
  | 'current'
  | 'submenu'
  | 'filled'
  | 'empty'
  | 'checked'
  | 'pressed'
  | 'mixed'
  | 'selected'
  | 'ascending'
  | 'descending'
  | 'expanded'
  | 'collapsed'
  | 'disabled'
  | 'multiple'
  | 'read-only'
  | 'required'
  | 'invalid'
  | 'drawn'
  | `more ${'above' | 'below' | 'above and below'}`

/** What a person can tell about a link, button or field by looking at it. */
export interface ControlAppearance {
  role: string
  name: string
  /** A guess at what a nameless control is. */
  hint?: string
  /** The visible text, when the name does not hold it. */
  shows?: string
  value?: string
  /** The field holds more text than `value`. */
  isValueCut?: true
  options?: string[]
  states?: ControlState[]
  /** What the browser says is wrong with an `invalid` field. */
  problem?: string
  /** The colour and shape of a control that shows nothing else, such as "red circle". */
  looks?: string
  /** Where a shape is in its drawing, in pixels of the viewport. */
  at?: [x: number, y: number]
}

export interface ShownControl extends ControlAppearance {
  /** An article's controls have no refs. */
  ref?: number
  href?: string
  locator?: string
  /** The value is long, so it is given in the lines of code that follow. */
  valueFollows?: true
}

/** A line that Errand inserts among a page's own. Its line has no parts. */
export type Marker =
  | { kind: 'as_before'; rows: number; areItems: boolean }
  | { kind: 'silent_frame' | 'surplus_frame' }
  | { kind: 'pdf_page'; number: number }

/** A line of a page, as a result gives it. Its texts are the page's own, with nothing escaped. */
export interface ShownLine<Control extends ControlAppearance = ShownControl> {
  /** `null` ends a table cell. */
  parts: (string | Control | null)[]
  /** A line of the main content may leave it out. */
  section?: Section
  kind?: 'row' | 'item' | 'code' | 'nav'
  /** An item's number in an ordered list. */
  number?: number
  /** The white space that a line of code starts with. */
  indent?: string
  /** A heading's level. */
  heading?: number
  marker?: Marker
}

/** This punctuation follows a control with no space between. */
export const CLOSING = /^[.,;:!?)](\s|$)/

export function controlsOf<Control extends ControlAppearance>({ parts }: ShownLine<Control>): Control[] {
  return parts.filter((part) => part !== null && typeof part !== 'string')
}

/** All of a line's words, hints and options included, for searching and comparing. */
export function wordsOf({ parts }: ShownLine<ControlAppearance>): string {
  const words = parts.flatMap((part) =>
    part === null || typeof part === 'string'
      ? part
      : [part.name, part.shows, part.value, part.hint, ...(part.options ?? [])],
  )
  return words.filter(Boolean).join(' ')
}

/** The parts of each cell of a row. */
export function cellsOf({ parts }: ShownLine): (string | ShownControl)[][] {
  const cells: (string | ShownControl)[][] = [[]]
  for (const part of parts) {
    if (part === null) cells.push([])
    else cells.at(-1)!.push(part)
  }
  return parts.at(-1) === null ? cells.slice(0, -1) : cells
}

export function rowLine(cells: string[]): ShownLine {
  return { kind: 'row', parts: cells.flatMap((cell) => (cell ? [cell, null] : [null])) }
}

/** A field's text as lines of code, which keep its line breaks and indents. */
export function codeLines(text: string): ShownLine[] {
  return text.split(/\r?\n/).map((line) => {
    const words = line.replace(/^\t+/, '')
    return { kind: 'code', indent: line.slice(0, line.length - words.length) || undefined, parts: [words] }
  })
}
