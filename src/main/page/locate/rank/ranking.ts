import type { Candidate } from '../../../../shared/page/candidates.ts'
import type { Finding } from '../../../../shared/results/items.ts'

export interface Ranked<Item extends Candidate = Candidate> {
  candidate: Item
  score: number
  reasons: string[]
}

export interface Ranking<Item extends Candidate = Candidate> {
  verdict: Finding['verdict']
  /** Best first. */
  ranked: Ranked<Item>[]
  /** Why it is not clear. */
  problem?: string
}

/** A score that is built up from reasons. */
export class Tally {
  score = 0
  reasons: string[] = []

  /** One of several grounds, of which the strongest counts. */
  ground(holds: unknown, score: number, reason: string): this {
    if (holds && score > this.score) [this.score, this.reasons] = [score, [reason]]
    return this
  }

  /** Moves a score that has a ground. */
  adjust(holds: unknown, change: number, reason: string): this {
    if (!holds || this.score <= 0) return this
    this.score += change
    this.reasons.push(change < 0 ? `but ${reason}` : reason)
    return this
  }

  unless(holds: unknown): this {
    if (holds) this.score = 0
    return this
  }
}

export const CLEAR_SCORE = 0.5
const CLEAR_MARGIN = 0.075

export function isDisabled({ states }: Candidate): boolean {
  return states?.includes('disabled') ?? false
}

/** Links to one address do the same thing. */
export function leadToSamePlace(a: Candidate, b: Candidate): boolean {
  return a.href !== undefined && a.href === b.href && !/#!?$/.test(a.href)
}

/** Those that are too close to the best to tell from it, the best included. */
export function leaders<Item extends Candidate>(ranked: Ranked<Item>[]): Ranked<Item>[] {
  return ranked.filter(({ score }) => score > ranked[0]!.score - CLEAR_MARGIN)
}

/** The best is clear if it is good enough, and well ahead of any other that would do something else. */
export function decide<Item extends Candidate>(
  scored: Ranked<Item>[],
  areAlike: (best: Item, other: Item) => boolean = leadToSamePlace,
): Ranking<Item> {
  const ranked = scored.filter(({ score }) => score > 0).toSorted((a, b) => b.score - a.score)
  const [best, ...others] = leaders(ranked)
  if (!best || best.score < CLEAR_SCORE) return { verdict: 'none', ranked }
  const rivals = others.filter(({ candidate }) => !areAlike(best.candidate, candidate))
  if (rivals.length === 0) return { verdict: 'clear', ranked }
  return { verdict: 'unclear', ranked, problem: `${rivals.length + 1} elements fit about equally well.` }
}
