import { z } from 'zod'
import { definitionSchema, stepsSchema, valuesSchema } from '../routines/schema.ts'
import type { Offer, Review, Routine, RoutineRun, RoutineSummary } from '../routines/routine.ts'
import { none, task } from './ids.ts'

const routine = z.object({ routineId: z.string() })
const run = routine.extend({ values: valuesSchema.optional() })

export const routineCommands = {
  /** Newest first. */
  getRoutineRuns: routine,
  reviewSteps: z.object({ steps: stepsSchema }),
  /** Without an id, it adds one. */
  saveRoutine: z.object({ routineId: z.string().optional(), definition: definitionSchema }),
  saveTaskAsRoutine: task,
  deleteRoutine: routine,
  runRoutine: run,
  /** Opens a file dialog, and reads the file without running anything. */
  chooseRoutineSheet: run,
  /** `path` comes from `chooseRoutineSheet`. */
  runRoutineSheet: run.extend({ path: z.string(), again: z.boolean() }),
  /** What Errand can do with a new task's text and no model. */
  matchTask: z.object({ text: z.string() }),
  /** Opens a file dialog. Without an id, it exports them all. */
  exportRoutines: routine.partial(),
  /** Opens a file dialog. */
  importRoutines: none,
}

export interface SheetPreview {
  path: string
  name: string
  rows: number
  /** The rows that an interrupted run has done already. */
  done: number
  /** The parameters that the file has columns for. */
  columns: string[]
}

export interface RoutineResults {
  getRoutineRuns: RoutineRun[]
  reviewSteps: Review
  saveRoutine: Routine
  saveTaskAsRoutine: Routine
  runRoutine: { taskId: string }
  chooseRoutineSheet: SheetPreview | undefined
  runRoutineSheet: { taskId: string }
  matchTask: { offer?: Offer; steps?: Review }
  /** The file's path, unless the user cancelled. */
  exportRoutines: string | undefined
  /** What happened, unless the user cancelled. */
  importRoutines: string | undefined
}

export interface RoutinesState {
  /** The user's own by name, then the practice routines. */
  routines: RoutineSummary[]
}

export interface RoutineNotices {
  /** The user clicked a run's notification. */
  showTask: { taskId: string }
}
