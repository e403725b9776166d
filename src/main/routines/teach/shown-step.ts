import type { Candidate } from '../../../shared/page/candidates.ts'
import type { PageWords } from '../../../shared/page/gestures.ts'
import type { PageVisit } from '../../../shared/results/sources.ts'
import type { RecordedAction } from '../../../shared/tasks/task.ts'
import type { LineReading, TableReading } from '../language/instruction.ts'

/** One thing that the user did, as the action that would do it again. */
export interface ShownStep extends RecordedAction {
  action: string
  /** Its control. `key` is the same for all steps on one element. */
  control?: Candidate & { key: string; isRecord?: boolean; recordTitle?: string }
  /** The text of what was clicked, if that is no control. */
  text?: string
  /** It may have done nothing, and counts only if the page answered it. */
  isStray?: boolean
  /** What a long text held before the user added to it. */
  kept?: string
  /** Clicks put this value into the field, as those on a calendar do. */
  wasPicked?: boolean
  /** The value or the table that the user pointed at. */
  reading?: LineReading | TableReading
  /** The tab's page before the step, and the one that the step led to. */
  from: PageVisit
  landing?: PageVisit
  /** What the page said after it. */
  words?: PageWords
  /** The page sent something that may be a change. */
  hasSent?: boolean
  /** The page asked its server for something. */
  hasFetched?: boolean
  hasOpenedTab?: boolean
  hasDownloaded?: boolean
}
