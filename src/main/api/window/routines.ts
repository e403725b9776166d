import { Notification } from 'electron'
import type { routineCommands, RoutinesState } from '../../../shared/bridge/routines.ts'
import { MAX_TASK_LENGTH, type Task } from '../../../shared/tasks/task.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import { offerFor } from '../../routines/record/offer.ts'
import { readProgram, reviewSteps } from '../../routines/language/program.ts'
import type { MainWindow } from '../../browser/window/main-window.ts'
import { fileNameFrom } from '../../tasks/export/export.ts'
import type { Services } from '../services.ts'
import { chooseFile, saveAs } from './file-dialogs.ts'
import type { WindowPart } from './part.ts'

const MOST_LISTED_RUNS = 20
const ROUTINE_FILES = { name: 'Errand routines', extensions: ['json'] }
const SHEETS = { name: 'CSV files', extensions: ['csv', 'tsv', 'txt'] }

/** Tells of a changed result, and of a scheduled run that stopped. A pause has a notification of its own. */
function announceRuns({ log, runStore }: Services, main: MainWindow): void {
  // A notification that nothing holds loses its click.
  const shown = new Map<string, Notification>()
  const announce = ({ id, status, routine, result }: Task): void => {
    const [run] = routine?.id ? runStore.latest(routine.id, 1) : []
    if (run?.taskId !== id || main.window.isDestroyed() || (!run.isScheduled && main.window.isFocused())) return
    const news = run.hasChanged ? 'has a new result' : status === 'failed' && run.isScheduled && 'needs you'
    if (!news || !Notification.isSupported()) return
    // On Linux the body is markup, and these words come from a page.
    const body = clip(squash(result!.answer.replace(/[<>&\\|`]|---/g, ' ')), 200)
    const notification = new Notification({ title: `${routine!.name} ${news}`, body })
    shown.get(routine!.id!)?.close()
    shown.set(routine!.id!, notification)
    notification.on('click', () => {
      main.bringForward()
      main.send('showTask', { taskId: id })
    })
    notification.show()
  }
  log.on('event', (task, { type }) => type === 'ended' && announce(task))
}

export function routinesPart(services: Services, main: MainWindow): WindowPart<typeof routineCommands, RoutinesState> {
  const { routines, runs, runStore, summaryOf, saveTaskAsRoutine, runsAsSteps } = services
  announceRuns(services, main)

  return {
    state: () => ({ routines: routines.all().map(summaryOf) }),
    commands: {
      getRoutineRuns: ({ routineId }) => runStore.latest(routineId, MOST_LISTED_RUNS),
      reviewSteps: ({ steps }) => reviewSteps(steps),
      saveRoutine: ({ definition, routineId }) => routines.save(definition, routineId),
      saveTaskAsRoutine: ({ taskId }) => saveTaskAsRoutine(taskId),
      deleteRoutine: ({ routineId }) => routines.remove(routineId),
      runRoutine: ({ routineId, values }) => ({ taskId: runs.start(routines.get(routineId), { values }).id }),
      async chooseRoutineSheet({ routineId, values }) {
        const path = await chooseFile(main, SHEETS)
        return path === undefined ? undefined : runs.previewSheet(routines.get(routineId), path, values)
      },
      async runRoutineSheet({ routineId, path, again, values }) {
        return { taskId: (await runs.startSheet(routines.get(routineId), path, again, { values })).id }
      },
      matchTask({ text }) {
        if (text.length > MAX_TASK_LENGTH) return {}
        if (!runsAsSteps(text)) return { offer: offerFor(text, routines.all()) }
        const { lines, parameters, problems } = readProgram(text, true)
        return { steps: { steps: lines.length, parameters, problems } }
      },
      exportRoutines({ routineId }) {
        const name = routineId ? routines.get(routineId).name : 'Errand routines'
        return saveAs(main, fileNameFrom(name, 'json'), routines.export(routineId ? [routineId] : []))
      },
      async importRoutines() {
        const path = await chooseFile(main, ROUTINE_FILES)
        return path === undefined ? undefined : routines.import(path)
      },
    },
  }
}
