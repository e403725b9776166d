import type { GbnfJsonSchema } from 'node-llama-cpp'
import { replySchema, type Schema } from '../json-reply.ts'
import type { Tool } from '../model.ts'

/** Each optional argument doubles the alternatives in the grammar. */
const MAX_OMITTABLE = 6
/** llama.cpp refuses a grammar that repeats a rule thousands of times. */
const MAX_REPETITION = 1000

const SCALAR_TYPES = ['string', 'number', 'integer', 'boolean', 'null'] as const

/** The reply schema in node-llama-cpp's dialect, which has no `anyOf` and no optional properties. */
export function replyGrammar(tools: Tool[]): GbnfJsonSchema {
  // Behind a reference the grammar allows no line breaks, so no tokens are spent on indentation.
  return { $defs: { reply: translate(replySchema(tools)) }, $ref: '#/$defs/reply' }
}

function translate(schema: Schema): GbnfJsonSchema {
  if (schema.const !== undefined) return { const: schema.const }
  if (schema.enum) return { enum: schema.enum }
  const alternatives = schema.anyOf ?? schema.oneOf
  if (alternatives) return { oneOf: alternatives.map(translate) }
  switch (schema.type) {
    case 'object':
      return translateObject(schema)
    case 'array':
      return {
        type: 'array',
        items: schema.items && translate(schema.items),
        minItems: schema.minItems,
        maxItems: affordable(schema.maxItems),
      }
    case 'string':
      return { type: 'string', maxLength: affordable(schema.maxLength) }
    default: {
      const types = SCALAR_TYPES.filter((type) => [schema.type].flat().includes(type))
      return { type: types.length > 0 ? types : SCALAR_TYPES }
    }
  }
}

function translateObject({ properties = {}, required = [], additionalProperties }: Schema): GbnfJsonSchema {
  const optional = Object.keys(properties).filter((name) => !required.includes(name))
  const omittable = optional.slice(0, MAX_OMITTABLE)
  let variants: Record<string, GbnfJsonSchema>[] = [{}]
  for (const [name, property] of Object.entries(properties)) {
    const nullable = optional.includes(name) && !omittable.includes(name)
    const value: GbnfJsonSchema = nullable ? { oneOf: [{ type: 'null' }, translate(property)] } : translate(property)
    const extended = variants.map((variant) => ({ ...variant, [name]: value }))
    variants = omittable.includes(name) ? [...variants, ...extended] : extended
  }
  const open = additionalProperties !== false
  return { oneOf: variants.map((variant) => ({ type: 'object', properties: variant, additionalProperties: open })) }
}

function affordable(limit: number | undefined): number | undefined {
  return limit !== undefined && limit <= MAX_REPETITION ? limit : undefined
}
