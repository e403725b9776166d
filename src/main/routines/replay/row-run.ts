import type { Task } from '../../../shared/tasks/task.ts'
import { clip } from '../../../shared/text/strings.ts'
import { addressOf } from '../language/instruction.ts'
import type { Values } from '../language/placeholders.ts'
import type { ProgramLine } from '../language/program.ts'

/** What a step read, or what the page showed at the end. */
export interface Found {
  markdown: string
  /** The same as plain text, which goes into a results file and is compared between runs. */
  plain: string
}

/** The progress of one row of a CSV file through the steps. A run with no file has one. It is stored after every step. */
export interface RowRun {
  /** The row's number in a spreadsheet. */
  row?: number
  /** The path of the CSV file. Only the first row has it. */
  sheet?: string
  /** The parameters' values, without the secret ones. */
  values: Values
  /** What `Remember` and `Ask me` steps kept. */
  kept: Values
  status: 'waiting' | 'done' | 'failed'
  /** Relative days count from here, even if the run goes on after midnight. */
  startedAt?: number
  /** The index of the step to do next. */
  next: number
  /** The index of the last step that may have changed something for good, or -1. */
  committed: number
  /** Set while such a step is under way: how many steps the task's log had before it. */
  begunAt?: number
  /** The next step was begun, and nobody knows whether it happened. */
  isUnsure?: boolean
  /** The site or its form turned down one of its changes, so its remaining steps cannot make it done. */
  wasRejected?: boolean
  /** One of its changes reached the site, and was not turned down. */
  hasSent?: boolean
  /** Why one of its changes is not confirmed, though every step was done. */
  doubt?: string
  /** Another task did it. */
  wasDoneEarlier?: boolean
  /** The last page that was loaded afresh, and the step that followed. */
  landing?: { url: string; next: number }
  /** What the steps read, by each step's index. */
  found: Record<number, Found>
  files: string[]
  notes: string[]
  /** The new words of each step whose element a model found under another name, by its old words. */
  reworded: Record<string, string>
  problem?: string
}

export function newRowRun(values: Values, row?: number): RowRun {
  return {
    row,
    values,
    kept: {},
    status: 'waiting',
    next: 0,
    committed: -1,
    found: {},
    files: [],
    notes: [],
    reworded: {},
  }
}

export function withStatus(rowRuns: RowRun[], status: RowRun['status']): RowRun[] {
  return rowRuns.filter((rowRun) => rowRun.status === status)
}

/** Such as "row 3 (Ada, Lima)". */
export function nameRow({ row, values }: RowRun): string {
  const some = Object.values(values).filter(Boolean).slice(0, 3)
  return `row ${row} (${some.map((value) => clip(value, 40)).join(', ')})`
}

/** Looks up in the task's log what became of a step that was under way when the run ended. */
export function settled({ begunAt, ...rowRun }: RowRun, { steps }: Task): RowRun {
  // A try that was handed to the user never began, and has no record.
  const step = begunAt === undefined ? undefined : steps.slice(begunAt).find(({ recorded }) => recorded)
  if (!step?.recorded) return rowRun
  return step.state === 'ok'
    ? { ...rowRun, committed: rowRun.next, next: rowRun.next + 1 }
    : { ...rowRun, isUnsure: true }
}

/**
 * Where a row can go on when its page is no longer as it left it: the step, and a page to open first. Gives nothing
 * when getting back there would repeat a step that may have committed.
 */
export function wayBack(
  { next, committed, landing }: RowRun,
  lines: ProgramLine[],
): { next: number; url?: string } | undefined {
  if (committed < 0) return { next: 0 }
  const opening = lines.findLastIndex(
    ({ instruction }, index) => index <= next && addressOf(instruction)?.[0] !== '/' && addressOf(instruction),
  )
  if (next >= lines.length) return { next }
  if (opening > committed) return { next: opening }
  return landing && landing.next > committed ? landing : undefined
}
