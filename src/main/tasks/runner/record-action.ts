import type { RecordedAction } from '../../../shared/tasks/task.ts'
import type { Plan } from '../../actions/action.ts'
import type { ActionCache } from '../../page/locate/cache/caches.ts'
import type { Page } from '../../page/page.ts'
import { findOne } from '../../page/locate/target.ts'

/** A step in a form that a routine can be made from. With no cache, its elements go unnamed. */
export async function recordAction(
  given: unknown,
  { secret }: Pick<Plan, 'secret'>,
  page: Page,
  cache: ActionCache | undefined,
): Promise<RecordedAction> {
  const args = Object.fromEntries(Object.entries(given ?? {}).filter(([, value]) => !secret || value !== secret))
  const queryFor = async (target: unknown): Promise<RecordedAction['target']> => {
    if (!cache || (typeof target !== 'string' && typeof target !== 'number')) return undefined
    // The step itself may be sound, as in waiting for an element that is not there yet.
    return findOne(page, String(target))
      .then((found) => cache.learn(page, found))
      .catch(() => undefined)
  }
  return { args, target: await queryFor(args.target), to: await queryFor(args.to), ...(secret && { isSecret: true }) }
}
