import { z } from 'zod'
import { LIMITED_CHANGES, RESULT_SHAPES, type ModelLimit } from '../../../shared/tasks/limit.ts'
import { MAX_TASK_LENGTH } from '../../../shared/tasks/task.ts'
import { askSideQuestion } from '../../models/side-question.ts'
import { listLimits, withLimit, withoutLimit } from '../../safety/limits/limits.ts'
import { limitsQuestion } from '../../tasks/limits/question.ts'
import { parseLimit } from '../../safety/limits/reading/rules.ts'
import { command, oneTask } from '../command.ts'
import type { Services } from '../services.ts'

const oneLimit = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('site'), domain: z.string() }),
  z.object({ kind: z.literal('read_only') }),
  z.object({
    kind: z.literal(['never', 'pause_at']),
    phrase: z.string(),
    verb: z.string(),
    object: z.string(),
    change: z.enum(LIMITED_CHANGES).optional(),
  }),
  z.object({ kind: z.literal('cap'), amount: z.number().min(0), currency: z.string().optional() }),
  z.object({ kind: z.literal('unclear'), phrase: z.string() }),
  z.object({ kind: z.literal('result'), shape: z.enum(RESULT_SHAPES) }),
])
const limitList = z.array(oneLimit).max(200)
const modelLimits = z.array(oneLimit.and(z.object({ replaces: limitList.optional() }))).max(200)
const draft = z.object({ text: z.string().max(MAX_TASK_LENGTH) })
const typedLimit = z.object({ text: z.string().max(500) })

/** What the composer knows of a task's limits beyond its text. */
export const draftLimits = z
  .object({ limitEdits: z.object({ added: limitList, removed: limitList }), modelLimits })
  .partial()

export function limitCommands({ runner, models, dispatcher }: Pick<Services, 'runner' | 'models' | 'dispatcher'>) {
  let reading = new AbortController()

  /** A draft stays on this computer, so an online model reads a task only after Run. */
  async function readDraft(text: string): Promise<ModelLimit[]> {
    reading.abort()
    reading = new AbortController()
    const model = models.open()
    if (model.host !== undefined || dispatcher.runsAsSteps(text, model)) return []
    return (await askSideQuestion(model, limitsQuestion(text), reading.signal).catch(() => [])) ?? []
  }

  return {
    /** Returns the limits that a task with this text would start with. */
    previewLimits: command('window', draft.extend(draftLimits.shape), (input) => listLimits(runner.limitsFor(input))),
    /** Returns what the app's model reads from a draft. A newer draft ends the reading of an older one. */
    readDraftLimits: command('window', draft, ({ text }) => readDraft(text)),
    parseLimit: command('window', typedLimit, ({ text }) => parseLimit(text)),
    addLimit: command(
      'window',
      oneTask.extend(typedLimit.shape).extend({ replaced: oneLimit.optional() }),
      ({ taskId, text, replaced }) =>
        runner.changeLimits(taskId, (limits) =>
          parseLimit(text).reduce(withLimit, replaced ? withoutLimit(limits, replaced) : limits),
        ),
    ),
    removeLimit: command('window', oneTask.extend({ limit: oneLimit }), ({ taskId, limit }) =>
      runner.changeLimits(taskId, (limits) => withoutLimit(limits, limit)),
    ),
  }
}
