import { basename } from 'node:path'
import { definitionSchema } from '../../shared/routines/schema.ts'
import type { Definition } from '../../shared/routines/routine.ts'
import { clip, messageOf } from '../../shared/text/strings.ts'
import { readTextFile } from '../store/user-files.ts'

const FORMAT = 'errand-routines'
const VERSION = 1
const MOST_ROUTINES = 500
const LARGEST_FILE_BYTES = 5_000_000

/** Each step is an item of its own, so that the file can be read and compared. */
export function exportText(definitions: Definition[]): string {
  const routines = definitions.map(({ name, task, steps, values, schedule, watch }) => ({
    name,
    task,
    steps: steps.split('\n'),
    values,
    schedule,
    watch,
  }))
  return `${JSON.stringify({ format: FORMAT, version: VERSION, routines }, null, 2)}\n`
}

function definitionOf(item: unknown): Definition {
  const { steps } = (item ?? {}) as { steps?: unknown }
  const isLines = Array.isArray(steps) && steps.every((step) => typeof step === 'string')
  const { data, error } = definitionSchema.safeParse(isLines ? { ...(item as object), steps: steps.join('\n') } : item)
  if (data) return data
  const { path, message } = error.issues[0]!
  throw new Error(path.length > 0 ? `${path.join('.')}: ${message}` : message)
}

/** Every routine in an exported file, each passed through `check`. Any fault is thrown, with the file's name. */
export async function readExport(path: string, check: (definition: Definition) => Definition): Promise<Definition[]> {
  const damaged = (reason: string): Error => new Error(`Nothing was imported from ${basename(path)}. ${reason}`)
  const text = await readTextFile(path, LARGEST_FILE_BYTES)
  let content: { format?: unknown; version?: unknown; routines?: unknown } | null
  try {
    content = JSON.parse(text) as typeof content
  } catch (error) {
    throw damaged(text.trim() ? `It is damaged, or not a file of routines: ${messageOf(error)}.` : 'It is empty.')
  }
  const { format, version, routines } = content ?? {}
  if (format !== FORMAT) throw damaged('It is not a file of routines that Errand exported.')
  if (typeof version === 'number' && version > VERSION) throw damaged('A newer Errand wrote it. Update Errand first.')
  if (!Array.isArray(routines) || routines.length === 0) throw damaged('It holds no routines.')
  if (routines.length > MOST_ROUTINES)
    throw damaged(`It holds more than ${MOST_ROUTINES} routines, which is the limit.`)
  return routines.map((item: { name?: unknown } | null, index) => {
    try {
      return check(definitionOf(item))
    } catch (error) {
      const name = typeof item?.name === 'string' ? ` ("${clip(item.name, 60)}")` : ''
      throw damaged(`Routine ${index + 1}${name} is damaged. ${messageOf(error)}`)
    }
  })
}
