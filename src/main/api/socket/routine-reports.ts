import { describeSchedule, type RoutineSummary } from '../../../shared/routines/routine.ts'
import type { Outcome } from '../../../shared/socket/protocol.ts'
import { ownValue } from '../../routines/language/placeholders.ts'
import { reviewSteps } from '../../routines/language/program.ts'

function detailsOf({ isPractice, schedule, nextRunAt, lastRun }: RoutineSummary): string[] {
  const details = [
    isPractice && 'practice',
    schedule && describeSchedule(schedule),
    nextRunAt && `next ${new Date(nextRunAt).toLocaleString()}`,
    lastRun && `last run ${lastRun.status}${lastRun.hasChanged ? ', changed' : ''}`,
  ]
  return details.filter((detail) => typeof detail === 'string')
}

function dataOf(routine: RoutineSummary): object {
  const { parameters, problems } = reviewSteps(routine.steps)
  return { ...routine, steps: routine.steps.split('\n'), parameters, problems }
}

export function routineReport(routine: RoutineSummary): Outcome {
  const { id, name, steps, values } = routine
  const { parameters, problems } = reviewSteps(steps)
  const listed = parameters.map(
    (each) =>
      `  ${each.name} = ${each.isSecret ? '(asked for, never stored)' : (ownValue(values, each.name) ?? '(no value)')}`,
  )
  const sections = [
    [`${name} (${id})`, ...detailsOf(routine)].join(' · '),
    steps,
    listed.length > 0 && ['Parameters:', ...listed].join('\n'),
    problems.map(({ line, message }) => `Line ${line}: ${message}`).join('\n'),
  ]
  return { status: 'done', text: sections.filter(Boolean).join('\n\n'), data: dataOf(routine) }
}

export function routineList(all: RoutineSummary[]): Outcome {
  const lines = all.map((routine) => `${routine.id.padEnd(17)}  ${[routine.name, ...detailsOf(routine)].join(' · ')}`)
  return { status: 'done', text: lines.join('\n'), data: all.map(dataOf) }
}

export function scheduleReport(routine: RoutineSummary): Outcome {
  return { status: 'done', text: detailsOf(routine).join(' · '), data: dataOf(routine) }
}
