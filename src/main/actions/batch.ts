import { z } from 'zod'
import type { ActionResult, ResultItem } from '../../shared/results/items.ts'
import { itemOf, misused, told } from '../../shared/results/result.ts'
import { count } from '../../shared/text/strings.ts'
import { defineAction, type Steps } from './action.ts'

const MOST_ACTIONS = 100
/** These report the changes of the action before them too, so that one need not wait for the page. */
const GIVE_INPUT = new Set<string | undefined>(['fill', 'type', 'select', 'click', 'check', 'press'])

export const batch = defineAction({
  name: 'batch',
  description: 'Run [{action,...args}] in order, stopping at a failure.',
  help: 'Runs several actions in one call. It checks them all first, and stops at the first that fails, needs the user, or has an effect that cannot be read.',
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
    const run = async (steps: Steps): Promise<ActionResult> => {
      for (const [index, call] of calls.entries()) {
        const problem = call.action === 'batch' ? 'A batch cannot hold another.' : steps.check(call)
        if (problem) return misused(`Nothing was run. Action ${index + 1}: ${problem}`)
      }
      const results: ActionResult[] = []
      let status: ActionResult['status'] = 'done'
      for (const [index, call] of calls.entries()) {
        const next = calls[index + 1]?.action
        const result = await steps.run(call, GIVE_INPUT.has(next))
        results.push(result)
        // The later actions were written for a page on which this one had worked.
        const isInDoubt = next !== undefined && itemOf(result.items, 'acted')?.verb === 'unobserved'
        status = isInDoubt && result.status === 'done' ? 'failed' : result.status
        if (status !== 'done') break
      }
      const items = told(
        ...results.map((result): ResultItem => ({ kind: 'batched', result: { ...result, image: undefined } })),
        status !== 'done' && {
          kind: 'stopped',
          code: 'batch',
          at: results.length,
          skipped: calls.length - results.length,
        },
      )
      return { status, items, image: results.findLast(({ image }) => image)?.image }
    }
    return { summary: `Run ${count(calls.length, 'action')}`, run }
  },
})
