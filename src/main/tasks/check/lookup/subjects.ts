// What an answer says that each of its values is: the words around it, nearest first.
import { scan } from '../../../../shared/text/values/scan.ts'
import type { Span, Value } from '../../../../shared/text/values/value.ts'
import { phraseOf } from '../../../../shared/text/words.ts'
import { isWithin, type Claim, type Claims, type Row } from '../claims.ts'
import { clausesOf, labelTerm, stemsIn, type Clause } from '../clauses.ts'
import { sortOf } from './places.ts'
import { meaningsOf } from './sightings.ts'

/** Some words of the answer or the task. */
export interface Scope {
  reach: 'clause' | 'sentence' | 'answer' | 'task'
  text: string
  phrase: string
  values: Value[]
  terms: Set<string>
  /** The answer strikes the value out. */
  isStruck?: boolean
  isComparison?: boolean
  /** It comes after the value. */
  isLater?: boolean
}

const MOST_EARLIER_CLAUSES = 12

function scopeOf(reach: Scope['reach'], clauses: Clause[]): Scope {
  const stems = clauses.flatMap(({ text, values, start }) => stemsIn(text, values, start))
  const values = clauses.flatMap((clause) => clause.values)
  const text = clauses.map((clause) => clause.text).join(' ')
  // "Open until 5" is about the closing.
  if (/\b(?:until|till)\b/i.test(text)) stems.push('close', 'end')
  const terms = new Set([...stems, ...stems.map(labelTerm), ...values.flatMap(meaningsOf)])
  return { reach, text, phrase: phraseOf(text), values, terms }
}

export class Subjects {
  readonly clauses: Clause[]
  /** All of the answer's running text. */
  readonly whole: Scope
  readonly task: Scope
  private readonly scopes = new Map<Clause | string, Scope>()

  constructor(
    private readonly claims: Claims,
    task: string,
  ) {
    const { text, tables, prose } = claims
    const running = tables.reduce(
      (sum, { start, end }) => sum.slice(0, start) + '\n'.repeat(end - start) + sum.slice(end),
      text,
    )
    const values = prose
      .flatMap((claim) => claim.values)
      .filter(({ start, end, text: own }) => running.slice(start, end) === own)
    this.clauses = clausesOf(running, values)
    this.whole = scopeOf('answer', this.clauses)
    const asked = clausesOf(task, scan(task)).filter(({ isComparison }) => !isComparison)
    this.task = scopeOf('task', asked)
  }

  /** A cell is what its header says. In a table of labels and values, it is what its row says. */
  ofCell(claim: Claim, { cells }: Row): Scope[] {
    const cell = cells.find((each) => each.includes(claim))!
    const words = [
      claim.column,
      ...(cell.length > 1 ? [this.claims.text.slice(cell[0]!.start, claim.start)] : []),
    ].join(' ')
    const label = cells.length === 2 && cell === cells[1] ? cells[0]!.map(({ text }) => text).join(' ') : ''
    return [
      { ...this.scopeOfText('clause', words), isStruck: this.isStruck(claim) },
      this.scopeOfText('sentence', label),
      this.task,
    ]
  }

  of(span: Span): Scope[] {
    const { start } = span
    const { clauses } = this
    const at = clauses.findLastIndex((clause) => clause.start <= start)
    const own = clauses[at]
    if (!own || start >= own.end) return []
    const near = clauses.slice(Math.max(0, at - MOST_EARLIER_CLAUSES), at + MOST_EARLIER_CLAUSES)
    const sentence = near.filter((clause) => clause.sentence === own.sentence)
    // In "A and B cost $1 and $2", or after "than", the nearest name need not be the value's own.
    const isPaired = sentence.some((clause, index) => index > 0 && continuesList(clause, sentence[index - 1]!))
    const isCompared =
      own.isComparison || (clauses[at - 1]?.isComparison && stemsIn(own.text, own.values, own.start).length === 0)
    const together = isPaired || isCompared ? sentence : [own]
    const others = near.filter((clause) => !together.includes(clause) && !clause.isComparison)
    const before = others.filter((clause) => clause.start < own.start).toReversed()
    // What follows is about this value only if no other comes after it.
    const later = others.filter((clause) => clause.start > own.start && sentence.includes(clause))
    const inSentence = [...before, ...(later.some(({ values }) => values.length > 0) ? [] : later)].filter((clause) =>
      sentence.includes(clause),
    )
    return [
      { ...scopeOf('clause', together), isStruck: this.isStruck(span), isComparison: own.isComparison },
      ...inSentence.map((clause) => ({
        ...this.scopeFor(clause),
        reach: 'sentence' as const,
        isLater: clause.start > own.start,
      })),
      ...before.filter((clause) => !sentence.includes(clause)).map((clause) => this.scopeFor(clause)),
      this.task,
    ]
  }

  private isStruck(span: Span): boolean {
    return this.claims.struck.some((struck) => isWithin(span, struck))
  }

  private scopeOfText(reach: Scope['reach'], text: string): Scope {
    const key = `${reach} ${text}`
    return this.scopes.get(key) ?? this.scopes.set(key, scopeOf(reach, clausesOf(text))).get(key)!
  }

  private scopeFor(clause: Clause): Scope {
    return this.scopes.get(clause) ?? this.scopes.set(clause, scopeOf('answer', [clause])).get(clause)!
  }
}

/** Whether a clause is only one more value of the sort that the clause before it ends with. */
function continuesList({ text, values, start }: Clause, before: Clause): boolean {
  const [value, last] = [values[0], before.values.at(-1)]
  if (!value || !last || sortOf(value) !== sortOf(last) || last.end < before.end - 1) return false
  return stemsIn(text, values, start).every((word) => word.startsWith('respectiv')) && !/\bfrom\b/.test(text)
}
