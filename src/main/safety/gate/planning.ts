import { untilAborted } from '../../../shared/deferred.ts'
import type { ActionContext, Plan } from '../../actions/action.ts'
import { ActionError } from '../../page/errors.ts'
import { INTERRUPTED, type Page } from '../../page/page.ts'
import { dialogItem } from '../../page/snapshot/report.ts'
import type { GateDependencies } from './asking.ts'
import type { ValidCall } from './validate.ts'

function blockedByDialog({ activity: { dialog } }: Page): ActionError {
  // The dialog's own line says all that there is to say.
  if (dialog) return new ActionError('dialog_open', '', undefined, { details: [dialogItem(dialog)] })
  return new ActionError('dialog_open', 'A dialog interrupted this. Try again.')
}

export async function unlessDialog<Value>(page: Page, work: Promise<Value>): Promise<Value> {
  const result = await page.unlessDialog(work)
  if (result !== INTERRUPTED) return result
  throw blockedByDialog(page)
}

export async function onPage<Value>(
  { space, page, signal }: ActionContext,
  work: () => Promise<Value>,
): Promise<Value> {
  try {
    return await untilAborted(space.working(work), signal)
  } catch (error) {
    throw await page.recoverFrom(error)
  }
}

export function makePlan(context: ActionContext, { action, args, step }: ValidCall): Promise<Plan> {
  const { page } = context
  const planning = async (): Promise<Plan> => action.plan(context, args, step)
  if (action.worksInDialog) return onPage(context, planning)
  if (page.activity.dialog) throw blockedByDialog(page)
  return onPage(context, () => unlessDialog(page, planning()))
}

/** A saved password takes its handle's place once the field is known to be its own. */
export async function planWithLogin(
  { logins, space }: GateDependencies,
  context: ActionContext,
  call: ValidCall,
): Promise<Plan> {
  const plan = await makePlan(context, call)
  const login = ['fill', 'type'].includes(call.action.name) ? logins.named(call.args.text) : undefined
  if (!login) return plan
  if (space.signedOut) throw new ActionError('refused', 'Refused: a signed-out Space has no saved logins.')
  const filled = await makePlan(context, {
    ...call,
    args: { ...call.args, text: logins.passwordFor(login, plan.effect, space.secrets) },
  })
  // A selector may name another field the second time.
  logins.passwordFor(login, filled.effect, space.secrets)
  return filled
}
