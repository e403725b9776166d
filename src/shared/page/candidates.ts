import type { ControlState } from '../results/lines.ts'

export type RegionKind = 'table' | 'list' | 'section' | 'main'

/** Which controls to describe. On a large page, those that it does not point to are left out. */
export interface CandidateQuery {
  /** Folded words that a wanted control's text or attributes hold. */
  words: string[]
  /** One of the words is enough. */
  any?: boolean
  /** A folded word that its row holds. */
  row?: string
  /** Leaves out the other rows of the list that was read last, and if `isOnly` all else too. */
  ownRows?: { positions: number[]; isOnly: boolean }
  /** The most matches to describe. */
  most?: number
  /** Add controls that hold none of the words, as far as there is room. */
  wide?: boolean
  /** Marks of labels. The controls around these come first when there is not room for all. */
  around?: string[]
  /** Describe this element alone, by its id or selector. */
  only?: number | string
  /** Add each one's `setting`, and take every text field. */
  settings?: boolean
  /** Plain text that holds the words counts too. */
  text?: boolean
}

/** The fields that a control belongs with, in a `form` element or not. */
export interface FormSetting {
  /** The controls of one form share this number. */
  number: number
  fields: number
  passwords: number
  isElement: boolean
  /** It has the focus, or was the last one typed in. */
  isActive: boolean
  clues: string
  followsFields: boolean
  /** Where there is no `form` element, how many levels up the fields were met. */
  distance: number
}

/** A dialog, or a banner that floats or announces itself. */
export interface NoticeSetting {
  number: number
  isDialog: boolean
  /** Its attributes, and the start of its text. */
  clues: string
  buttons: number
}

/** What the named intents go by, beyond a control's name. */
export interface Setting {
  /** Its own attributes, and those of its icon. */
  clues: string
  /** The attributes of its nearest ancestors. */
  outerClues: string
  /** The nearest text around it that is not a control's. */
  prose: string
  form?: FormSetting
  notice?: NoticeSetting
  /** In a row of page numbers, the current one, or 0 if none is marked. */
  pageNumber?: number
  /** The document's `link` elements give its address as the next or previous page. */
  relation?: 'next' | 'prev'
  /** How far its colour stands out from what is behind it, from 0 to 1. */
  contrast: number
  top: number
  width: number
  height: number
}

/** A control as a snapshot gives it, and what else could tell it from others. */
export interface Candidate {
  id: number
  role: string
  name: string
  hint?: string
  shows?: string
  states?: ControlState[]
  /** Its tag, or an input's or button's type. */
  type: string
  isTextField: boolean
  /** Its placeholder, its title, and the text that stands as its label without being tied to it. */
  aliases: string[]
  /** Its id, field name and test id, where they do not look generated. */
  keys: string[]
  /** The `keys` that no other control has. */
  ownKeys: string[]
  classes: string[]
  href?: string
  /** The cells or lines of its row, card or list item. */
  row: string[]
  inTable: boolean
  /** The row's column headers. */
  columns?: string
  /** The headings, legends and labels of the parts that hold it, innermost first. */
  headings: string[]
  /** Its ancestors that have a meaning, outermost first. */
  path: string[]
  /** A mark of its handlers and data attributes, and of the text of the card or block around it. */
  block: string
  /** Marks of its own label and of those of the controls before and after it, nearest first. */
  mark: string
  before: string[]
  after: string[]
  layer?: 'dialog' | 'covered'
  setting?: Setting
}

/** Empty values for a candidate that is described only in part, such as a table. */
export const BLANK_CANDIDATE: Omit<Candidate, 'id' | 'role' | 'name'> = {
  type: '',
  isTextField: false,
  aliases: [],
  keys: [],
  ownKeys: [],
  classes: [],
  row: [],
  inTable: false,
  headings: [],
  path: [],
  block: '',
  mark: '',
  before: [],
  after: [],
}

export const CHECKABLE_ROLES = /^(checkbox|radio|switch|menuitemcheckbox|menuitemradio)$/
/** How many controls with a like label are compared when one is put into words. */
export const MOST_NAMESAKES = 150

/** The words that a person would call it by. */
export function labelOf({ name, aliases, hint }: Candidate): string {
  return name || aliases[0] || hint || ''
}

export interface Gathering {
  candidates: Candidate[]
  /** More controls held the words than could be described. */
  truncated: boolean
  frames: { id: number; layer: Candidate['layer'] }[]
  /** Some elements may hide a closed shadow root. */
  hasHosts: boolean
}
