import { isDeepStrictEqual } from 'node:util'
import { isSameLimit, type Limit, type ModelLimit } from '../../../shared/tasks/limit.ts'
import type { SideQuestion } from '../../models/side-question.ts'
import { listLimits, type Limits } from '../../safety/limits/limits.ts'
import { limitsQuestion, withModelLimits } from './question.ts'

interface Reader {
  readonly run: { limits: Limits }
  askAside(question: SideQuestion<ModelLimit[]>): Promise<ModelLimit[] | undefined>
  changeLimits(limits: Limits): void
}

/** What the user has said to a task, until its model has read the limits in it. */
export class ModelReading {
  private readonly unread: { text: string; removed: Limit[] }[] = []
  private reading?: Promise<void>

  constructor(private readonly task: Reader) {}

  /** The model cannot put back the limits that were `removed`. */
  add(text: string, removed: Limit[] = []): void {
    this.unread.push({ text, removed: [...removed] })
  }

  /** The user may remove a chip while the model is still reading. */
  noteChange(before: Limit[], after: Limit[]): void {
    const gone = before.filter((limit) => !after.some((other) => isSameLimit(limit, other)))
    for (const { removed } of this.unread) removed.push(...gone)
  }

  /** A task's parts all wait for the one reading. */
  async catchUp(): Promise<void> {
    while (this.unread.length > 0) await (this.reading ??= this.read().finally(() => (this.reading = undefined)))
  }

  private async read(): Promise<void> {
    for (let next; (next = this.unread[0]); this.unread.shift()) {
      const read = (await this.task.askAside(limitsQuestion(next.text))) ?? []
      const { limits } = this.task.run
      const added = withModelLimits(limits, read, next.removed)
      if (!isDeepStrictEqual(listLimits(added), listLimits(limits))) this.task.changeLimits(added)
    }
  }
}
