import type { PageVisit } from '../results/sources.ts'

export const MOST_ASKED_TABS = 10
export const LONGEST_SELECTION = 200_000

export interface TabChoice {
  tabId: string
  /** When it is given, the rest of the page is not read. */
  selection?: string
}

/** One of the user's tabs, with the page that it showed when they asked. */
export interface AskedTab extends TabChoice, PageVisit {}
