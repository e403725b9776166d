import { z } from 'zod'
import type { Definition } from './routine.ts'
import { LIMIT_TESTS } from './watch.ts'
import { MAX_TASK_LENGTH } from '../tasks/task.ts'
import { squash } from '../text/strings.ts'

const LONGEST_STEPS = 200_000

export const stepsSchema = z.string().max(LONGEST_STEPS, 'The steps are too long: the limit is 200,000 characters.')
export const valuesSchema = z.record(z.string(), z.string().max(100_000, 'A value has at most 100,000 characters.'))

export const scheduleSchema = z.object({
  every: z.enum(['quarter hour', 'hour', 'day', 'week', 'month']),
  time: z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'Give the time as hours and minutes, such as 09:30.'),
  weekday: z.int().min(0).max(6).default(1),
  day: z.int().min(1).max(31).default(1),
  paused: z.boolean().optional(),
})

const watchSchema = z.discriminatedUnion('when', [
  z.object({ when: z.enum(['changes', 'gains a row']) }),
  z.object({
    when: z.enum(LIMIT_TESTS),
    value: z
      .string()
      .trim()
      .min(1, 'Give the value to be told about.')
      .max(200, 'A value to watch for has at most 200 characters.'),
  }),
])

export const definitionSchema: z.ZodType<Definition> = z.object({
  name: z
    .string()
    .overwrite((name) => squash(name.replace(/\p{Cc}/gu, ' ')))
    .min(1, 'A routine needs a name.')
    .max(100, "A routine's name has at most 100 characters."),
  steps: stepsSchema,
  values: valuesSchema.default({}),
  task: z.string().max(MAX_TASK_LENGTH).default(''),
  schedule: scheduleSchema.optional(),
  watch: watchSchema.optional(),
  profileId: z.string().optional(),
})
