import { z } from 'zod'

const whole = (name: string, most: number): z.ZodNumber => {
  const error = `${name} must be a whole number from 1 to ${most}.`
  return z.number({ error }).int(error).min(1, error).max(most, error)
}

export const taskSettingsSchema = z.object({
  /** More tasks than this wait in a queue. */
  atOnce: whole('Tasks at once', 16),
  steps: whole('Steps', 5000),
  /** Time spent waiting for the user is not counted. */
  minutes: whole('Minutes', 1440),
  dollars: z.number({ error: 'The cost must be a number.' }).positive('The cost must be more than 0.'),
})

export type TaskSettings = z.infer<typeof taskSettingsSchema>

export const DEFAULT_TASK_SETTINGS: TaskSettings = { atOnce: 4, steps: 200, minutes: 30, dollars: 1 }
