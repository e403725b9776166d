import { z } from 'zod'
import type { Outcome } from '../../shared/socket/protocol.ts'
import { count } from '../../shared/text/strings.ts'
import { defineAction, type Steps } from './action.ts'

const MOST_ACTIONS = 100

export const batch = defineAction({
  name: 'batch',
  description: 'Run [{action,...args}] in order, stopping at a failure.',
  help: 'Runs several actions in one call. It checks them all first, and stops at the first that fails or needs the user.',
  arguments: {
    actions: z
      .array(z.looseObject({ action: z.string() }))
      .min(1)
      .max(MOST_ACTIONS)
      .describe('A JSON list of `{action, ...arguments}`'),
  },
  positionals: ['actions'],
  examples: [`batch '[{"action":"fill","target":"@4","text":"socks"},{"action":"press","key":"Enter"}]'`],
  readOnly: false,
  offered: 'never',
  opensSpace: true,
  worksInDialog: true,
  plan(_context, { actions }) {
    const calls = actions.map(({ action, ...args }) => ({ action, args }))
    const run = async (steps: Steps): Promise<Outcome> => {
      for (const [index, call] of calls.entries()) {
        const problem = call.action === 'batch' ? 'A batch cannot hold another.' : steps.check(call)
        if (problem) return { status: 'usage', text: `Nothing was run. Action ${index + 1}: ${problem}` }
      }
      const outcomes: Outcome[] = []
      for (const [index, call] of calls.entries()) {
        const next = calls[index + 1]?.action
        const outcome = await steps.run(
          call,
          next !== undefined && ['fill', 'select', 'click', 'check', 'press'].includes(next),
        )
        outcomes.push(outcome)
        if (outcome.status !== 'done') break
      }
      const last = outcomes.at(-1)!
      const skipped = calls.length - outcomes.length
      const stop =
        last.status === 'done'
          ? []
          : [`Stopped at action ${outcomes.length}; ${count(skipped, 'later action')} did not run.`]
      return {
        status: last.status,
        text: [...outcomes.map(({ text }) => text), ...stop].join('\n'),
        data: outcomes.map(({ status, text, data }) => ({ status, text, data })),
        files: outcomes.flatMap(({ files }) => files ?? []),
        image: outcomes.findLast(({ image }) => image)?.image,
      }
    }
    return { summary: `Run ${count(calls.length, 'action')}`, run }
  },
})
