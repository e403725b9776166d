import { z } from 'zod'
import type { Offer, Review, Routine } from '../../../shared/routines/routine.ts'
import { definitionSchema, scheduleSchema, stepsSchema, valuesSchema } from '../../../shared/routines/schema.ts'
import { MAX_TASK_LENGTH } from '../../../shared/tasks/task.ts'
import { nameOf } from '../../routines/language/placeholders.ts'
import { readProgram, reviewSteps } from '../../routines/language/program.ts'
import { offerFor } from '../../routines/record/offer.ts'
import { named } from '../../routines/runs/inputs.ts'
import { readTextFile } from '../../store/user-files.ts'
import { command, noFields, oneTask } from '../command.ts'
import { openTo } from './details.ts'
import type { Services } from '../services.ts'
import { modelFlags, modelFor, started } from './tasks.ts'

const MOST_LISTED_RUNS = 20
const LARGEST_STEPS_BYTES = 1_000_000

/** A routine's name does as well as its id. */
export const routine = z.object({ routineId: z.string() })
export const routineRun = routine.extend({ values: valuesSchema.optional(), ...modelFlags.shape })
const file = z.object({ path: z.string() })
const sheetRun = routineRun.extend({ ...file.shape, again: z.boolean() })
const stepsFile = file.extend({ name: z.string(), values: valuesSchema, replace: z.boolean() })
const definition = routine.partial().extend({ definition: definitionSchema })
const scheduling = routine.extend({ schedule: z.union([z.enum(['on', 'off']), scheduleSchema]) })

type Dependencies = Pick<Services, 'routines' | 'runs' | 'runStore' | 'summaryOf' | 'dispatcher' | 'models' | 'log'>

export function routineCommands({ routines, runs, runStore, summaryOf, dispatcher, models, log }: Dependencies) {
  return {
    routines: command('socket', noFields, () => routines.all().map(summaryOf)),
    showRoutine: command('socket', routine, ({ routineId }) => summaryOf(routines.get(routineId))),
    getRoutineRuns: command('window', routine, ({ routineId }) => runStore.latest(routineId, MOST_LISTED_RUNS)),
    reviewSteps: command('window', z.object({ steps: stepsSchema }), ({ steps }) => reviewSteps(steps)),
    /** Says what Errand can do with a new task's text and no model. */
    matchTask: command('window', z.object({ text: z.string() }), ({ text }): { offer?: Offer; steps?: Review } => {
      if (text.length > MAX_TASK_LENGTH) return {}
      if (!dispatcher.runsAsSteps(text, models.open())) return { offer: offerFor(text, routines.all()) }
      const { lines, parameters, problems } = readProgram(text, true)
      return { steps: { steps: lines.length, parameters, problems } }
    }),

    runRoutine: command('both', routineRun, ({ routineId, values, ...flags }) =>
      started(runs.start(routines.get(routineId), { values, model: modelFor(models, flags) })),
    ),
    /** Runs it once for each row of a CSV file. */
    runRoutineSheet: command('both', sheetRun, async ({ routineId, path, again, values, ...flags }) =>
      started(await runs.startSheet(routines.get(routineId), path, again, { values, model: modelFor(models, flags) })),
    ),

    /** Without an id, it adds a routine. */
    saveRoutine: command('window', definition, (input) => routines.save(input.definition, input.routineId)),
    saveRoutineFromFile: command('socket', stepsFile, async ({ name, path, values, replace }) => {
      const steps = await readTextFile(path, LARGEST_STEPS_BYTES)
      const before = replace ? routines.all().find((each) => nameOf(each.name) === nameOf(name)) : undefined
      const given = { ...before?.values, ...named(readProgram(steps), values) }
      const { data, error } = definitionSchema.safeParse({ ...before, name, steps, values: given })
      if (!data) throw new Error(error.issues[0]!.message)
      return summaryOf(routines.save(data, before?.id))
    }),
    saveTaskAsRoutine: command('both', oneTask.extend({ name: z.string().optional() }), ({ taskId, name }, call) =>
      summaryOf(dispatcher.saveAsRoutine(openTo(call, log.get(taskId)).id, name)),
    ),
    scheduleRoutine: command('socket', scheduling, ({ routineId, schedule: wish }) => {
      const before = routines.get(routineId)
      if (typeof wish === 'string' && !before.schedule) throw new Error(`"${before.name}" has no schedule.`)
      const schedule = typeof wish === 'string' ? { ...before.schedule!, paused: wish === 'off' } : wish
      return summaryOf(routines.save({ ...before, schedule }, before.id))
    }),
    deleteRoutine: command('both', routine, ({ routineId }): Routine => {
      const deleted = routines.get(routineId)
      routines.remove(deleted.id)
      return deleted
    }),

    /** With no ids, it exports all of the user's own. */
    getRoutinesExport: command('socket', z.object({ routineIds: z.array(z.string()) }), ({ routineIds }) =>
      routines.export(routineIds),
    ),
    importRoutinesFromFile: command('socket', file, ({ path }) => routines.import(path)),
  }
}
