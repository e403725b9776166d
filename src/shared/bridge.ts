import type { z } from 'zod'
import { browsingCommands, type BrowsingNotices, type BrowsingResults, type BrowsingState } from './bridge/browsing.ts'
import { cacheCommands, type CacheResults } from './bridge/cache.ts'
import { none } from './bridge/ids.ts'
import { libraryCommands, type LibraryResults, type LibraryState } from './bridge/library.ts'
import { modelCommands, type ModelResults, type ModelsState } from './bridge/models.ts'
import { resultCommands, type ResultResults } from './bridge/results.ts'
import { routineCommands, type RoutineNotices, type RoutineResults, type RoutinesState } from './bridge/routines.ts'
import { safetyCommands, type SafetyState } from './bridge/safety.ts'
import { shellCommands, type ShellNotices, type ShellState } from './bridge/shell.ts'
import { taskCommands, type TaskNotices, type TaskResults, type TasksState } from './bridge/tasks.ts'
import { upkeepCommands, type UpkeepState } from './bridge/upkeep.ts'

export type WindowState = BrowsingState &
  LibraryState &
  ModelsState &
  RoutinesState &
  SafetyState &
  ShellState &
  TasksState &
  UpkeepState

/** Everything that the window may ask of the main process. A failure rejects with a message for the user. */
export const commandSchemas = {
  getState: none,
  ...browsingCommands,
  ...cacheCommands,
  ...libraryCommands,
  ...modelCommands,
  ...resultCommands,
  ...routineCommands,
  ...safetyCommands,
  ...shellCommands,
  ...taskCommands,
  ...upkeepCommands,
}

export type CommandName = keyof typeof commandSchemas
export type CommandInput<Name extends CommandName> = z.infer<(typeof commandSchemas)[Name]>

interface CommandResults
  extends BrowsingResults, CacheResults, LibraryResults, ModelResults, ResultResults, RoutineResults, TaskResults {
  getState: WindowState
}
export type CommandResult<Name extends CommandName> = Name extends keyof CommandResults ? CommandResults[Name] : void

/** What the main process tells the window. */
export interface Notices extends BrowsingNotices, RoutineNotices, ShellNotices, TaskNotices {
  state: WindowState
}

/** `window.errand` in the renderer. */
export interface Bridge {
  call<Name extends CommandName>(name: Name, input: CommandInput<Name>): Promise<CommandResult<Name>>
  /** Where a dropped file is. */
  pathOf(file: File): string
  /** Returns the function that unsubscribes. */
  on<Name extends keyof Notices>(name: Name, listener: (notice: Notices[Name]) => void): () => void
}
