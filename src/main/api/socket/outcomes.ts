// The socket's edge, where a command's typed result becomes the text and the JSON that the CLI prints.
import type { CommandInput, CommandResult, SocketCommand } from '../../../shared/commands.ts'
import { outcomeOf } from '../../../shared/results/outcome.ts'
import type { Outcome, Progress } from '../../../shared/socket/protocol.ts'
import { describeWait } from '../../../shared/tasks/model-wait.ts'
import { count, messageOf } from '../../../shared/text/strings.ts'
import { describePause } from '../../safety/gate/pauses.ts'
import { BadRequest, type CommandProgress } from '../command.ts'
import { cacheList, cacheTotals } from './cache-reports.ts'
import { routineList, routineReport, scheduleReport } from './routine-reports.ts'
import { changesReport, startReport, taskList, taskReport } from './task-reports.ts'

type Writers = { [Name in SocketCommand]: (result: CommandResult<Name>, input: CommandInput<Name>) => Outcome }

const done = (text: string, data?: unknown): Outcome => ({ status: 'done', text, data })

/** These check everything before they begin, so any error of theirs means wrong usage. */
const CHECKED_FIRST = {
  startTask: startReport,
  tellTask: startReport,
  resumeTask: startReport,
  runRoutine: startReport,
  runRoutineSheet: startReport,
  showRoutine: routineReport,
  saveRoutineFromFile: routineReport,
  saveTaskAsRoutine: routineReport,
  scheduleRoutine: scheduleReport,
  deleteRoutine: ({ name }) => done(`Deleted the routine "${name}".`),
  getRoutinesExport: (text) => done(text),
  importRoutinesFromFile: (text) => done(text),
} satisfies Partial<Writers>

const WRITERS: Writers = {
  ...CHECKED_FIRST,
  action: outcomeOf,
  closeOutsideSpace: ({ name, receipts }) => changesReport(receipts, `Closed the Space "${name}".`),
  awaitChanges: (receipts) => changesReport(receipts),
  followTask: taskReport,
  stopTask: (task) => ({ ...taskReport(task), status: 'done' }),
  getTaskExport: ({ content }) => done(content),
  tasks: taskList,
  routines: routineList,
  listCache: (entries, { asTotals }) => (asTotals ? cacheTotals(entries) : cacheList(entries)),
  clearCache: (cleared) => done(`Cleared ${count(cleared, 'entry', 'entries')}.`, { cleared }),
  status: (status) => done(`Errand is running (process ${status.pid}).`, status),
  show: () => done('Errand is already running.'),
  quit: (data) => done('Errand has quit.', data),
}

export function writeResult(name: SocketCommand, result: unknown, input: unknown): Outcome {
  return WRITERS[name](result as never, input as never)
}

export function writeFailure(name: SocketCommand, error: unknown): Outcome {
  return { status: error instanceof BadRequest || name in CHECKED_FIRST ? 'usage' : 'failed', text: messageOf(error) }
}

export function writeProgress(progress: CommandProgress): Progress {
  switch (progress.kind) {
    case 'step':
      return { kind: 'step', text: progress.summary }
    case 'paused':
      return { kind: 'pause', text: describePause(progress.request) }
    case 'resumed':
      return { kind: 'step', text: 'No longer waiting for the user.' }
    case 'model_waiting':
      return { kind: 'step', text: describeWait(progress.wait) }
    case 'downloading': {
      const { name, receivedBytes, bytes } = progress.download
      const percent = Math.floor((100 * receivedBytes) / bytes)
      return { kind: 'step', text: `Downloading ${name}: ${percent}% of ${(bytes / 1e9).toFixed(1)} GB` }
    }
  }
}
