import { randomUUID } from 'node:crypto'
import type { Question, Reply } from '../../../shared/browser/questions.ts'

interface Waiting {
  id: string
  question: Question
  settle(reply: Reply | undefined): void
}

const MOST_WAITING = 10

/** What one tab is waiting to hear from the user. */
export class Questions {
  private waiting: Waiting[] = []

  constructor(private readonly changed: () => void) {}

  /** A request for a permission can be left open for ever, so it never stands in front of another question. */
  get current(): (Question & { id: string }) | undefined {
    const first = this.waiting.find(({ question }) => question.kind !== 'permission') ?? this.waiting[0]
    return first && { ...first.question, id: first.id }
  }

  has(kind: Question['kind']): boolean {
    return this.waiting.some(({ question }) => question.kind === kind)
  }

  /** The same question asked twice is shown once. */
  ask(question: Question): Promise<Reply | undefined> {
    const twin = this.waiting.find((each) => JSON.stringify(each.question) === JSON.stringify(question))
    if (!twin && new Set(this.waiting.map(({ id }) => id)).size >= MOST_WAITING) return Promise.resolve(undefined)
    return new Promise((settle) => {
      this.waiting.push({ id: twin?.id ?? randomUUID(), question, settle })
      this.changed()
    })
  }

  answer(questionId: string, reply: Reply | undefined): void {
    this.end(({ id }) => id === questionId, reply)
  }

  /** Withdraws the questions of these kinds, or all of them. */
  dismiss(...kinds: Question['kind'][]): void {
    this.end(({ question }) => kinds.length === 0 || kinds.includes(question.kind), undefined)
  }

  private end(isMeant: (waiting: Waiting) => boolean, reply: Reply | undefined): void {
    const ended = this.waiting.filter(isMeant)
    if (ended.length === 0) return
    this.waiting = this.waiting.filter((each) => !ended.includes(each))
    for (const each of ended) each.settle(reply)
    this.changed()
  }
}
