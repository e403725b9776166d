import { z } from 'zod'
import type { ActionManifest, ArgumentSchema } from '../../shared/socket/protocol.ts'
import type { Action } from './action.ts'
import { CATALOG } from './catalog.ts'

const manifests = new Map<Action, ActionManifest>()

/** Keeps only what a caller needs to form a call: limits and descriptions cost a model tokens on every turn. */
function lean({ type, enum: choices, items }: z.core.JSONSchema.JSONSchema): ArgumentSchema {
  return {
    type: type === 'integer' ? 'number' : (type as ArgumentSchema['type']),
    ...(choices && { enum: choices as string[] }),
    ...(items && { items: lean(items as z.core.JSONSchema.JSONSchema) }),
  }
}

function fieldsOf(schema: z.ZodObject): { fields: [string, z.core.JSONSchema.JSONSchema][]; required?: string[] } {
  const { properties = {}, required } = z.toJSONSchema(schema, { io: 'input' })
  return { fields: Object.entries(properties as Record<string, z.core.JSONSchema.JSONSchema>), required }
}

export function leanParameters(schema: z.ZodObject): ActionManifest['parameters'] {
  const { fields, required } = fieldsOf(schema)
  return { type: 'object', properties: Object.fromEntries(fields.map(([key, field]) => [key, lean(field)])), required }
}

function derive(action: Action): ActionManifest {
  const { name, description, help, positionals, examples, readOnly } = action
  const schema = z.object(action.arguments)
  const argumentHelp = Object.fromEntries(fieldsOf(schema).fields.map(([key, field]) => [key, field.description ?? '']))
  return { name, description, help, positionals, examples, readOnly, parameters: leanParameters(schema), argumentHelp }
}

export function manifestOf(action: Action): ActionManifest {
  if (!manifests.has(action)) manifests.set(action, derive(action))
  return manifests.get(action)!
}

export function allManifests(): ActionManifest[] {
  return CATALOG.map(manifestOf)
}
