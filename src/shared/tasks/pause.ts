import type { Money } from '../text/values/money.ts'

/** What an action would do that a person cannot take back. */
export type Risk = 'pay' | 'grant' | 'send' | 'delete' | 'run' | 'submit' | 'upload' | 'visit' | 'requested'

/** The only risks whose approval can be remembered. */
export const REMEMBERED_RISKS = ['submit', 'send', 'delete', 'run'] as const

/** For the rest of this errand, for this site and kind, or that this one request only reads. */
export type Remember = 'task' | 'site' | 'reads'

export interface Permission {
  origin: string
  kind: (typeof REMEMBERED_RISKS)[number] | 'reads'
  /** The request that only reads. Empty for the other kinds. */
  signature: string
}

export interface Fact {
  label: string
  value: string
  /** The value that it replaces. */
  was?: string
  /** How many characters of a long value are left out. */
  omitted?: number
  style?: 'code' | 'warning'
}

/** Why an agent is waiting for the user. */
export type PauseRequest =
  /** Its title and facts come from the page, never from a model. `picture` is a data URL. */
  | {
      kind: 'approval'
      title: string
      risk: Risk
      /** It is asked about as this kind to be safe, and the page does not bear that out. */
      isRiskInDoubt?: boolean
      site: string
      facts: Fact[]
      /** What a payment comes to, if the page shows it. */
      amount?: Money
      /** The task or the CSV row that asks. An outside agent has none. */
      asker?: string
      /** What a held message holds and the fields that did not change, for those who want to see them. */
      details?: Fact[]
      picture?: string
      remembers?: Remember[]
    }
  /** A step only a person may do, such as a captcha, or a Space that the user took over. */
  | { kind: 'handover'; title: string; site: string; asker?: string }
  | { kind: 'question'; title: string; asker?: string }

export type Card = PauseRequest & { kind: 'approval' }

export type Pause = PauseRequest & { id: string; spaceId: string }

export type Answer =
  | { kind: 'approved'; remember?: Remember }
  | { kind: 'denied'; note: string }
  | { kind: 'took_over' }
  /** The page changed, or the agent stopped, before the user answered. */
  | { kind: 'withdrawn' }
  | { kind: 'handed_back' }
  | { kind: 'replied'; text: string }
