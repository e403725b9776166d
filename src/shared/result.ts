import type { PageVisit } from './task.ts'

/** A line of a stored snapshot, with the values of the answer that it backs. */
export interface Evidence {
  values: string[]
  excerpt: string
  page: PageVisit
}

export interface TaskResult {
  /** Markdown from the model, or Errand's own words when the task failed or was stopped. */
  answer: string
  evidence: Evidence[]
  /** Values in the answer that no page showed. */
  unverified: string[]
}
