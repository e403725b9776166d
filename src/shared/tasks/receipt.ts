import type { Money } from '../text/values/money.ts'
import type { Risk } from './pause.ts'

/** A change that an agent made or tried, as its card describes it. */
export interface Change {
  kind: Exclude<Risk, 'visit' | 'requested'>
  site: string
  summary: string
  /** What a payment came to, if the page showed it. */
  amount?: Money
}

/** The user approved this very change, or allowed its kind for the errand or the site, or trusts the origin. */
export type AllowedBy = 'user' | 'errand' | 'site' | 'trust'

export type ReceiptState = 'confirmed' | 'rejected' | 'blocked' | 'unknown'

/** All that can be seen to come of a change: the state that follows from it, and how it is told. */
const OUTCOMES = {
  accepted: ['confirmed', 'The site accepted it'],
  turned_down: ['rejected', 'The site turned it down'],
  errors: ['rejected', 'The site answered with errors'],
  invalid_form: ['rejected', 'The form came back with fields marked as wrong'],
  denied: ['blocked', 'You denied it, so it was not sent'],
  refused: ['blocked', 'A limit or a safety rule forbade it, so it was not sent'],
  undecided: ['blocked', 'It was not sent: nobody answered, or the page had moved on'],
  not_sent: ['unknown', 'Nothing was seen to leave the page'],
  unseen: ['unknown', 'The page was not seen to send it'],
  unanswered: ['unknown', 'It was sent, and no answer was seen'],
  unread: ['unknown', 'The site answered, and Errand could not read the answer'],
  server_error: ['unknown', 'The site failed while handling it'],
  sign_in: ['unknown', 'The site answered with a sign-in page'],
  form_returned: ['unknown', 'The site answered with the same form, or with an alert'],
  partly: ['unknown', 'The site accepted only a part of it'],
} as const satisfies Record<string, [ReceiptState, string]>

export type OutcomeCode = keyof typeof OUTCOMES

export interface ChangeOutcome {
  code: OutcomeCode
  /** The HTTP status of the server's answer. */
  status?: number
}

export interface Receipt extends Change, ChangeOutcome {
  id: string
  at: number
  state: ReceiptState
  /** Missing when it was blocked, or sent nothing to ask about. */
  allowedBy?: AllowedBy
  /** A digest of the control, its page and the entered values, by which a repeat is known. */
  likenessId?: string
  /** The receipt of a click that turned out only to lead to this one, as by opening a confirmation. */
  replacesId?: string
  /** The number of the task's part that made the change. */
  part?: number
}

/** A receipt as `--json` gives it. */
export type ReportedChange = Pick<Receipt, 'kind' | 'site' | 'summary' | 'state'>

export const STATE_WORDS: Record<ReceiptState, string> = {
  confirmed: 'Confirmed',
  rejected: 'Rejected',
  blocked: 'Blocked',
  unknown: 'Not confirmed',
}

const KIND_WORDS: Record<Change['kind'], string> = {
  pay: 'Payment',
  grant: 'Access',
  send: 'Send',
  delete: 'Delete',
  run: 'Run',
  submit: 'Change',
  upload: 'Upload',
}

const ALLOWED_WORDS: Record<AllowedBy, string> = {
  user: 'You approved it',
  errand: 'Allowed for this errand',
  site: 'Allowed for this site',
  trust: 'Allowed by --trust',
}

export function stateOf({ code }: ChangeOutcome): ReceiptState {
  return OUTCOMES[code][0]
}

export function describeOutcome({ code, status }: ChangeOutcome): string {
  return `${OUTCOMES[code][1]}${status ? ` (HTTP ${status})` : ''}.`
}

/** Such as "Send on mail.example · You approved it". */
export function describeOrigin({ kind, site, allowedBy }: Receipt): string {
  const what = site ? `${KIND_WORDS[kind]} on ${site}` : KIND_WORDS[kind]
  return allowedBy ? `${what} · ${ALLOWED_WORDS[allowedBy]}` : what
}

export function reportedChange({ kind, site, summary, state }: Receipt): ReportedChange {
  return { kind, site, summary, state }
}

/** It was approved or allowed, and no message has been seen to carry it. */
export function isUnsent({ code }: ChangeOutcome): boolean {
  return code === 'not_sent' || code === 'unseen'
}

/** It was done, or may have been. */
export function mayBeDone({ state }: Receipt): boolean {
  return state === 'confirmed' || state === 'unknown'
}

/** The list once a receipt has been made or has changed. */
export function withReceipt(receipts: Receipt[], receipt: Receipt): Receipt[] {
  const index = receipts.findLastIndex(({ id }) => id === receipt.id)
  if (index >= 0) return receipts.with(index, receipt)
  return [...receipts.filter(({ id }) => id !== receipt.replacesId), receipt]
}

/** A send or a payment reaches someone else, so it cannot happen within the page, and cannot be taken back. */
export function needsMessage({ kind }: Pick<Change, 'kind'>): boolean {
  return kind === 'send' || kind === 'pay'
}

/** Says so if a send or a payment since then never left its page. */
export function neverSent(receipts: Receipt[], since: number): string | undefined {
  const lost = receipts.find(({ at, kind, code }) => at >= since && code === 'not_sent' && needsMessage({ kind }))
  return lost && `This was approved, but the page sent nothing: ${lost.summary}.`
}
