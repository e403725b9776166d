import { z } from 'zod'
import { definitionSchema } from '../../../shared/routines/schema.ts'
import type { MainWindow } from '../../browser/window/main-window.ts'
import { breakdownOf, mended, type Breakdown } from '../../routines/teach/repair.ts'
import { writeShown } from '../../routines/teach/write.ts'
import { command, none, oneTask } from '../command.ts'
import type { Services } from '../services.ts'
import { turnTo } from './control.ts'
import { started } from './tasks.ts'

type Dependencies = Pick<Services, 'teacher' | 'spaces' | 'routines' | 'runs' | 'runStore' | 'log' | 'models'>

export function teachingCommands(services: Dependencies, main: MainWindow) {
  const { teacher, spaces, routines, runs, runStore, log, models } = services

  function breakdownIn(taskId: string): Breakdown | undefined {
    const task = log.get(taskId)
    return breakdownOf(task, routines.find(task.routine?.id), runStore.find(taskId))
  }

  function requireBreakdown(taskId: string): Breakdown {
    const breakdown = breakdownIn(taskId)
    if (!breakdown) throw new Error('The routine or its run has changed since. Press Go on to try the step again.')
    return breakdown
  }

  return {
    startRecording: command('window', none, async () => {
      await teacher.start(spaces.active)
      main.stage.focus()
    }),
    pointAtResult: command('window', none, () => {
      main.stage.focus()
      return teacher.point()
    }),
    stopPointing: command('window', none, () => teacher.stopPointing()),
    finishRecording: command('window', none, () =>
      teacher.finish((steps, { profileId }) => ({ ...writeShown(steps), profileId })),
    ),
    cancelRecording: command('window', none, () => teacher.cancel()),
    /** Runs steps that need not be saved, up to the first that would change something. */
    tryRoutine: command('window', z.object({ definition: definitionSchema }), ({ definition }) =>
      started(runs.startTrial(definition, models.open())),
    ),

    mayRepair: command('window', oneTask, ({ taskId }) => breakdownIn(taskId) !== undefined),
    startRepair: command('window', oneTask, async ({ taskId }) => {
      const { task, line } = requireBreakdown(taskId)
      if (!runs.hasPageOf(task)) throw new Error('The page of this run is gone. Press Go on to get back to it.')
      const space = spaces.get(task.spaceId)
      turnTo(spaces, main, space)
      await teacher.start(space, { taskId, step: line.text })
    }),
    /** Mends the routine, and lets the run go on after the step. */
    finishRepair: command('window', oneTask, async ({ taskId }) => {
      const routine = await teacher.finish((steps) => {
        const now = mended(requireBreakdown(taskId), steps)
        const saved = routines.save(now.routine, now.routine.id)
        runStore.replace(taskId, now.run)
        return saved
      })
      return started(await runs.resume(taskId, routine, models.open()))
    }),
  }
}
