import { z } from 'zod'
import { definitionSchema } from '../../../shared/routines/schema.ts'
import type { MainWindow } from '../../browser/window/main-window.ts'
import { command, none } from '../command.ts'
import type { Services } from '../services.ts'
import { started } from './tasks.ts'

type Dependencies = Pick<Services, 'teacher' | 'spaces' | 'runs' | 'models'>

export function teachingCommands({ teacher, spaces, runs, models }: Dependencies, main: MainWindow) {
  return {
    startRecording: command('window', none, async () => {
      await teacher.start(spaces.active)
      main.stage.focus()
    }),
    finishRecording: command('window', none, () => teacher.finish()),
    cancelRecording: command('window', none, () => teacher.cancel()),
    /** Runs steps that need not be saved, up to the first that would change something. */
    tryRoutine: command('window', z.object({ definition: definitionSchema }), ({ definition }) =>
      started(runs.startTrial(definition, models.open())),
    ),
  }
}
