import type { Calculated, Queried } from '../tables/computed.ts'
import type { ChangeOutcome, ReportedChange } from '../tasks/receipt.ts'
import type { ShownControl, ShownLine } from './lines.ts'
import type { Log } from './logs.ts'
import type { PageVisit, Picture, SavedFile } from './sources.ts'

export type ErrorCode =
  /** The call was wrong, whatever the page holds. */
  | 'invalid'
  /** The ref no longer means what it did, or its page is gone. */
  | 'stale'
  | 'not_found'
  | 'ambiguous'
  /** The element is disabled, covered, hidden or read-only. */
  | 'unavailable'
  /** The element is of another kind than the action needs, or does not take that value. */
  | 'unsuitable'
  /** The input was given, and reading back shows that it did not have its effect. */
  | 'no_effect'
  /** The input was sent, and it is not known whether it arrived. */
  | 'unconfirmed'
  /** What `wait` waited for did not come. */
  | 'timeout'
  /** The page hung or crashed. */
  | 'unresponsive'
  /** A page or a file could not be loaded. */
  | 'load_failed'
  | 'dialog_open'
  /** A limit or a safety rule forbids it. */
  | 'refused'
  | 'denied'
  /** Only the user may do it, and was handed the Space. */
  | 'user_only'
  /** The user took over before it began, so it can be repeated safely. */
  | 'taken_over'
  /** It was cancelled, or the user took over midway, so it may or may not have happened. */
  | 'interrupted'
  | 'needs_user'
  /** Any other cause, such as a closed tab or a fault in Errand. */
  | 'failed'

export interface Failure {
  kind: 'error'
  code: ErrorCode
  /** The target as the caller named it. The reason then continues its sentence: "is disabled." */
  subject?: string
  reason: string
  /** What an agent could do next. A person who runs a routine is not shown it. */
  advice?: string
  /** An earlier action caused it, and this call was not run. */
  isLate?: true
}

export type Direction = 'down' | 'up' | 'left' | 'right' | 'top' | 'bottom'

/** What an action did. A target is as the caller named it. */
export type Acted = { kind: 'acted' } & (
  | { verb: 'clicked' | 'filled'; target: string; wasReplaced?: boolean }
  | { verb: 'hovered' | 'revealed'; target: string }
  | { verb: 'held'; target: string; ms: number }
  /** `clicks` of the `times` that were asked for were made. */
  | { verb: 'clicked_repeatedly'; target: string; clicks: number; times: number }
  | { verb: 'sized'; width: number; height: number }
  | { verb: 'checked'; target: string; checked: boolean; wasAlready?: true }
  | { verb: 'dragged'; target: string; to: string; moved: boolean; pageChanged: boolean; unseen?: UnseenChange }
  /** With no target, the keys went to the focused element. */
  | { verb: 'typed'; target?: string }
  /** `isShown` is false when the page changed, but nothing in the dropdown confirms the choice. */
  | { verb: 'selected'; target: string; option: string; isShown: boolean; wasAlready?: boolean; dropped?: string[] }
  /** The option holds further options, so nothing is chosen yet. */
  | { verb: 'opened_submenu'; target: string; option: string }
  /** `focus` is the ref that the key moved the focus to. */
  | { verb: 'pressed'; key: string; times: number; focus?: number }
  | { verb: 'uploaded'; target: string; files: number; wasDropped: boolean }
  | { verb: 'scrolled'; direction: Direction; pixels: number; atEnd: boolean; byWheel: boolean }
  | { verb: 'answered_dialog' | 'answered_leaving'; accepted: boolean }
  | { verb: 'took_screenshot'; cutAtPixels?: number }
  | { verb: 'waited' | 'raised_dialog' | 'closed_page' }
  | { verb: 'unobserved'; cause: string }
)

/** How far the rows of `extract` reach. */
export interface Coverage {
  /** Set when the pager was followed. */
  pages?: number
  /** `short` means that rows are known to be missing, and `unconfirmed` that some may be. */
  end: 'no_pager' | 'last_page' | 'pager_repeated' | 'more' | 'limit' | 'pager_failed' | 'short' | 'unconfirmed'
  /** Why the next page could not be opened. */
  failure?: Failure
  /** The number of rows that the page itself gives, if it is another. */
  stated?: number
  /** Set when columns are missing. */
  columns?: { read: number; stated?: number }
  /** There is evidence that no row or column is missing. */
  complete?: boolean
}

/** The `data` of `find-best` and `act`. */
export interface Finding {
  /** Unless it is clear, `act` does nothing. */
  verdict: 'clear' | 'unclear' | 'none'
  ref?: string
  /** `healed` means that the page had changed, and the cache now holds the element as it was found again. */
  source?: 'cache' | 'healed' | 'ranker'
  candidates: {
    ref: string
    role: string
    name: string
    /** The start of its row, or else its heading. */
    place?: string
    /** From 0 to 1. */
    score: number
    reasons: string[]
  }[]
}

/** The `data` of `get-ref`. */
export interface ElementDetails {
  ref: string
  role: string
  name: string
  tag: string
  signature: string
  selector: string
  href?: string
  /** Each name with its value. */
  attributes?: [string, string][]
  box: { x: number; y: number; width: number; height: number }
  loc: string
}

