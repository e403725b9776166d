import { z } from 'zod'
import type { ArgumentSchema } from '../../../shared/socket/protocol.ts'
import { clip } from '../../../shared/text/strings.ts'
import type { Action, ActionCall } from '../../actions/action.ts'
import { actionNamed, CATALOG } from '../../actions/catalog.ts'
import { manifestOf } from '../../actions/manifest.ts'

export interface ValidCall extends Pick<ActionCall, 'step'> {
  action: Action
  args: Record<string, unknown>
}

const schemas = new Map<Action, z.ZodType<Record<string, unknown>>>()

function isScalar(value: unknown): value is string | number | boolean {
  return ['string', 'number', 'boolean'].includes(typeof value)
}

/** Models often write a list as JSON inside a string. Any other single value is a list of one. */
function asList(value: unknown): unknown {
  if (Array.isArray(value) || value === undefined) return value
  try {
    return typeof value === 'string' && /^\s*\[/.test(value) ? JSON.parse(value) : [value]
  } catch {
    return [value]
  }
}

/** Command lines give only text, and models write `8` for `"8"`. */
function coerce(value: unknown, schema: ArgumentSchema | undefined): unknown {
  switch (schema?.type) {
    case 'string':
      if (Array.isArray(value)) return value.length > 0 && value.every(isScalar) ? value.join(',') : value
      return isScalar(value) ? String(value) : value
    case 'number':
      return typeof value === 'string' && /^\s*-?\d*\.?\d+\s*$/.test(value) ? Number(value) : value
    case 'boolean':
      return typeof value === 'string' && /^(true|false)$/i.test(value) ? value.toLowerCase() === 'true' : value
    case 'array':
      return asList(value)
    default:
      return value
  }
}

export function validate({ action: name, args = {}, step, variant }: ActionCall): ValidCall | { problem: string } {
  const action = actionNamed(name)
  if (!action)
    return {
      problem: `There is no action "${clip(name, 40)}". The actions are ${CATALOG.map((each) => each.name).join(', ')}.`,
    }
  const { properties, required = [] } = manifestOf(action).parameters
  const takes = `${action.name} takes ${Object.keys(properties)
    .map((key) => (required.includes(key) ? key : `[${key}]`))
    .join(' ')}.`
  if (typeof args !== 'object' || args === null || Array.isArray(args))
    return { problem: `The arguments must be an object: ${takes}` }

  // Models fill what they do not mean with null or "".
  const given = Object.entries(args).filter(
    ([key, value]) => value !== null && (value !== '' || required.includes(key) || key === 'text'),
  )
  if (!schemas.has(action)) schemas.set(action, z.strictObject(action.arguments))
  const input = Object.fromEntries(given.map(([key, value]) => [key, coerce(value, properties[key])]))
  const parsed = schemas.get(action)!.safeParse(input)
  if (parsed.success) return { action: variant ? { ...action, ...variant } : action, args: parsed.data, step }
  const problems = parsed.error.issues.slice(0, 3).map(({ path, message }) => {
    const key = path.join('.')
    return path.length === 1 && input[key] === undefined ? `${key} is missing` : key ? `${key}: ${message}` : message
  })
  return { problem: `${clip(problems.join('; '), 400)}. ${takes}` }
}
