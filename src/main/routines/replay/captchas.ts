import type { ActionResult } from '../../../shared/results/items.ts'
import { itemOf } from '../../../shared/results/result.ts'
import type { ActionCall } from '../../actions/action.ts'
import { CAPTCHA_HANDOVER, MOST_CAPTCHA_HANDOVERS } from '../../safety/policy/handover.ts'
import type { TaskContext } from '../../tasks/runner/task-context.ts'

/** Does the call again after a form's captcha has kept it back. If that is still unsolved, the user is asked again. */
export async function actPastCaptcha(context: TaskContext, call: ActionCall): Promise<ActionResult> {
  const url = context.task().steps.findLast(({ page }) => page)?.page?.url
  for (let handovers = 0; ; handovers++) {
    const result = await context.act(call)
    const wasKeptBack =
      itemOf(result.items, 'error')?.code === 'user_only' &&
      context.task().pauses.at(-1)?.request.title === CAPTCHA_HANDOVER
    // On another page, the user has sent the form themselves.
    if (!wasKeptBack || result.page?.url !== url || handovers === MOST_CAPTCHA_HANDOVERS) return result
  }
}
