import type { ActionManifest } from '../shared/protocol.ts'

export const ACTIONS = JSON.parse(ERRAND_ACTIONS) as ActionManifest[]

/** Gives values in order their names. A list in last place takes all that are left. */
export function nameArguments(
  { name, positionals, parameters }: ActionManifest,
  values: unknown[],
): Record<string, unknown> {
  const last = positionals.length - 1
  const takesRest =
    parameters.properties[positionals[last] ?? '']?.type === 'array' && values.length > positionals.length
  if (values.length > positionals.length && !takesRest) {
    throw new UsageError(
      `${name} takes at most ${positionals.length} values, and got ${values.length}. Put quotes around text with spaces.`,
    )
  }
  return Object.fromEntries(
    values
      .slice(0, last + 1)
      .map((value, index) => [positionals[index], takesRest && index === last ? values.slice(last) : value]),
  )
}

/** The command was written wrongly. */
export class UsageError extends Error {}
