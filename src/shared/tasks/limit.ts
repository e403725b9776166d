import { describeMoney, type Money } from '../text/values/money.ts'

export const RESULT_SHAPES = ['summary', 'table', 'screenshot', 'file'] as const
export const LIMITED_CHANGES = ['pay', 'send', 'delete', 'grant', 'run', 'upload', 'submit', 'any'] as const

/** The form in which the user asked for the result. */
export type ResultShape = (typeof RESULT_SHAPES)[number]

/** What a prohibition or a pause is about. */
export interface Act {
  /** The words on its chip, such as "buying the lamp". */
  phrase: string
  /** In English, such as "buy". */
  verb: string
  /** The words that pick out particular things, such as "lamp". It is empty when the limit is about all of them. */
  object: string
  /** Set when the verb stands for a whole kind of change, as "buy" does for every way to pay. */
  change?: (typeof LIMITED_CHANGES)[number]
}

/** One limit of a task, as the user meant it. */
export type Limit =
  | { kind: 'site'; domain: string }
  | { kind: 'read_only' }
  | ({ kind: 'never' | 'pause_at' } & Act)
  /** The most that the task's payments may come to. */
  | ({ kind: 'cap' } & Money)
  /** Words that sound like a limit but cannot be enforced, so that every change asks. */
  | { kind: 'unclear'; phrase: string }
  | { kind: 'result'; shape: ResultShape }

/** A limit that a model has read. It `replaces` what the rules could only guess from the same words. */
export type ModelLimit = Limit & { replaces?: Limit[] }

/** What the user did to a task's chips before Run. */
export interface LimitEdits {
  added: Limit[]
  removed: Limit[]
}

/** The words on a limit's chip. */
export function describeLimit(limit: Limit): string {
  switch (limit.kind) {
    case 'site':
      return `Site: ${limit.domain}`
    case 'read_only':
      return 'Read only'
    case 'never':
      return `Never: ${limit.phrase}`
    case 'pause_at':
      return `Pause at: ${limit.phrase}`
    case 'cap':
      return `Spend at most: ${describeMoney(limit)}`
    case 'unclear':
      return `Ask before changes: ${limit.phrase}`
    case 'result':
      return `Result: ${limit.shape}`
  }
}

export function isSameLimit(a: Limit, b: Limit): boolean {
  return describeLimit(a) === describeLimit(b)
}
