// The parts of a task that was split across sites or items.

export const MOST_PARTS = 12
export const MOST_PARTS_AT_ONCE = 3

/** What the task's model asks of a part. None of it is the user's word, so it sets no limit and names no site. */
export interface PartPlan {
  /** The site or the item. It heads the part's rows. */
  name: string
  goal: string
  /** The name of the column that holds `name`, and then the columns to fill. */
  columns: [string, ...string[]]
}

export interface PartOutcome {
  state: 'done' | 'failed' | 'stopped'
  /** Markdown cells, one for each column to fill. */
  rows: string[][]
  /** Why it is not done. */
  problem?: string
}

export interface Part extends PartPlan, Omit<PartOutcome, 'state'> {
  /** It counts through all of the task's runs. */
  number: number
  state: PartOutcome['state'] | 'queued' | 'running' | 'needs_user'
  /** How many remarks the user had made when it was planned. */
  afterRemarks: number
  spaceId?: string
}

export const PART_WORDS: Record<Part['state'], string> = {
  queued: 'Waiting its turn',
  running: 'Working',
  needs_user: 'Waiting for you',
  done: 'Done',
  failed: 'Failed',
  stopped: 'Stopped',
}

export function hasEnded({ state }: Part): boolean {
  return state === 'done' || state === 'failed' || state === 'stopped'
}
