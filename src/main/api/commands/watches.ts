import { z } from 'zod'
import { definitionSchema } from '../../../shared/routines/schema.ts'
import type { MainWindow } from '../../browser/window/main-window.ts'
import { draftWatch } from '../../routines/watch/draft.ts'
import { command, none } from '../command.ts'
import type { Services } from '../services.ts'
import { routine } from './routines.ts'

type Dependencies = Pick<Services, 'spaces' | 'script' | 'routines' | 'runs' | 'watches' | 'models'>

const newWatch = z.object({ definition: definitionSchema, shows: z.string() })

export function watchCommands({ spaces, script, routines, runs, watches, models }: Dependencies, main: MainWindow) {
  let pointing: AbortController | undefined
  return {
    pointToWatch: command('window', none, () => {
      pointing?.abort()
      pointing = new AbortController()
      main.stage.focus()
      return draftWatch(spaces.active, script, pointing.signal)
    }),
    stopPointingToWatch: command('window', none, () => pointing?.abort()),
    /** The first check is made at once, since it shows whether the address alone leads to the value. */
    startWatch: command('window', newWatch, ({ definition, shows }) => {
      const saved = routines.save({ ...definition, name: routines.freeName(definition.name) })
      watches.store.put(saved.id, { history: [], pointedAt: shows })
      runs.start(saved, { model: models.open(), isScheduled: true })
      return saved
    }),
    getWatchHistory: command('window', routine, ({ routineId }) => watches.store.get(routineId).history),
  }
}
