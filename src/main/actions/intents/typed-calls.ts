// Calls of `act` and `find-best` for code that already has a typed step. Their words are only for the log.
import type { ActStep, ElementQuery } from '../../../shared/page/element-query.ts'
import { formatStep } from '../../page/locate/phrases/phrase.ts'
import { formatTarget } from '../../page/locate/phrases/target-phrase.ts'
import type { ActionCall } from '../action.ts'

export function actCall(step: ActStep): ActionCall {
  if (step.verb === 'form' || step.value === undefined)
    return { action: 'act', args: { intent: formatStep(step) }, step }
  // The value is an argument of its own, so that the log can leave a secret out.
  const { value, ...rest } = step
  return { action: 'act', args: { intent: formatStep(rest), text: value }, step }
}

export function findCall(target: ElementQuery): ActionCall {
  return { action: 'find-best', args: { intent: formatTarget(target) }, step: { verb: 'read', target } }
}
