import { z } from 'zod'
import type { Request } from '../../../shared/socket/protocol.ts'
import { scheduleSchema, valuesSchema as values } from '../../../shared/routines/schema.ts'

const space = z
  .string()
  .trim()
  .min(1, 'A Space needs a name.')
  .max(100, "A Space's name has at most 100 characters.")
  .optional()
const [taskId, routine, text, path] = [z.string(), z.string(), z.string(), z.string()]
const word = z.string().optional()
const flag = z.boolean().optional()
const modelFlags = { model: word, modelUrl: word, apiKey: word }

function request<Method extends string, Shape extends z.ZodRawShape>(
  method: Method,
  shape: Shape,
): z.ZodObject<{ method: z.ZodLiteral<Method> } & Shape> {
  return z.object({ method: z.literal(method), ...shape })
}

export const requestSchema: z.ZodType<Request> = z.discriminatedUnion('method', [
  request('action', { action: z.string(), args: z.unknown(), space, signedOut: flag, cwd: path }),
  request('closeSpace', { space }),
  request('startTask', { text, files: z.array(path).optional(), ...modelFlags }),
  request('tellTask', { taskId, text, ...modelFlags }),
  request('resumeTask', { taskId, ...modelFlags }),
  request('followTask', { taskId, afterSteps: z.int().min(0).optional() }),
  request('stopTask', { taskId }),
  request('exportTask', { taskId, format: z.enum(['html', 'json']) }),
  request('runRoutine', { routine, values, csv: word, again: flag, ...modelFlags }),
  request('showRoutine', { routine }),
  request('deleteRoutine', { routine }),
  request('saveTaskAsRoutine', { taskId, name: word }),
  request('saveRoutine', { name: text, path, values, replace: flag }),
  request('scheduleRoutine', { routine, schedule: z.union([z.enum(['on', 'off']), scheduleSchema]) }),
  request('exportRoutines', { routines: z.array(routine) }),
  request('importRoutines', { path }),
  request('cache', { command: z.enum(['stats', 'list', 'clear']), space, site: word }),
  request('cancel', { requestId: z.number() }),
  z.object({ method: z.enum(['routines', 'tasks', 'status', 'show', 'quit']) }),
])
