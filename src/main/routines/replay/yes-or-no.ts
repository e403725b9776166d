import type { TaskContext } from '../../tasks/runner/task-context.ts'

export const YES_OR_NO = /^\s*(y|yes|n|no)\W*$/i

/** Asks until the answer is one or the other. */
export async function askYesOrNo(context: TaskContext, question: string): Promise<boolean> {
  for (;;) {
    const reply = await context.askUser(`${question} Answer yes or no.`, false)
    if (YES_OR_NO.test(reply)) return /y/i.test(reply)
  }
}
