import type { ActionManifest, ArgumentSchema } from '../../shared/socket/protocol.ts'

/** The command was written wrongly. */
export class UsageError extends Error {}

type Arguments = Record<string, unknown>

const PICTURE_FILE = /\.(png|jpe?g|webp)$/i

/** Whether the value is one of the few that this argument takes. */
function singlesOut({ type, enum: choices }: ArgumentSchema, value: unknown): boolean {
  return choices?.includes(value as string) ?? (type === 'number' && /^\d+$/.test(String(value)))
}

function withOutputNamed(values: unknown[], named: Arguments): [unknown[], Arguments] {
  const file = values.find((value): value is string => typeof value === 'string' && PICTURE_FILE.test(value))
  if (file === undefined || 'output' in named) return [values, named]
  if (!/\.png$/i.test(file)) throw new UsageError(`A screenshot is a PNG. Give a name that ends in .png, not ${file}.`)
  return [values.filter((value) => value !== file), { ...named, output: file }]
}

/**
 * Gives values in order the names that are still free. A list takes all that are left, and an optional argument is
 * passed over for a later one that the value singles out, as the target is in `scroll down`.
 */
export function nameArguments(action: ActionManifest, inOrder: unknown[], byName: Arguments): Arguments {
  const { name, positionals, examples } = action
  const { properties, required = [] } = action.parameters
  const [values, named] = name === 'screenshot' ? withOutputNamed(inOrder, byName) : [inOrder, byName]
  const args = { ...named }
  for (const [index, value] of values.entries()) {
    const free = positionals.filter((key) => !(key in args))
    const [first] = free
    if (first === undefined)
      throw new UsageError(
        `${name} got too many values. Put quotes around text with spaces. For example: errand ${examples.at(-1)}`,
      )
    const key = required.includes(first) ? first : (free.find((each) => singlesOut(properties[each]!, value)) ?? first)
    if (properties[key]!.type === 'array' && index < values.length - 1) return { ...args, [key]: values.slice(index) }
    args[key] = value
  }
  return args
}
