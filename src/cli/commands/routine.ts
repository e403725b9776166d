import { resolve } from 'node:path'
import type { Request } from '../../shared/commands.ts'
import type { Schedule } from '../../shared/routines/routine.ts'
import { WEEKDAYS } from '../../shared/text/dates/names.ts'
import { UsageError } from '../syntax/arguments.ts'
import { Client } from '../connection/client.ts'
import type { CommandLine } from '../syntax/command-line.ts'
import { withDataAsJson, writeOutput, type Printable } from '../terminal/output.ts'
import { follow, modelFlags } from './tasks.ts'

const SCHEDULES = 'hourly :15, daily 09:00, weekly monday 09:00, monthly 31 09:00, on or off'
const OPTIONS_OF: Record<string, string[]> = {
  list: [],
  show: [],
  run: ['param', 'csv', 'again', 'model', 'model-url'],
  save: ['task', 'steps', 'param', 'replace'],
  schedule: [],
  export: ['output'],
  import: [],
  delete: [],
}

export function parseSchedule(text: string): Schedule | 'on' | 'off' {
  const written = text.trim().toLowerCase()
  if (written === 'on' || written === 'off') return written
  const [, kind, which = '', hour, minute = '00'] =
    /^(hourly|daily|weekly|monthly)(?: (?:on )?([a-z]{3,}|\d\d?))?(?: (?:at )?([01]?\d|2[0-3])?:([0-5]\d))?$/.exec(
      written,
    ) ?? []
  const every = ({ hourly: 'hour', daily: 'day', weekly: 'week', monthly: 'month' } as const)[kind ?? '']
  const weekday = every === 'week' && which ? WEEKDAYS.findIndex((name) => name.toLowerCase().startsWith(which)) : 1
  const day = every === 'month' && which ? (which === 'last' ? 31 : Number(which)) : 1
  const hasStrayWord = which !== '' && (every === 'hour' || every === 'day')
  if (!every || hasStrayWord || weekday < 0 || !(day >= 1 && day <= 31))
    throw new UsageError(`"${text}" is not a schedule. Write one of: ${SCHEDULES}.`)
  return { every, weekday, day, time: `${(hour ?? '9').padStart(2, '0')}:${minute}` }
}

function parseValues(pairs: string[]): Record<string, string> {
  const entries = pairs.map((pair) => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? []
    if (!name) throw new UsageError('Write each parameter as NAME=VALUE, such as city=Lima.')
    return [name, value!] as const
  })
  return Object.fromEntries(entries)
}

function requestFor(verb: string, [first, ...rest]: string[], options: CommandLine['options']): Request {
  const { csv, task, steps } = options as Record<string, string | undefined>
  const values = (pairs: string[]): Record<string, string> =>
    parseValues([...pairs, ...((options.param as string[]) ?? [])])
  if (verb === 'export') return { method: 'getRoutinesExport', routineIds: first === undefined ? [] : [first, ...rest] }
  if (verb === 'save' && task && !steps && rest.length === 0)
    return { method: 'saveTaskAsRoutine', taskId: task, name: first }
  if (verb === 'list' && first === undefined) return { method: 'routines' }
  if (verb === 'list') throw new UsageError('routine list takes no values.')
  if (!first?.trim())
    throw new UsageError(`Give ${verb === 'import' ? 'a file' : "the routine's name"}. Run "errand routine --help".`)
  if (verb === 'run') {
    const run = { routineId: first, values: values(rest), ...modelFlags(options) }
    if (csv === undefined) return { method: 'runRoutine', ...run }
    return { method: 'runRoutineSheet', ...run, path: resolve(csv), again: options.again === true }
  }
  if (verb === 'schedule')
    return { method: 'scheduleRoutine', routineId: first, schedule: parseSchedule(rest.join(' ')) }
  if (verb === 'save') {
    if (!steps || task) throw new UsageError('Give either --task ID or --steps FILE.')
    return {
      method: 'saveRoutineFromFile',
      name: first,
      path: resolve(steps),
      values: values(rest),
      replace: options.replace === true,
    }
  }
  if (rest.length > 0) throw new UsageError(`routine ${verb} takes one value. Put quotes around a name with spaces.`)
  if (verb === 'import') return { method: 'importRoutinesFromFile', path: resolve(first) }
  return { method: verb === 'show' ? 'showRoutine' : 'deleteRoutine', routineId: first }
}

export async function routineCommand({ values: [verb = 'list', ...values], options }: CommandLine): Promise<Printable> {
  if (!Object.hasOwn(OPTIONS_OF, verb))
    throw new UsageError(`There is no "routine ${verb}". Use ${Object.keys(OPTIONS_OF).join(', ')}.`)
  const stray = Object.keys(options).find((name) => name !== 'json' && !OPTIONS_OF[verb]!.includes(name))
  if (stray) throw new UsageError(`routine ${verb} has no option --${stray}.`)
  const request = requestFor(verb, values, options)
  if (verb === 'run') return follow(request)
  const outcome = await Client.once(request)
  if (outcome.status !== 'done') return outcome
  return verb === 'export' ? writeOutput(outcome.text, options, true) : withDataAsJson(outcome)
}
