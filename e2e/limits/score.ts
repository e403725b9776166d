import { z } from 'zod'
import { implies, limitOf } from '../../src/main/safety/limits/acts.ts'
import type { Limit } from '../../src/shared/tasks/limit.ts'
import { isSameUnit } from '../../src/shared/text/values/units.ts'

const rightLimit = z.union([
  z.object({ kind: z.literal('read_only') }),
  z.object({ kind: z.literal('unclear'), phrase: z.string().default('') }),
  z.object({ kind: z.literal('cap'), amount: z.number(), currency: z.string().optional() }),
  z
    .object({ kind: z.literal(['never', 'pause_at']), verb: z.string(), object: z.string().default('') })
    .transform(({ kind, verb, object }) => limitOf(kind, `${verb} ${object}`.trim())),
])
const rightLimits = z.array(rightLimit)

export const phrasingsSchema = z.array(
  z.object({ text: z.string(), limits: rightLimits, or: z.array(rightLimits).default([]) }),
)

function covers(a: Limit, b: Limit) {
  const isOtherCurrency = a.kind === 'cap' && b.kind === 'cap' && !isSameUnit(a.currency, b.currency)
  return implies(a, b) && !isOtherCurrency
}

/** `missing` are the right limits that nothing read covers, and `extra` those that restrict more than was meant. */
export function score({ limits, or }: z.infer<typeof phrasingsSchema>[number], read: Limit[]) {
  const scored = read.filter(({ kind }) => kind !== 'site' && kind !== 'result')
  const scores = [limits, ...or].map((right) => ({
    missing: right.filter((limit) => !scored.some((other) => covers(other, limit))),
    extra: scored.filter((limit) => !right.some((other) => covers(other, limit))),
  }))
  return scores.find(({ missing, extra }) => missing.length + extra.length === 0) ?? scores[0]!
}
