export const RESULT_SHAPES = ['summary', 'table', 'screenshot', 'file'] as const

/** The form in which the user asked for the result. */
export type ResultShape = (typeof RESULT_SHAPES)[number]

/** One limit of a task, as the user meant it. A `phrase` is in the user's own words, such as "archive anything". */
export type Limit =
  | { kind: 'site'; domain: string }
  | { kind: 'read_only' }
  | { kind: 'never'; phrase: string }
  | { kind: 'pause_at'; phrase: string }
  | { kind: 'result'; shape: ResultShape }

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
    case 'result':
      return `Result: ${limit.shape}`
  }
}
