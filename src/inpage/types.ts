import type { ControlFacts, FormFacts } from '../shared/page/form-facts.ts'
import type { ErrorCode } from '../shared/results/items.ts'
import type { ControlAppearance, LinePart, Section, ShownLine } from '../shared/results/lines.ts'

export interface Point {
  x: number
  y: number
}

export interface Rect {
  left: number
  top: number
  right: number
  bottom: number
}

/** Where a line is, relative to what is on screen. */
export type Zone = 'above' | 'screen' | 'below'

export interface Control extends ControlAppearance {
  /** Unique in its document, and replaced when the element's role, name or row changes. */
  id: number
  /** A field, or a control that submits a form. */
  inForm?: true
  details?: ControlDetails
}

export interface ControlDetails {
  href?: string
  row?: string
  /** A test id, field name or id that does not look generated. */
  key?: string
  options?: string[]
}

export type Part = LinePart<Control>

export interface Line extends ShownLine<Control> {
  zone: Zone
  section: Section
  /** Its box in its own frame's viewport, when `boxes` asks for it. */
  box?: Rect
  /** The number of the block in which it begins, when `holders` asks for it. */
  holder?: number
  error?: true
  /** It keeps changing by itself, as a clock does. */
  restless?: true
  /** The line stands for a child frame, of which `view` is on screen. */
  frame?: { id: number; view: Rect }
}

export interface WalkOptions {
  /** If the page surely has more tokens than this, its off-screen parts are only counted. Unset reads everything. */
  allowance?: number
  /** The part of this frame that is on screen. */
  view?: Rect
  /** Ids of the only elements to read. */
  scope?: number[]
  /** Give plain text a ref too. */
  everything?: boolean
  /** Give the cells of a data grid refs too. */
  cells?: boolean
  /** Read only the main region or the article, if the page marks one and has no modal. */
  article?: boolean
  /** Note the block in which each line begins. */
  holders?: boolean
  /** Read what overflows a box that hides it, as a grid with scroll bars of its own does. */
  wide?: boolean
  details?: boolean
  boxes?: boolean
}

export interface Skipped {
  controls: number
  headings: string[]
}

export interface WalkResult {
  title: string
  url: string
  contentType: string
  lines: Line[]
  /** Set when off-screen parts were left unread. */
  skipped?: Record<'above' | 'below', Skipped>
  screens: Record<'above' | 'below', number>
  scrollTop: number
  /** The page is past the element limit, and its end was not read. */
  truncated: boolean
  /** Cells of a data grid were read as plain text. */
  hasGridCells: boolean
  /** The page shows a progress indicator. */
  busy: boolean
  captcha: boolean
}

/** What the policy needs to know about an element before it is acted on. */
export interface ElementFacts extends ControlFacts {
  role: string
  /** Its accessible name first, then its visible text and other hints. */
  labels: string[]
  url: string
  href?: string
  editable: boolean
  secret?: 'password' | 'card' | 'code'
  inCaptcha: boolean
  /** The text of its row, or else of its form. */
  context: string
  /** The text of the dialog that holds it. */
  dialog?: string
  /** The page's title and main heading. */
  heading: string
  /** Set when activating it submits a form. */
  form?: FormFacts
}

/** Why an action was not done. `retry` marks a cause that may pass by itself. */
export interface Refusal {
  refused: ErrorCode
  reason: string
  advice?: string
  retry?: true
}