/** Text and controls are as before, but something else has changed, or the page draws what cannot be compared. */
export type UnseenChange = 'unseen' | 'drawn' | 'selection'

export type NoteCode =
  | 'restored'
  | 'pdf'
  | 'pdf_without_text'
  | 'drawn'
  | 'grid_cells'
  | 'editor_text'
  | 'editor_cut'
  | 'partly_read'
  | 'partly_searched'
  | 'rows_not_searched'
  | 'view_emptied'
  | 'file_chooser'
  | 'kept_from_leaving'
  | `no_${'content' | 'text' | 'controls' | 'fields' | 'dialog' | 'navigation' | 'errors' | 'headings'}`

export interface Lines {
  kind: 'lines'
  lines: ShownLine[]
  /** As a snapshot, unless given. */
  style?: 'markdown' | 'json'
  /** The keys of rows that are written as JSON. */
  columns?: string[]
}

/** One thing that a result tells. */
export type ResultItem =
  | Acted
  | Failure
  /** The action's input changed nothing, or only what keeps changing by itself. */
  | { kind: 'unchanged'; code: UnseenChange | 'nothing' | 'restless' | 'focused' | 'use_select' }
  /** Starts a snapshot or an article. Refs belong to its version. */
  | { kind: 'page'; version?: number; title: string; url: string }
  /** The address changed, and no new page loaded. */
  | { kind: 'address'; url: string }
  | { kind: 'http_error'; status: number }
  | Lines
  | Log
  /** The lines go on, behind a cursor. */
  | { kind: 'more'; lines: number; cursor: string }
  /** What a snapshot of the screen leaves out. With no screens, that is inside a scrolling panel. */
  | { kind: 'outline'; side: 'above' | 'below'; screens: number; controls: number; headings: string[] }
  /** Lines that the action removed: the start of a few, and the number of the others. */
  | { kind: 'gone'; texts: string[]; others: number; closedDialog: boolean }
  /** Messages that the page showed only for a moment, or off screen. */
  | { kind: 'messages'; code: 'brief' | 'off_screen'; texts: string[] }
  /** An alert, confirm or prompt blocks the page. */
  | { kind: 'dialog'; type: string; message: string }
  | { kind: 'pending'; requests: number }
  | { kind: 'note'; code: NoteCode }
  | { kind: 'matches'; count: number; isHighlighted?: boolean }
  /** Comes before the lines that show its rows. */
  | { kind: 'table'; columns: string[]; rows: number; coverage: Coverage }
  | Queried
  | Calculated
  | { kind: 'element'; element: ElementDetails }
  /** The elements that an ambiguous target matches. */
  | { kind: 'choices'; choices: { control: ShownControl; context: string }[] }
  | {
      kind: 'finding'
      finding: Finding
      /** The words that were looked for. */
      sought: string
      problem?: string
      /** One for each of the finding's candidates. */
      controls: ShownControl[]
      /** How many more candidates there were. */
      others: number
      showsVerdict: boolean
      showsCandidates: boolean
    }
  /** What each field of a form was found as. */
  | { kind: 'form'; verdict: Finding['verdict']; fields: Finding[] }
  /** One action of a batch. */
  | { kind: 'batched'; result: ActionResult }
  /** A batch, a form or a typed text ended early, at this position. */
  | { kind: 'stopped'; code: 'batch' | 'form' | 'lines'; at: number; skipped: number }
  | { kind: 'tabs'; tabs: { index: number; title: string; url: string; current: boolean }[] }
  | { kind: 'tab_opened'; index: number; from: number }
  | { kind: 'tab_closed'; wasLast: boolean }
  | { kind: 'downloading'; path: string }
  | { kind: 'download'; file: SavedFile }
  /** Something that the browser did by itself, such as refusing a permission. */
  | { kind: 'notice'; text: string }
  | { kind: 'login'; username: string; handle: string }
  | { kind: 'approved' }
  /** A change that the site turned down or left in doubt, or one that it has confirmed since. */
  | ({ kind: 'receipt'; summary: string } & ChangeOutcome)
  /** A snapshot follows. `code` is set when the page, and not the action, caused the handover. */
  | { kind: 'handed_back'; code?: 'captcha' | 'sign_in' }
  /** Words of Errand's that a stored task holds only as text. */
  | { kind: 'remark'; text: string }
  /** The log dropped this step's items to save space. */
  | { kind: 'trimmed' }

export type ItemOf<Kind extends ResultItem['kind']> = Extract<ResultItem, { kind: Kind }>

/** What any action gives. `render.ts` writes its text. */
export interface ActionResult {
  /** `usage` means that the call itself was wrong. */
  status: 'done' | 'failed' | 'usage' | 'needs_user'
  /** In the order in which they are told. The log stores them. */
  items: ResultItem[]
  /** The tab's page afterwards. */
  page?: PageVisit
  image?: Picture
  /** Every row of the `table` item, however few of them its lines show. */
  rows?: string[][]
  /** The selector of the list that has those rows, and the positions of the ones that are titles or footers. */
  list?: { selector: string; asides: number[] }
  /** For an outside agent, the receipts that were made or have changed since its last result. */
  changes?: ReportedChange[]
}
