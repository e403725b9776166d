import type { Outcome } from '../../../shared/socket/protocol.ts'
import { definitionSchema } from '../../../shared/routines/schema.ts'
import { describeSchedule, type Routine, type RoutineSummary } from '../../../shared/routines/routine.ts'
import { named } from '../../routines/runs/inputs.ts'
import { nameOf, ownValue } from '../../routines/language/placeholders.ts'
import { readProgram, reviewSteps } from '../../routines/language/program.ts'
import { readTextFile } from '../../store/user-files.ts'
import type { Services } from '../services.ts'
import { reportOn } from '../task-reports.ts'
import { orUsage, type SocketHandlers } from './answers.ts'
import { modelFor } from './tasks.ts'

type RoutineMethod =
  `${'run' | 'show' | 'delete' | 'saveTaskAs' | 'save' | 'schedule'}Routine` | `${'export' | 'import'}Routines`

const LARGEST_STEPS_BYTES = 1_000_000

function detailsOf({ isPractice, schedule, nextRunAt, lastRun }: RoutineSummary): string[] {
  const details = [
    isPractice && 'practice',
    schedule && describeSchedule(schedule),
    nextRunAt && `next ${new Date(nextRunAt).toLocaleString()}`,
    lastRun && `last run ${lastRun.status}${lastRun.hasChanged ? ', changed' : ''}`,
  ]
  return details.filter((detail) => typeof detail === 'string')
}

export function routineAnswers(services: Services): SocketHandlers<RoutineMethod | 'routines'> {
  const { routines, runs, summaryOf, saveTaskAsRoutine } = services

  const dataOf = (routine: Routine): object => {
    const { parameters, problems } = reviewSteps(routine.steps)
    return { ...summaryOf(routine), steps: routine.steps.split('\n'), parameters, problems }
  }
  const shown = (routine: Routine): Outcome => {
    const { id, name, steps, values } = routine
    const { parameters, problems } = reviewSteps(steps)
    const listed = parameters.map(
      (each) =>
        `  ${each.name} = ${each.isSecret ? '(asked for, never stored)' : (ownValue(values, each.name) ?? '(no value)')}`,
    )
    const sections = [
      [`${name} (${id})`, ...detailsOf(summaryOf(routine))].join(' · '),
      steps,
      listed.length > 0 && ['Parameters:', ...listed].join('\n'),
      problems.map(({ line, message }) => `Line ${line}: ${message}`).join('\n'),
    ]
    return { status: 'done', text: sections.filter(Boolean).join('\n\n'), data: dataOf(routine) }
  }

  return {
    routines() {
      const all = routines.all()
      const lines = all.map(
        (routine) => `${routine.id.padEnd(17)}  ${[routine.name, ...detailsOf(summaryOf(routine))].join(' · ')}`,
      )
      return { status: 'done', text: lines.join('\n'), data: all.map(dataOf) }
    },
    showRoutine: ({ routine }) => orUsage(() => shown(routines.get(routine))),
    runRoutine: ({ routine: key, values, csv, again = false, ...flags }) =>
      orUsage(async () => {
        const [routine, options] = [routines.get(key), { values, model: modelFor(services, flags) }]
        return reportOn(
          csv === undefined ? runs.start(routine, options) : await runs.startSheet(routine, csv, again, options),
        )
      }),
    saveTaskAsRoutine: ({ taskId, name }) => orUsage(() => shown(saveTaskAsRoutine(taskId, name))),
    saveRoutine: ({ name, path, values, replace }) =>
      orUsage(async () => {
        const steps = await readTextFile(path, LARGEST_STEPS_BYTES)
        const before = replace ? routines.all().find((each) => nameOf(each.name) === nameOf(name)) : undefined
        const given = { ...before?.values, ...named(readProgram(steps), values) }
        const { data, error } = definitionSchema.safeParse({ ...before, name, steps, values: given })
        if (!data) throw new Error(error.issues[0]!.message)
        return shown(routines.save(data, before?.id))
      }),
    scheduleRoutine: ({ routine: key, schedule: wish }) =>
      orUsage(() => {
        const routine = routines.get(key)
        if (typeof wish === 'string' && !routine.schedule) throw new Error(`"${routine.name}" has no schedule.`)
        const schedule = typeof wish === 'string' ? { ...routine.schedule!, paused: wish === 'off' } : wish
        const saved = routines.save({ ...routine, schedule }, routine.id)
        return { status: 'done', text: detailsOf(summaryOf(saved)).join(' · '), data: dataOf(saved) }
      }),
    deleteRoutine: ({ routine }) =>
      orUsage(() => {
        const { id, name } = routines.get(routine)
        routines.remove(id)
        return { status: 'done', text: `Deleted the routine "${name}".` }
      }),
    exportRoutines: (request) => orUsage(() => ({ status: 'done', text: routines.export(request.routines) })),
    importRoutines: ({ path }) => orUsage(async () => ({ status: 'done', text: await routines.import(path) })),
  }
}
