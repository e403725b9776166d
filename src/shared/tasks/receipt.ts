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

export interface Receipt extends Change {
  id: string
  /** `unknown` means that no answer was seen: the page sent nothing, or sent it over a WebSocket, or the line broke. */
  state: 'confirmed' | 'rejected' | 'blocked' | 'unknown'
  /** Missing when it was blocked. */
  allowedBy?: AllowedBy
  /** The HTTP status of the server's answer. */
  status?: number
}
