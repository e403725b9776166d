import type { TaskStatus } from '../tasks/task.ts'
import { WEEKDAYS } from '../text/dates/names.ts'
import type { Sighting, Watch } from './watch.ts'

export interface Schedule {
  every: 'quarter hour' | 'hour' | 'day' | 'week' | 'month'
  /** `HH:MM` on this computer's clock. A schedule of an hour or less uses only the minutes. */
  time: string
  /** Sunday is 0. */
  weekday: number
  /** A month that is too short uses its last day. */
  day: number
  paused?: boolean
}

/** A routine as it is edited and exported. */
export interface Definition {
  name: string
  /** One a line. */
  steps: string
  /** What each parameter is unless a run says otherwise. */
  values: Record<string, string>
  /** The task that it does, with `{parameters}`. Its limits bind every run, and a like task is offered the routine. */
  task: string
  schedule?: Schedule
  watch?: Watch
  /** Whose logins it uses: the first profile's unless given. It is not exported. */
  profileId?: string
}

export interface Routine extends Definition {
  id: string
  /** It ships with Errand, and cannot be changed. */
  isPractice?: boolean
}

export interface Parameter {
  name: string
  /** It has no stored value, and is asked for when its step comes. */
  isSecret: boolean
  isDate: boolean
}

export interface LineProblem {
  /** From 1. */
  line: number
  message: string
}

/** What a text of steps needs, and what is wrong with it. */
export interface Review {
  steps: number
  parameters: Parameter[]
  problems: LineProblem[]
}

export interface RoutineRun {
  taskId: string
  status: TaskStatus
  startedAt: number
  isScheduled: boolean
  /** Its result differs from that of the last run with the same values. */
  hasChanged: boolean
}

export interface RoutineSummary extends Routine {
  nextRunAt?: number
  lastRun?: RoutineRun
  /** A watch's latest value, and the one before. */
  sightings?: Sighting[]
}

/** A routine that does what a new task asks for. */
export interface Offer {
  routineId: string
  name: string
  values: Record<string, string>
}

export function describeSchedule({ every, time, weekday, day, paused }: Schedule): string {
  const when = {
    'quarter hour': 'Every 15 minutes',
    hour: `Every hour at ${time.slice(2)}`,
    day: `Every day at ${time}`,
    week: `Every ${WEEKDAYS[weekday]} at ${time}`,
    month: `${day === 31 ? 'The last day' : `Day ${day}`} of every month at ${time}`,
  }
  return when[every] + (paused ? ' (paused)' : '')
}

export interface SheetPreview {
  path: string
  name: string
  rows: number
  /** The rows that the last run has done, if it left any undone. */
  done: number
  /** The parameters that the file has columns for. */
  columns: string[]
}
