import type { CommandInput } from '../../shared/commands.ts'
import { confirm } from '../ui/floating/confirm.tsx'

/**
 * Continues a task, and asks first if its pages would go to another model than the one that it ran on.
 * Resolves to whether it was continued.
 */
export async function continueOrAsk<Name extends 'tellTask' | 'resumeTask' | 'recheckTask'>(
  name: Name,
  input: CommandInput<Name>,
): Promise<boolean> {
  const result = await window.errand.call<'tellTask' | 'resumeTask' | 'recheckTask'>(name, input)
  if ('taskId' in result) return true
  const { from, to } = result
  const where = to.host ? `They would leave this computer, through ${to.host}.` : 'They stay on this computer.'
  const agreed = await confirm({
    title: `Go on with ${to.name}?`,
    description: `This task ran on ${from.name}. The new model is given the pages that the task has read. ${where}`,
    action: to.host ? 'Send the pages' : 'Use this model',
  })
  return agreed && continueOrAsk(name, { ...input, agreedModel: to })
}
