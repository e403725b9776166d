import type { ClaimedKind } from '../lang/language.ts'
import type { PageVisit } from '../results/sources.ts'
import type { ReceiptState } from './receipt.ts'

/** A line that a page showed, with the values of the answer that it backs, as `run --json` and the JSON export give it. */
export interface ReportedEvidence {
  values: string[]
  /** The line as text for other programs. A table's row is written between bars, below its header. */
  excerpt: string
  page: PageVisit
  step?: number
}

export interface NamedCell {
  /** The name of its column. */
  name?: string
  text: string
}

export interface Evidence extends ReportedEvidence {
  /** The line's text, or a row's cells. The window and the report show this. */
  content: string | NamedCell[]
}

export function reportedEvidence({ values, excerpt, page, step }: Evidence): ReportedEvidence {
  return { values, excerpt, page, step }
}

/** A page showed it, the user gave it, the agent typed it, code worked it out from other values, or none of these. */
export type Verdict = 'found' | 'given' | 'entered' | 'computed' | 'unverified'

export const VERDICT_WORDS: Record<Verdict, string> = {
  found: 'Seen on a page',
  given: 'From you',
  entered: 'Typed by the agent',
  computed: 'Computed',
  unverified: 'Not verified',
}

/** One value of the answer, and what came of looking it up. */
export interface Mark {
  value: string
  /** Its place in the text of `parseAnswer`'s tree. An address has the place of its link. */
  start: number
  end: number
  verdict: Verdict
  /** An index into the result's evidence. */
  evidence?: number
  /** How the page wrote it, if differently. */
  shown?: string
  /** The working of a computed value, or why a value does not count as seen. */
  note?: string
  /** The step of the query or the calculation that gave it. */
  step?: number
}

/** A change that the answer claims, and that no confirmed receipt backs. */
export interface UnbackedChange {
  kind: ClaimedKind
  /** The answer's words for it, if it has any. */
  words?: string
  /** The worker stated it when it finished, so it was not just read from the words. */
  isDeclared: boolean
  /** The state of the receipt that comes nearest. It is missing if nothing like it was tried. */
  state?: ReceiptState
}

export interface TaskResult<Cited = Evidence> {
  /** Markdown from the model, or Errand's own words when the task failed or was stopped. */
  answer: string
  evidence: Cited[]
  /** Values in the answer that no page showed. */
  unverified: string[]
  /** They are in the answer's order. */
  marks?: Mark[]
  unbacked?: UnbackedChange[]
  /** The task asks for a change, and no confirmed receipt shows one, whatever the answer says. */
  lacksChange?: true
}

const CHANGE_WORDS: Record<ClaimedKind, string> = {
  pay: 'a payment',
  send: 'a message',
  delete: 'a deletion',
  submit: 'a change',
}

export function describeUnbacked({ kind, words }: UnbackedChange): string {
  return words ? `“${words}”` : CHANGE_WORDS[kind]
}

const BY_DOUBT: Verdict[] = ['unverified', 'computed', 'entered', 'found', 'given']

/** The mark that most deserves a look. */
export function mostDoubtful(marks: Mark[]): Mark | undefined {
  return marks.toSorted((a, b) => BY_DOUBT.indexOf(a.verdict) - BY_DOUBT.indexOf(b.verdict))[0]
}

/** Such as "12 seen on a page, 1 computed". */
export function tally(marks: Mark[]): string {
  return Object.entries(VERDICT_WORDS)
    .map(([verdict, words]) => ({ words, amount: marks.filter((mark) => mark.verdict === verdict).length }))
    .filter(({ amount }) => amount > 0)
    .map(({ amount, words }) => `${amount.toLocaleString('en')} ${words.toLowerCase()}`)
    .join(', ')
}
