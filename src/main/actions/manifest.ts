import { z } from 'zod'
import type { ActionManifest, ArgumentSchema } from '../../shared/protocol.ts'
import type { Action } from './action.ts'
import { CATALOG } from './catalog.ts'

const manifests = new Map<Action, ActionManifest>()

/** Keeps only what a caller needs to form a call: limits and descriptions cost a model tokens on every turn. */
function lean({ type, enum: choices, items }: z.core.JSONSchema.JSONSchema): ArgumentSchema {
  return {
    type: type === 'integer' ? 'number' : (type as ArgumentSchema['type']),
    ...(choices && { enum: choices as string[] }),
    ...(items && { items: { type: (items as z.core.JSONSchema.JSONSchema).type } }),
  }
}

function derive({
  name,
  description,
  help,
  positionals,
  examples,
  readOnly,
  arguments: shape,
}: Action): ActionManifest {
  const { properties = {}, required } = z.toJSONSchema(z.object(shape), { io: 'input' })
  const entries = Object.entries(properties as Record<string, z.core.JSONSchema.JSONSchema>)
  const parameters = {
    type: 'object' as const,
    properties: Object.fromEntries(entries.map(([key, schema]) => [key, lean(schema)])),
    required,
  }
  const argumentHelp = Object.fromEntries(entries.map(([key, schema]) => [key, schema.description ?? '']))
  return { name, description, help, positionals, examples, readOnly, parameters, argumentHelp }
}

export function manifestOf(action: Action): ActionManifest {
  if (!manifests.has(action)) manifests.set(action, derive(action))
  return manifests.get(action)!
}

export function allManifests(): ActionManifest[] {
  return CATALOG.map(manifestOf)
}
