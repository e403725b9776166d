import { labelOf, type Candidate } from '../../../../shared/page/candidates.ts'
import type { ElementQuery } from '../../../../shared/page/element-query.ts'
import { decide, type Ranking } from './ranking.ts'

export function isExactMatch({ role, name, row, under, key }: ElementQuery, candidate: Candidate): boolean {
  return (
    candidate.role === role &&
    (name === undefined || labelOf(candidate) === name) &&
    (row === undefined || candidate.row.some((text) => ` ${text} `.includes(` ${row} `))) &&
    (under === undefined || candidate.headings[0] === under) &&
    (key === undefined || candidate.keys.includes(key))
  )
}

/** A locator has no near misses, and any two of its matches make it unclear. */
export function rankExactly<Item extends Candidate>(query: ElementQuery, candidates: Item[]): Ranking<Item> {
  const matches = candidates.filter((each) => isExactMatch(query, each))
  const chosen = query.ordinal ? matches.slice(query.ordinal - 1, query.ordinal) : matches
  const scored = chosen.map((candidate) => ({ candidate, score: 1, reasons: ['it matches the locator'] }))
  return decide(scored, () => false)
}
