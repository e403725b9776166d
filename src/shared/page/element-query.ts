/** Elements that are named by what they do, whatever their label. */
export const INTENT_NAMES = [
  'submit_form',
  'close_dialog',
  'primary_cta',
  'search_field',
  'next_step',
  'dismiss',
  'auth_action',
  'back_navigation',
  'fill_email',
  'fill_password',
  'fill_username',
  'accept_cookies',
  'reject_cookies',
  'main_content',
  'pagination_next',
  'pagination_prev',
] as const

export type IntentName = (typeof INTENT_NAMES)[number]

/** The parts of a page that can be named and read, but are not controls. */
type RegionKind = 'table' | 'list' | 'section'

/** What a person would call an element. One kind covers several ARIA roles. */
export type ElementKind =
  'radio' | 'button' | 'link' | 'checkbox' | 'dropdown' | 'field' | 'tab' | 'option' | RegionKind

/** Names one row of a list by what it holds, so that it is found again wherever it has moved to. */
export interface RowMark {
  /** The list's selector. Its columns find it if that fails. */
  list?: string
  /** The addresses of the pages that are known to show the list. */
  pages: string[]
  /** Cells that no other row had, each with its column. */
  key: [column: string, text: string][]
  /** Set when other rows had the same cells: which of them it is, counted from 0, and how many there were. */
  twin?: { at: number; of: number }
}

/** Names one element by what a person sees. It is plain data, which the task log stores and routines pass around. */
export interface ElementQuery {
  /** The element's label. There is none in "the checkbox in the row for Ada". */
  name?: string
  /** A quoted name is the element's whole label. An unquoted one may be some of its words. */
  quoted?: true
  kind?: ElementKind
  /** Which of the matches is meant, counted from 1. The last is -1. */
  ordinal?: number
  /** Words of its row, card or list item. */
  row?: string
  /** It is in the row that a loop has come to. With no name or kind, it is that row. */
  inThatRow?: true
  /** The row that a loop has come to. The controls of the list's other rows are never meant. */
  loopRow?: RowMark
  /** The heading, legend or label of its part of the page. */
  under?: string
  inDialog?: true
  intent?: IntentName
  /** Only a `loc=` locator gives a role. Every part of such a query must match exactly, and nothing is scored. */
  role?: string
  /** A locator's test id, field name or id. */
  key?: string
  /** Unquoted words that were read as grammar may be a label instead, as in "the first name field". */
  literals?: string[]
}

export type Verb = 'click' | 'hover' | 'check' | 'uncheck' | 'type' | 'choose' | 'read'

/** One thing to do to one element. */
export interface ElementStep {
  verb: Verb
  target: ElementQuery
  /** What to type or choose. */
  value?: string
}

/** Several fields to fill in at once. */
export interface FormStep {
  verb: 'form'
  fields: { target: ElementQuery; value: string }[]
}

/** What `act` performs, and what a routine's line on an element is parsed to. */
export type ActStep = ElementStep | FormStep
