import type { RowMark } from '../../../shared/page/element-query.ts'
import type { Condition } from '../../../shared/tables/query.ts'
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
  /** The bare value or rows that a watch compares, where that is not `plain`. */
  watched?: string | string[]
}

/** A loop that has begun. Its rows are listed before the first is handled, so that handling them cannot change which they are. */
export interface LoopRun {
  rounds: RowRun[]
  /** The address of the list, unless opening that could send a form again. */
  url?: string
  /** The list's selector. */
  list?: string
  /** How many tabs were open when it began, and the number of the list's. */
  tabs?: { count: number; own: number }
  /** The page's name for the column of each value that the steps use, such as `row's total`. */
  columns?: Values
  /** What made a row one of the loop's, under the page's names for the columns. */
  where?: Condition[]
}

/**
 * The progress through the steps of one row of a CSV file, or of one round of a loop through that loop's steps. A run
 * with no file has one. It is stored after every step.
 */
export interface RowRun {
  /** The row's number in a spreadsheet, or among those of its loop. */
  row?: number
  /** The path of the CSV file. Only the first row has it. */
  sheet?: string
  /** The parameters' values, without the secret ones. A loop's row has the cells that it is known by. */
  values: Values
  /** For a loop's row or link, the cells that the loop uses, by the page's names for their columns. */
  cells?: Values
  mark?: Pick<RowMark, 'key' | 'twin'>
  /** The loop's row had ceased to fit when its turn came. */
  wasSkipped?: boolean
  /** Its loops, by the index of each one's first line. Their rounds are stored apart. */
  loops?: Record<number, LoopRun>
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
  /** It failed because the page has nothing that clearly fits its next step. */
  isLost?: boolean
}

export function newRowRun(values: Values, row?: number, next = 0): RowRun {
  return {
    row,
    values,
    kept: {},
    status: 'waiting',
    next,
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

/** The row, and every round of its loops. */
export function withRounds(rowRun: RowRun): RowRun[] {
  return [rowRun, ...Object.values(rowRun.loops ?? {}).flatMap(({ rounds }) => rounds.flatMap(withRounds))]
}

/** Whether it may have changed something for good, also inside a loop. */
export function hasCommitted(rowRun: RowRun): boolean {
  return withRounds(rowRun).some(({ committed, isUnsure }) => committed >= 0 || isUnsure)
}

/** Such as "row 3 (Ada, Lima)". */
export function nameRow({ row, values }: RowRun): string {
  const some = Object.values(values).filter(Boolean).slice(0, 3)
  return `row ${row} (${some.map((value) => clip(value, 40)).join(', ')})`
}

/** Looks up in the task's log what became of a step that was under way when the run ended. */
export function settled({ begunAt, ...rowRun }: RowRun, task: Task): RowRun {
  const { steps } = task
  const loops = Object.entries(rowRun.loops ?? {}).map(([at, loop]) => [
    at,
    { ...loop, rounds: loop.rounds.map((round) => settled(round, task)) },
  ])
  if (loops.length > 0) rowRun.loops = Object.fromEntries(loops) as RowRun['loops']
  // A try that was handed to the user never began, and has no record.
  const step = begunAt === undefined ? undefined : steps.slice(begunAt).find(({ recorded }) => recorded)
  if (!step?.recorded) return rowRun
  return step.state === 'ok'
    ? { ...rowRun, committed: rowRun.next, next: rowRun.next + 1 }
    : { ...rowRun, isUnsure: true }
}

/** The page on which a loop's last round ended, if it can be opened again. */
export function landingAfter(round: RowRun | undefined, next: number): RowRun['landing'] {
  const { landing, committed = -1 } = round ?? {}
  return landing && landing.next > committed ? { url: landing.url, next } : undefined
}

/** The steps that a row goes through: those from `start`, and before `end`. */
export interface Stretch {
  start: number
  end: number
}

/**
 * Where a row can go on when its page is no longer as it left it: the step, and a page to open first. Gives nothing
 * when getting back there would repeat a step that may have committed.
 */
export function wayBack(
  { next, committed, landing, loops }: RowRun,
  lines: ProgramLine[],
  { start, end }: Stretch = { start: 0, end: lines.length },
): { next: number; url?: string } | undefined {
  if (next >= end) return { next: committed < 0 ? start : next }
  const { within, instruction: current } = lines[next]!
  const rounds = loops?.[next]?.rounds
  // Repeated steps build on each other, so they cannot begin again on a fresh page.
  if (current.kind === 'repeat' && rounds?.some(hasCommitted)) {
    const last = rounds.findLast((round) => round.status === 'done' || hasCommitted(round))!
    return last.status === 'done' ? landingAfter(last, next) : { next }
  }
  if (committed < 0) return { next: start }
  // A step in another block may never have been done.
  const opening = lines.findLastIndex(
    (line, index) =>
      index <= next &&
      line.within.every((at) => within.includes(at)) &&
      addressOf(line.instruction)?.[0] !== '/' &&
      addressOf(line.instruction),
  )
  if (opening > committed) return { next: opening }
  if (landing && landing.next > committed) return landing
  // A loop over a list finds its own way back to it.
  return rounds && current.kind !== 'repeat' ? { next } : undefined
}
