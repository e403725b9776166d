import { asText } from '../../../shared/text/markdown.ts'
import { stateOf } from '../../../shared/tasks/receipt.ts'
import type { Worker } from '../../tasks/runner/task-context.ts'

/** The limit under which a trial runs. The gate holds it to that, whatever the user has allowed before. */
export const TRIAL_RULES = 'Read only.'

/** The same worker, for which reaching the first change is a success. */
export function asTrial(worker: Worker): Worker {
  return {
    ...worker,
    async work(context) {
      const ending = await worker.work(context)
      const change = context.task().receipts.find((receipt) => stateOf(receipt) === 'blocked')
      if (ending.status !== 'failed' || !change) return ending
      const answer = `The trial stopped before the first step that would change something: ${asText(change.summary)}. Every step before it worked.`
      return { status: 'done', result: { ...context.check(answer), unverified: [], marks: [] } }
    },
  }
}
