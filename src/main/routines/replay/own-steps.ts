import type { TaskContext } from '../../tasks/runner/task-context.ts'
import { addressOf, mayCommit } from '../language/instruction.ts'
import type { ProgramLine } from '../language/program.ts'
import { askYesOrNo } from './yes-or-no.ts'

/** Ends a step that the user says they have done. */
export class DoneByUser extends Error {}

/** Finds out which steps the user did themselves while they had the page. */
export class OwnSteps {
  /** How many of the task's pauses have been looked at, and when. */
  private pauses: number
  private lookedAt = performance.now()
  /** They did the step before, and may have gone further. */
  private mayBeAhead = false

  constructor(
    private readonly context: TaskContext,
    private readonly wasTouched: (since: number) => boolean,
  ) {
    this.pauses = context.task().pauses.length
  }

  /** Throws `DoneByUser` if they did. A page that Errand itself handed over raises the question only once a step `hasFailed`. */
  async check({ number, text, instruction }: ProgramLine, hasFailed = false): Promise<void> {
    if (addressOf(instruction)) return this.forget()
    if (instruction.kind !== 'element' && !mayCommit(instruction)) return
    const { pauses } = this.context.task()
    const hadPage = pauses
      .slice(this.pauses)
      .some(({ request }) => request.kind === 'handover' && (hasFailed || !request.site))
    const mayHave = this.mayBeAhead || (hadPage && this.wasTouched(this.lookedAt))
    this.forget()
    if (!mayHave) return
    this.mayBeAhead = await askYesOrNo(this.context, `You had the page. Did you do line ${number} (${text}) yourself?`)
    if (this.mayBeAhead) throw new DoneByUser()
  }

  private forget(): void {
    this.pauses = this.context.task().pauses.length
    this.lookedAt = performance.now()
    this.mayBeAhead = false
  }
}
