import type { RecordedAction } from '../../../shared/tasks/task.ts'
import type { Plan } from '../../actions/action.ts'
import type { ActionCache } from '../../page/locate/cache/caches.ts'
import type { Page } from '../../page/page.ts'
import { formatTarget } from '../../page/locate/phrases/target-phrase.ts'
import { findOne } from '../../page/locate/target.ts'

/** A step in a form that a routine can be made from. With no cache, its elements go unnamed. */
export async function recordAction(
  given: unknown,
  { secret }: Pick<Plan, 'secret'>,
  page: Page,
  cache: ActionCache | undefined,
): Promise<RecordedAction> {
  const args = Object.fromEntries(Object.entries(given ?? {}).filter(([, value]) => !secret || value !== secret))
  const wordsFor = async (target: unknown): Promise<string | undefined> => {
    if (!cache || (typeof target !== 'string' && typeof target !== 'number')) return undefined
    // The step itself may be sound, as in waiting for an element that is not there yet.
    return findOne(page, String(target))
      .then((found) => cache.learn(page, found))
      .then((query) => query && formatTarget(query))
      .catch(() => undefined)
  }
  return { args, target: await wordsFor(args.target), to: await wordsFor(args.to), ...(secret && { isSecret: true }) }
}
