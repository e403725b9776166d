export type Section = 'main' | 'dialog' | 'covered' | 'aside' | 'footer' | 'frame'

export type ControlState =
  | 'current'
  | 'submenu'
  | 'filled'
  | 'empty'
  | 'checked'
  | 'pressed'
  | 'mixed'
  | RowState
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

/** How a row or an item stands out from the others of its list. */
export type RowState = 'unread' | 'selected' | 'bold'

/** Text that is struck out, or the state of the row that starts here, which has no text. */
export interface Mark {
  mark: 'struck' | RowState
  text: string
}

/** `null` ends a table cell. */
export type LinePart<Control = ShownControl> = string | Mark | Control | null

/** What a person can tell about a link, button or field by looking at it. */
export interface ControlAppearance {
  role: string
  name: string
  /** A guess at what a nameless control is. */
  hint?: string
  /** The visible text, when the name does not hold it. */
  shows?: string
  /** The visible text in pieces, when some of it is struck out. */
  marked?: (string | Mark)[]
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
  /** The numbers of the first and the last line that an excerpt skips. */
  | { kind: 'left_out'; from: number; to: number }

/** A line of a page, as a result gives it. Its texts are the page's own, with nothing escaped. */
export interface ShownLine<Control extends ControlAppearance = ShownControl> {
  parts: LinePart<Control>[]
  /** A line of the main content may leave it out. */
  section?: Section
  kind?: 'row' | 'item' | 'code' | 'nav'
  /** It is the header of a table that directly follows another. */
  startsTable?: true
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

export function isControl<Control extends ControlAppearance>(part: LinePart<Control>): part is Control {
  return typeof part === 'object' && part !== null && 'role' in part
}

export function isDrawing({ states }: ControlAppearance): boolean {
  return states?.includes('drawn') === true
}

/** The words of a part that is not a control. */
export function textIn(part: string | Mark | null): string {
  return typeof part === 'string' ? part : (part?.text ?? '')
}

export function controlsOf<Control extends ControlAppearance>({ parts }: ShownLine<Control>): Control[] {
  return parts.filter((part) => isControl(part))
}

/** All of a line's words, hints and options included, for searching and comparing. */
export function wordsOf({ parts }: ShownLine<ControlAppearance>): string {
  const words = parts.flatMap((part) =>
    isControl(part) ? [part.name, part.shows, part.value, part.hint, ...(part.options ?? [])] : textIn(part),
  )
  return words.filter(Boolean).join(' ')
}

/** The parts of each cell of a row. */
export function cellsOf({ parts }: ShownLine): NonNullable<LinePart>[][] {
  const cells: NonNullable<LinePart>[][] = [[]]
  for (const part of parts) {
    if (part === null) cells.push([])
    else cells.at(-1)!.push(part)
  }
  return parts.at(-1) === null ? cells.slice(0, -1) : cells
}

/** The line with its struck-out text as plain text, and without the states of its rows. */
export function withoutMarks(line: ShownLine): ShownLine {
  const parts = line.parts.flatMap((part): LinePart[] | LinePart =>
    part === null || isControl(part) ? part : textIn(part) || [],
  )
  return { ...line, parts }
}

/** Text as a model or a spreadsheet gets it, with its marks written out. */
export function markedText(part: string | Mark): string {
  if (typeof part === 'string') return part
  return part.mark === 'struck' ? `~~${part.text}~~` : `(${part.mark})`
}

/** What a person reads on a control. */
export function shownText({ marked, shows, name }: ControlAppearance): string {
  return marked?.map(markedText).join(' ') ?? shows ?? name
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
